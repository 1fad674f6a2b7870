"""Who is asking: by token or by session cookie, on the API and on a socket, and for how long."""

from collections.abc import Collection
from typing import Any, NamedTuple

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from rest_framework import authentication, exceptions

from emperor_site.common.refusals import DATABASE_FAULTS

from .models import Token, User


class Credential(NamedTuple):
    user_id: int
    token_digest: str = ""
    session_key: str = ""
    password: str = ""  # its hash: changing it ends a session


def lapsed(credentials: Collection[Credential]) -> set[Credential]:
    """Those that were signed out or revoked, or whose user was deactivated or deleted."""
    users = User.objects.filter(pk__in={c.user_id for c in credentials}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    tokens = Token.objects.filter(digest__in={c.token_digest for c in credentials})
    sessions = Session.objects.filter(
        pk__in={c.session_key for c in credentials}, expire_date__gt=timezone.now()
    )
    digests = set(tokens.values_list("digest", flat=True))
    keys = set(sessions.values_list("pk", flat=True))

    def holds(credential: Credential) -> bool:
        if credential.token_digest:
            return credential.token_digest in digests and credential.user_id in passwords
        return (
            credential.session_key in keys
            and passwords.get(credential.user_id) == credential.password
        )

    return {credential for credential in credentials if not holds(credential)}


def user_with_token(key: str) -> User | None:
    return User.objects.filter(tokens__digest=Token.digest_of(key), is_active=True).first()


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_with_token(key):
            return user, None
        raise exceptions.AuthenticationFailed("That token is not valid. Sign in for a new one.")


def header(scope: Any, name: bytes) -> str:
    value: bytes = dict(scope["headers"]).get(name, b"")
    return value.decode("latin-1")


class SocketAuthentication(BaseMiddleware):
    """Sets `scope["credential"]`. Whoever cannot show who they are has none, and may watch."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        try:
            credential = await self.identify(scope)
        except DATABASE_FAULTS:  # a player must not be let in as a spectator: they will try again
            return await send({"type": "websocket.close"})
        return await super().__call__(scope | {"credential": credential}, receive, send)

    async def identify(self, scope: Any) -> Credential | None:
        """`scope["read"]` has a connection that stays open. Channels would make one each time."""
        found: Credential | None = None
        match header(scope, b"authorization").split():
            case [keyword, key] if keyword.lower() == "token":
                found = await scope["read"](_credential_of_token, key)
            case _ if _opened_by_our_page(scope):  # browsers send our cookie from any other too
                cookies = parse_cookie(header(scope, b"cookie"))
                if session_key := cookies.get(settings.SESSION_COOKIE_NAME):
                    found = await scope["read"](_credential_of_session, session_key)
        return found


def _credential_of_token(key: str) -> Credential | None:
    holder = user_with_token(key)
    return Credential(holder.pk, Token.digest_of(key)) if holder else None


def _credential_of_session(key: str) -> Credential | None:
    # Not Channels' SessionMiddleware, which would stand in the way of every frame that is sent.
    request = HttpRequest()
    request.session = SessionStore(key)
    if isinstance(user := get_user(request), User):
        return Credential(user.pk, session_key=key, password=user.password)
    return None


def _opened_by_our_page(scope: Any) -> bool:
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if settings.PUBLIC_URL:
        return origin == settings.PUBLIC_URL
    return origin in (f"http://{host}", f"https://{host}") and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )
