"""What a server process tells Prometheus. Importing this needs neither settings nor models."""

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

SOCKETS = Gauge("playground_sockets", "Open WebSockets.", ["kind"], registry=REGISTRY)
TICK_LAG = Histogram(
    "playground_tick_lag_seconds",
    "How late the ticks of fast games began.",
    buckets=(0.001, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16, 0.5, 1),
    registry=REGISTRY,
)
THINKING = Histogram(
    "playground_thinking_seconds",
    "How long agents took over a decision.",
    ["priority"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=REGISTRY,
)
THINKING_QUEUE = Gauge(
    "playground_thinking_queue", "Decisions that wait for a thread.", registry=REGISTRY
)
