"""What a socket was signed in with, and whether that still holds."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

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
