"""Prometheus metrics, served at /metrics when EMPEROR_METRICS is on."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # the variable that has the library count in files

SOCKETS = Gauge("emperor_sockets", "Open sockets.", multiprocess_mode="livesum")
ROOMS = Gauge("emperor_rooms", "Races that have a socket here.", multiprocess_mode="livesum")
MOVES = Counter("emperor_moves", "Moves stored.")
BATCHES = Histogram("emperor_batch_seconds", "Time to judge and store a batch of sockets' moves.")
REFUSALS = Counter("emperor_socket_refusals", "Frames refused.", ["code"])
RESPONSES = Counter("emperor_responses", "Responses of pages and the API.", ["status"])


def report() -> bytes:
    """Behind one port any worker may be asked, so each answers with the sums of all."""
    if SHARED_FOLDER not in os.environ:
        return generate_latest()
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
