"""Who is asking: an account, an address, and a browser, which a cookie of its own tells apart."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from emperor_site.common.addresses import address_of
from emperor_site.common.http import is_page

BROWSER_COOKIE = "browser"
KEPT_FOR = timedelta(days=30)  # the cookie, and whatever is stored about a client
_ID_BYTES = 16


class Client(NamedTuple):
    user_id: int | None
    address: str
    browser: str  # empty for a script
    by_token: bool = False

    @classmethod
    def of(cls, request: HttpRequest, user_id: int | None, *, by_token: bool = False) -> "Client":
        return cls(user_id, address_of(request), browser_in(request.COOKIES), by_token)


def browser_in(cookies: Mapping[str, str]) -> str:
    return cookies.get(BROWSER_COOKIE, "")[: 2 * _ID_BYTES]


class BrowserCookieMiddleware(MiddlewareMixin):
    """Gives a browser a random id with its first page. It outlasts signing out."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_page(response) and response.status_code == 200 and not browser_in(request.COOKIES):
            response.set_cookie(
                BROWSER_COOKIE,
                secrets.token_hex(_ID_BYTES),
                max_age=KEPT_FOR,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response
