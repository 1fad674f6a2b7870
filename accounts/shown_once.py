"""Carries a secret from a POST to the page that shows it, without the database keeping it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.cache import add_never_cache_headers

_COOKIE = "shown_once"
_SECONDS = 120


def redirect_with(request: HttpRequest, secret: str) -> HttpResponse:
    """Back to the page that was posted to."""
    response = redirect(request.path)
    response.set_signed_cookie(
        _COOKIE,
        secret,
        salt=_salt(request),
        max_age=_SECONDS,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def show(request: HttpRequest, page: TemplateResponse, name: str) -> HttpResponse:
    """Gives the page the secret as `name`, if one is waiting, and has the browser forget it."""
    secret = request.get_signed_cookie(_COOKIE, None, salt=_salt(request), max_age=_SECONDS)
    if secret:
        page.context_data = {**(page.context_data or {}), name: secret}
        page.delete_cookie(_COOKIE, path=request.path)
        add_never_cache_headers(page)
    return page


def _salt(request: HttpRequest) -> str:
    return f"{request.user.pk} {request.path}"
