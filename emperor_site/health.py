"""`/healthz`, for a load balancer or a container's health check."""

from django.core.cache import cache
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = [name for name, is_up in [("database", _database), ("redis", _redis)] if not is_up()]
    if "database" in down:
        return JsonResponse({"status": "down", "down": down}, status=503)
    # Without Redis, news of other workers is late by a second or two. Races go on.
    return JsonResponse({"status": "degraded", "down": down} if down else {"status": "ok"})


def _database() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


def _redis() -> bool:
    try:
        cache.get("health")
    except RedisError:
        return False
    return True
