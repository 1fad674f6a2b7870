"""Who is asking: by token or by session cookie, on the API and on a socket, and for how long."""

from collections.abc import Collection
from typing import Any, NamedTuple

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from rest_framework import authentication, exceptions

from emperor_site.common.database import fetch, marks_for, with_zone
from emperor_site.common.refusals import DATABASE_FAULTS
from emperor_site.common.threads import reader_thread

from . import actions, session_rows
from .models import VISITS_NOTED_EVERY, Token, User
from .sessions import SessionStore


class Credential(NamedTuple):
    user_id: int
    token_digest: str = ""
    session_digest: str = ""
    password: str = ""  # its hash: changing it ends a session


def ended_credentials(credentials: Collection[Credential]) -> set[Credential]:
    """Those that were signed out or revoked, or whose user was deactivated or deleted."""
    users = list({credential.user_id for credential in credentials})
    sql = f"SELECT id, password FROM accounts_user WHERE is_active AND id IN {marks_for(users)}"
    passwords = dict(fetch(sql, users))
    digests = [credential.token_digest for credential in credentials]
    sql = f"SELECT digest FROM accounts_token WHERE digest IN {marks_for(digests)}"
    tokens = {digest for (digest,) in fetch(sql, digests)}
    keys = [credential.session_digest for credential in credentials]
    sql = "SELECT session_key, expire_date FROM django_session WHERE session_key IN "
    now, found = timezone.now(), fetch(sql + marks_for(keys), keys)
    sessions = {key for key, ends_at in found if with_zone(ends_at) > now}

    def holds(credential: Credential) -> bool:
        if credential.token_digest:
            return credential.token_digest in tokens and credential.user_id in passwords
        return (
            credential.session_digest in sessions
            and passwords.get(credential.user_id) == credential.password
        )

    return {credential for credential in credentials if not holds(credential)}


def user_with_token(key: str) -> User | None:
    return User.objects.filter(tokens__digest=Token.digest_of(key), is_active=True).first()


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_with_token(key):
            if user.last_visit <= timezone.now() - VISITS_NOTED_EVERY:
                actions.note_visit(user.pk)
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
        found: Credential | None = None
        match header(scope, b"authorization").split():
            case [keyword, key] if keyword.lower() == "token":
                found = await reader_thread.run(_credential_of_token, key)
            case _ if _opened_by_our_page(scope):  # browsers send our cookie from any other too
                cookies = parse_cookie(header(scope, b"cookie"))
                if session_key := cookies.get(settings.SESSION_COOKIE_NAME):
                    found = await reader_thread.run(_credential_of_session, session_key)
        return found


def _credential_of_token(key: str) -> Credential | None:
    holder = user_with_token(key)
    return Credential(holder.pk, Token.digest_of(key)) if holder else None


def _credential_of_session(key: str) -> Credential | None:
    # Not Channels' SessionMiddleware, which would stand in the way of every frame that is sent.
    request = HttpRequest()
    request.session = SessionStore(key)
    if isinstance(user := get_user(request), User):
        return Credential(
            user.pk, session_digest=session_rows.digest_of(key), password=user.password
        )
    return None


def _opened_by_our_page(scope: Any) -> bool:
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if settings.PUBLIC_URL:
        return origin == settings.PUBLIC_URL
    return origin in (f"http://{host}", f"https://{host}") and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )
