"""A press acts once, however often it reaches us. A repeat gets the answer that the first got.

A form needs nothing for this: its CSRF token is masked anew for each page, so the same fields with
the same token are the same press. A request to the API names its press in `Idempotency-Key`.

An answer may hold a token or a session's cookie, so the cache has it sealed with the press itself.
"""

import asyncio
import pickle
import time
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from redis import RedisError

from .common import limits
from .common.queues import WorkQueue, release_slot_and_connection
from .common.refusals import RateLimited
from .common.sealing import seal, unseal
from .middleware import View, answer

REMEMBERED_SECONDS = 600
PATIENCE_SECONDS = 20  # of a repeat, for the first to be answered
_UNDER_WAY, _UNDER_WAY_SECONDS = "under way", 60  # after that, its worker has died
_READS = ("GET", "HEAD", "OPTIONS")
_REPEATS = WorkQueue(limits.REPEATS_WAITING, "That is still being done.")


class Answer(NamedTuple):
    response: HttpResponse
    sender: str

    def repeat_for(self, request: HttpRequest) -> HttpResponse:
        # Its cookies may sign someone in. A browser whose own have changed has had them already.
        if _sender_of(request) != self.sender:
            self.response.cookies.clear()
        return self.response


def idempotent(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if (press := _press_of(request)) is None:
            return get_response(request)
        try:
            earlier = _claim(press)
        except RateLimited as refusal:
            return answer(request, refusal)
        except RedisError:  # play goes on without it
            return get_response(request)
        if earlier:
            return earlier.repeat_for(request)
        response = get_response(request)
        with suppress(RedisError):
            _remember(press, request, response)
        return response

    return middleware


def finishing_writes(application: Any) -> Any:
    """ASGI middleware that lets a write run to its end, though its client has hung up.

    A second tap makes a browser hang up on the first. Django would then drop the request wherever
    it is, such as with an account made and nobody signed in to it.
    """

    async def finish(scope: Any, receive: Any, send: Any) -> Any:
        if scope["method"] in _READS:
            return await application(scope, receive, send)
        body = [await receive()]  # `taking_turns` has made it one message

        async def receive_body() -> Any:
            return body.pop() if body else await asyncio.Future()  # which Django cancels

        return await application(scope, receive_body, send)

    return finish


def _press_of(request: HttpRequest) -> str | None:
    if request.method in _READS:
        return None
    if request.path.startswith("/api/"):
        key = request.headers.get("Idempotency-Key")
        is_known = (
            "Authorization" in request.headers or settings.SESSION_COOKIE_NAME in request.COOKIES
        )
        return (
            ascii([request.get_full_path(), key, _sender_of(request)]) if key and is_known else None
        )
    # A script that sends the cookie's own, unmasked token sends the same one with every form.
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    return ascii([request.get_full_path(), list(request.POST.lists())])


def _claim(press: str) -> Answer | None:
    """The first one's answer, or None if this request is to do the work."""
    key = _digest(press)
    if cache.add(key, _UNDER_WAY, _UNDER_WAY_SECONDS):
        return None
    deadline = time.monotonic() + PATIENCE_SECONDS
    with _REPEATS.place():
        while (found := cache.get(key, _UNDER_WAY)) == _UNDER_WAY:
            if cache.add(key, _UNDER_WAY, _UNDER_WAY_SECONDS):
                return None
            if time.monotonic() > deadline:
                raise RateLimited("That is still being done. Reload the page in a moment.", 5)
            release_slot_and_connection()
            time.sleep(0.05)
    earlier: Answer = pickle.loads(unseal(found, press))
    return earlier


def _remember(press: str, request: HttpRequest, response: HttpResponse) -> None:
    """What was refused may be tried again. A form that is accepted leads on to another page."""
    is_api = request.path.startswith("/api/")
    if response.status_code < 300 if is_api else isinstance(response, HttpResponseRedirect):
        sealed = seal(pickle.dumps(Answer(response, _sender_of(request))), press)
        cache.set(_digest(press), sealed, REMEMBERED_SECONDS)
    else:
        cache.delete(_digest(press))


def _sender_of(request: HttpRequest) -> str:
    cookies = map(request.COOKIES.get, (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME))
    return _digest(request.headers.get("Authorization"), *cookies)


def _digest(*parts: object) -> str:
    """Keyed, since a form may hold a password."""
    return salted_hmac("emperor.once", ascii(parts), algorithm="sha256").hexdigest()
