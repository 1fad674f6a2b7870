"""What monitors and `emperor doctor` ask of a worker."""

from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST
from redis import RedisError

from accounts.authentication import user_by_token

from . import doctor
from .common import metrics, outages
from .common.http import View
from .common.refusals import DATABASE_FAULTS, Unavailable


def probes(get_response: View) -> View:
    """Answers monitors first, since they ask each worker by its own name, and over plain HTTP."""
    views: dict[str, View] = {"/healthz": healthz, doctor.PROBE: doctor.report}
    if settings.METRICS:
        views["/metrics"] = report_metrics
    return lambda request: views.get(request.path, get_response)(request)


def report_metrics(request: HttpRequest) -> HttpResponse:
    """On a private site, a monitor sends a member's token."""
    if settings.PRIVATE:
        try:
            _has_token, user = user_by_token(request)
        except DATABASE_FAULTS as fault:
            return HttpResponse(status=Unavailable.because(fault).status)
        if user is None or user.is_guest:
            return HttpResponse(status=401, headers={"WWW-Authenticate": "Token"})
    return HttpResponse(metrics.report(), CONTENT_TYPE_LATEST)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = ["database", "redis"]
    if not (
        outages.database_is_down() or outages.moves.are_failing or outages.heartbeats.are_failing
    ):
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
            down.remove("database")
    with suppress(RedisError):
        cache.get("health")
        down.remove("redis")
    if "database" in down:
        return JsonResponse({"status": "down", "down": down}, status=503)
    # Without Redis, changes by other workers arrive up to 2 s late. Races go on.
    return JsonResponse({"status": "degraded", "down": down} if down else {"status": "ok"})
