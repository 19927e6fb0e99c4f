"""The Prometheus metrics of one `serve`. Those of its web processes are added up."""

from prometheus_client import Counter, Gauge, Histogram

METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that names where several processes keep their values."""

SOCKETS = Gauge("spiderette_sockets", "Open sockets.", ["kind"], multiprocess_mode="livesum")
ACK_SECONDS = Histogram(
    "spiderette_ack_seconds",
    "From reading an action to acknowledging it, the commit included.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 10),
)
WRITE_QUEUE = Gauge("spiderette_write_queue", "Actions that wait for a commit.", multiprocess_mode="livesum")
LANE = Gauge("spiderette_lane", "Slow work that waits or runs.", ["lane"], multiprocess_mode="livesum")
TURNED_AWAY = Counter("spiderette_turned_away", "Refusals for want of capacity.", ["lane"])
