"""What a request passes before its view: probes, its address, rate limits and refusals."""

import logging
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from . import checkups
from .common import limits, metrics, outages
from .common.addresses import address_of
from .common.refusals import DATABASE_FAULTS, Busy, Refusal, Unavailable, redis_faults

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]


def probes(get_response: View) -> View:
    """Answers monitors first, since they ask each worker by its own name, and over plain HTTP."""
    views: dict[str, View] = {"/healthz": healthz, checkups.PROBE: checkups.report_for_the_doctor}
    if settings.METRICS:
        views["/metrics"] = lambda _: HttpResponse(generate_latest(), CONTENT_TYPE_LATEST)
    return lambda request: views.get(request.path, get_response)(request)


def misdirected(get_response: View) -> View:
    """Tells the visitor and the log what a request shows to be wrong with a tunnel or a proxy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            name, port = split_domain_port(request.headers.get("Host", ""))
            url = f"https://{name or 'its.name'}{port and ':'}{port}"
            logger.warning("Asked for under an unknown name. If it is yours, set EMPEROR_URL.")
            return HttpResponseBadRequest(render_to_string("unknown_name.html", {"url": url}))
        if request.path.startswith("/ws/") and "Sec-WebSocket-Key" in request.headers:
            logger.warning(checkups.SOCKETS_DROPPED)
            return HttpResponse(checkups.SOCKETS_DROPPED, "text/plain", status=426)
        return get_response(request)

    return middleware


class RefusalMiddleware:
    """Limits each address's requests, and answers a refusal that no view has answered."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            if outages.is_on():
                raise Unavailable
            if getattr(request, "scope", {}).get("busy"):
                raise Busy("The server has a lot to do just now.", retry_after=2)
            limits.REQUESTS.spend(address_of(request))
        except Refusal as refusal:
            response = answer(request, refusal)
        else:
            response = self.get_response(request)
        metrics.RESPONSES.labels(response.status_code).inc()
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_FAULTS):
            error = Unavailable.because(error)
        return answer(request, error) if isinstance(error, Refusal) else None


def answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(refusal.as_json(), status=refusal.status, headers=refusal.headers)
    # Without the request, because asking who is signed in would need the database.
    if isinstance(refusal, Busy):
        form = list(request.POST.lists()) if request.method == "POST" else None
        page = render_to_string("busy.html", {"refusal": refusal, "form": form})
    else:
        page = render_to_string("refused.html", {"message": refusal.message})
    headers = refusal.headers | {"Cache-Control": "no-store"}  # a form may hold a password
    return HttpResponse(page, status=refusal.status, headers=headers)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = ["database", "redis"]
    if not outages.is_on():
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
            down.remove("database")
    with suppress(*redis_faults()):
        cache.get("health")
        down.remove("redis")
    if "database" in down:
        return JsonResponse({"status": "down", "down": down}, status=503)
    # Without Redis, news of other workers is late by a second or two. Races go on.
    return JsonResponse({"status": "degraded", "down": down} if down else {"status": "ok"})
