"""Carries a secret from a POST to the page that shows it, in the session, which is encrypted."""

import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

_LIFETIME_SECONDS = 120


def redirect_with(request: HttpRequest, secret: str) -> HttpResponse:
    """Back to the page that was posted to, which must be `never_cache`."""
    keep(request, secret, request.path)
    return redirect(request.path)


def keep(request: HttpRequest, secret: str, path: str) -> None:
    """For the page at `path`, which must be `never_cache`."""
    request.session[f"shown once at {path}"] = [secret, time.time() + _LIFETIME_SECONDS]


def take(request: HttpRequest) -> str:
    """The secret that waits for this page, if any. It is then forgotten."""
    secret, until = request.session.pop(f"shown once at {request.path}", ("", 0))
    return secret if time.time() < until else ""
