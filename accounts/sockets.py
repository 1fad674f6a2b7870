"""Whose a socket is, by its token or session cookie, and whether they are still signed in."""

from collections.abc import Collection
from typing import Any, NamedTuple

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.http import parse_cookie
from django.utils import timezone

from emperor_site.common.batches import BatchedRead
from emperor_site.common.database import many
from emperor_site.common.refusals import DATABASE_FAULTS

from . import session_rows
from .authentication import is_own_origin
from .models import Kind, Token, User
from .sessions import read_sessions


class Credential(NamedTuple):
    """What a socket was opened with: a token, or a session."""

    user_id: int
    token_digest: str = ""
    session_digest: str = ""
    password: str = ""  # its hash: changing it ends a session


def ended_credentials(credentials: Collection[Credential]) -> set[Credential]:
    """Those that were signed out or revoked, or whose user was deactivated or deleted."""
    held = many("text", {each.token_digest or each.session_digest for each in credentials})
    tokens, sessions = Token.objects.filter(digest__in=held), Session.objects.filter(pk__in=held)
    passwords = _passwords_of_active({each.user_id for each in credentials})
    digests = {
        *tokens.values_list("digest", flat=True),
        *sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True),
    }

    def is_valid(each: Credential) -> bool:
        if each.token_digest:
            return each.token_digest in digests and each.user_id in passwords
        return each.session_digest in digests and passwords.get(each.user_id) == each.password

    return {each for each in credentials if not is_valid(each)}


def header(scope: Any, name: bytes) -> str:
    value: bytes = dict(scope["headers"]).get(name, b"")
    return value.decode("latin-1")


class SocketAuthentication(BaseMiddleware):
    """Sets `scope["credential"]`. It is None for a visitor who is not signed in, who may watch."""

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
                found = await _tokens.get(key)
            # Other sites' pages send our cookie too.
            case _ if is_own_origin(header(scope, b"origin"), header(scope, b"host")):
                cookies = parse_cookie(header(scope, b"cookie"))
                if session_key := cookies.get(settings.SESSION_COOKIE_NAME):
                    found = await _sessions.get(session_key)
        return found


def _credentials_of_tokens(keys: Collection[str]) -> dict[str, Credential]:
    key_of = {Token.digest_of(key): key for key in keys}
    tokens = Token.objects.filter(_admitted("user__"), digest__in=key_of)
    return {
        key_of[digest]: Credential(user_id, digest)
        for user_id, digest in tokens.values_list("user", "digest")
    }


def _credentials_of_sessions(keys: Collection[str]) -> dict[str, Credential]:
    """The checks of Django's `get_user`, for many at once.

    Not Channels' SessionMiddleware, which would also wrap every frame that is sent.
    """
    sessions = {
        key: data
        for key, (data, _expires_at) in read_sessions(keys).items()
        if data.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    }
    passwords = _passwords_of_active({int(data[SESSION_KEY]) for data in sessions.values()})
    found = {}
    for key, data in sessions.items():
        password = passwords.get(user_id := int(data[SESSION_KEY]))
        if password is not None and data.get(HASH_SESSION_KEY) == session_rows.auth_hash(password):
            found[key] = Credential(user_id, "", session_rows.digest_of(key), password)
    return found


def _passwords_of_active(user_ids: Collection[int]) -> dict[int, str]:
    users = User.objects.filter(_admitted(), pk__in=many("bigint", user_ids))
    return dict(users.values_list("pk", "password"))


def _admitted(user: str = "") -> Q:
    """Who can be signed in on a socket: active users, and on a private site only members."""
    active = Q((f"{user}is_active", True))
    return active & Q((f"{user}kind", Kind.MEMBER)) if settings.PRIVATE else active


_tokens, _sessions = BatchedRead(_credentials_of_tokens), BatchedRead(_credentials_of_sessions)
