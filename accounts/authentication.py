"""Authentication by token or session cookie, for the API. `sockets.py` has the same for sockets."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.authentication import SessionScheme
from rest_framework import authentication, exceptions
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from . import actions
from .models import VISIT_PRECISION, Token, User

BAD_TOKEN = _("That token is not valid. Sign in for a new one.")


def user_with_token(key: str) -> User | None:
    return User.objects.filter(tokens__digest=Token.digest_of(key), is_active=True).first()


def user_by_token(request: HttpRequest) -> tuple[bool, User | None]:
    """Whether the request has a token, and whose it is if it is valid."""
    try:
        found = TokenAuthentication().authenticate(request)
    except exceptions.AuthenticationFailed:
        return True, None
    return (True, found[0]) if found else (False, None)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Any) -> tuple[User, None] | None:
        """Once for a request, though a private site's gate asks before the view does."""
        if not hasattr(request, "token_holder"):  # the API's request also looks in Django's
            request.token_holder = super().authenticate(request)
        found: tuple[User, None] | None = request.token_holder
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_with_token(key):
            if user.last_visit <= timezone.now() - VISIT_PRECISION:
                actions.record_visit(user.pk)
            return user, None
        raise exceptions.AuthenticationFailed(BAD_TOKEN)


class SessionAuthentication(authentication.SessionAuthentication):
    """A browser may send our cookie with another origin's request. Such a read is anonymous.

    Such a write is refused by the CSRF check.
    """

    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        if request.method in SAFE_METHODS and _is_from_another_origin(request):
            return None
        return super().authenticate(request)


class _SessionScheme(SessionScheme):  # type: ignore[no-untyped-call]
    """Describes it in the API's schema."""

    target_class = "accounts.authentication.SessionAuthentication"


def is_loaded_by_another_origin(request: HttpRequest) -> bool:
    """Whether another origin's page reads or embeds it, as opposed to linking to it."""
    is_read = request.method in SAFE_METHODS and request.headers.get("Sec-Fetch-Mode") != "navigate"
    return is_read and _is_from_another_origin(request)


def _is_from_another_origin(request: HttpRequest) -> bool:
    if origin := request.headers.get("Origin"):
        return not is_own_origin(origin, request.get_host())
    # An image or a link has no Origin. "same-site" is another port, or a sibling domain.
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def is_own_origin(origin: str, host: str) -> bool:
    origin, host = origin.lower(), host.lower()
    if settings.PUBLIC_URL:
        return origin == settings.PUBLIC_URL
    return origin in (f"http://{host}", f"https://{host}") and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )
