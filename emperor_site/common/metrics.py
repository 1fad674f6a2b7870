"""This worker's Prometheus metrics, served at /metrics when EMPEROR_METRICS is on."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("emperor_sockets", "Open sockets.")
ROOMS = Gauge("emperor_rooms", "Races that have a socket here.")
MOVES = Counter("emperor_moves", "Moves stored.")
BATCHES = Histogram("emperor_batch_seconds", "Time to judge and store a batch of sockets' moves.")
REFUSALS = Counter("emperor_socket_refusals", "Frames refused.", ["code"])
RESPONSES = Counter("emperor_responses", "Responses of pages and the API.", ["status"])
