"""The Prometheus metrics of one web process."""

from prometheus_client import Gauge, Histogram

SOCKETS = Gauge("spiderette_sockets", "Open sockets.", ["kind"])
ACK_SECONDS = Histogram(
    "spiderette_ack_seconds",
    "From reading an action to acknowledging it, the commit included.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 10),
)
WRITE_QUEUE = Gauge("spiderette_write_queue", "Actions that wait for the next commit.")
