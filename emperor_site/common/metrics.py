"""This worker's Prometheus metrics, served at /metrics when EMPEROR_METRICS is on."""

from django.http import HttpRequest, HttpResponse
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

SOCKETS = Gauge("emperor_sockets", "Open sockets.")
ROOMS = Gauge("emperor_rooms", "Races that have a socket here.")
MOVES = Counter("emperor_moves", "Moves stored.")
BATCHES = Histogram("emperor_batch_seconds", "Time to judge and store a batch of sockets' moves.")
REFUSALS = Counter("emperor_socket_refusals", "Frames refused.", ["code"])
RESPONSES = Counter("emperor_responses", "Responses of pages and the API.", ["status"])


def metrics(request: HttpRequest) -> HttpResponse:
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
