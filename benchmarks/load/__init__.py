"""Real games over real sockets, against throw-away servers on loopback. See docs/benchmarks.md."""
