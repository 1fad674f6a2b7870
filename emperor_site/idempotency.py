"""A write acts once, however often it is sent. A repeat gets the response that the first got.

An API request names itself in `Idempotency-Key`. A form needs nothing: its CSRF token is masked
anew for each page, so the same fields with the same token are a repeat.

A response may hold a token or a session's cookie, so it is cached encrypted with the request's key.
It is compressed first, since a large event's is hundreds of kilobytes.
"""

import asyncio
import pickle
import time
import zlib
from contextlib import suppress
from typing import Any, cast

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from redis import RedisError
from rest_framework.permissions import SAFE_METHODS

from .common import limits
from .common.encryption import decrypt, encrypt
from .common.http import View, is_api
from .common.queues import WorkQueue, release_slot_and_connection
from .common.refusals import RateLimited
from .middleware import has_credentials, refusal_response

STORED_SECONDS = 600
WAIT_SECONDS = 20  # how long a repeat waits for the first request's response
_IN_PROGRESS, _IN_PROGRESS_SECONDS = "in progress", 60  # after that, its worker has died
_REPEATS = WorkQueue(limits.REPEATS_WAITING, _("That is still being done."))


def idempotent(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if (key := idempotency_key(request)) is None:
            return get_response(request)
        try:
            stored = _claim(key)
        except RateLimited as refusal:
            return refusal_response(request, refusal)
        except RedisError:  # play goes on without Redis
            return get_response(request)
        if stored:
            return _replay(stored, key, request)
        response = get_response(request)
        with suppress(RedisError):
            _store(response, key, request)
        return response

    return middleware


def finishing_writes(application: Any) -> Any:
    """ASGI middleware that lets a write run to its end, though its client has hung up.

    A second tap makes a browser hang up on the first. Django would then drop the request wherever
    it is, such as with an account made and nobody signed in to it.
    """

    async def finish(scope: Any, receive: Any, send: Any) -> Any:
        if scope["method"] in SAFE_METHODS:
            return await application(scope, receive, send)
        body = [await receive()]  # `limiting_requests` has made it one message

        async def receive_body() -> Any:
            return body.pop() if body else await asyncio.Future()  # which Django cancels

        return await application(scope, receive_body, send)

    return finish


def idempotency_key(request: HttpRequest) -> str | None:
    if request.method in SAFE_METHODS:
        return None
    if is_api(request):
        key = request.headers.get("Idempotency-Key")
        if key and has_credentials(request):
            return ascii([request.get_full_path(), key, _sender_of(request)])
        return None
    # A script that sends the cookie's own, unmasked token sends the same one with every form.
    # The live pages do, and so they add `visit`, which differs from page to page.
    is_masked = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    if not is_masked and "visit" not in request.POST:
        return None
    return ascii([request.get_full_path(), list(request.POST.lists())])


def _claim(key: str) -> str | None:
    """The first request's stored response, or None if this request is the first."""
    cache_key = _digest(key)
    if cache.add(cache_key, _IN_PROGRESS, _IN_PROGRESS_SECONDS):
        return None
    deadline = time.monotonic() + WAIT_SECONDS
    with _REPEATS.place():
        while (found := cache.get(cache_key, _IN_PROGRESS)) == _IN_PROGRESS:
            if cache.add(cache_key, _IN_PROGRESS, _IN_PROGRESS_SECONDS):
                return None
            if time.monotonic() > deadline:
                raise RateLimited(_("That is still being done. Reload the page in a moment."), 5)
            release_slot_and_connection()
            time.sleep(0.05)
    return str(found)


def _store(response: HttpResponse, key: str, request: HttpRequest) -> None:
    """Only a success, so that a refused request can be tried again. A form succeeds by redirect."""
    is_redirect = isinstance(response, HttpResponseRedirect)
    if response.status_code < 300 if is_api(request) else is_redirect:
        response.headers.setdefault("Content-Language", get_language())  # not the repeat's
        stored = encrypt(zlib.compress(pickle.dumps((response, _sender_of(request)))), key)
        cache.set(_digest(key), stored, STORED_SECONDS)
    else:
        cache.delete(_digest(key))


def _replay(stored: str, key: str, request: HttpRequest) -> HttpResponse:
    pickled = zlib.decompress(decrypt(stored, key))
    response, sender = cast(tuple[HttpResponse, str], pickle.loads(pickled))
    # Its cookies may sign someone in. A browser whose own have changed has had them already.
    if _sender_of(request) != sender:
        response.cookies.clear()
    return response


def _sender_of(request: HttpRequest) -> str:
    cookies = map(request.COOKIES.get, (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME))
    return _digest(request.headers.get("Authorization"), *cookies)


def _digest(*parts: object) -> str:
    """Keyed, since a form may hold a password."""
    return salted_hmac("emperor.idempotency", ascii(parts), algorithm="sha256").hexdigest()
