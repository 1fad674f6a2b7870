"""How a session is stored, and converting the rows that releases up to 0.2 stored.

A row is found by a digest of the cookie, and encrypted with the cookie itself. So a copy of the
database opens no session, and no session depends on SECRET_KEY. A migration imports this module.
"""

import hashlib
import json
import zlib
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.core import signing
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils.crypto import constant_time_compare, salted_hmac

from emperor_site.common.encryption import decrypt, encrypt

Data = dict[str, Any]

# In place of HASH_SESSION_KEY, until the site has the SECRET_KEY that can check it.
OLD_HASH = "_old_auth_user_hash"
_DIGEST_LENGTH = 40  # as wide as the column. Old rows have the cookie itself, of 32
_OLD_DATA_SALT = "django.contrib.sessions.SessionStore"
_OLD_HASH_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:_DIGEST_LENGTH]


def encode(data: Data, key: str) -> str:
    return encrypt(json.dumps(data).encode(), key)


def decode(stored: str, key: str) -> Data:
    data: Data = json.loads(decrypt(stored, key))
    return data


def auth_hash(password: str) -> str:
    """What a session keeps of the hash of its user's password, so that a new password ends it."""
    return hashlib.sha256(password.encode()).hexdigest()


def old_rows(sessions: QuerySet[Any]) -> QuerySet[Any]:
    old: QuerySet[Any] = sessions.alias(length=Length("pk")).filter(length__lt=_DIGEST_LENGTH)
    return old


def convert_old_rows(sessions: QuerySet[Any], users: QuerySet[Any], secret_key: str) -> int:
    """Returns how many of them wait for the SECRET_KEY that signed them."""
    waiting = 0
    for key, signed in list(old_rows(sessions).values_list("pk", "session_data")):
        data, is_our_key = _read_old(signed, secret_key)
        if HASH_SESSION_KEY in data:
            data[OLD_HASH] = data.pop(HASH_SESSION_KEY)
            if user := users.filter(pk=data[SESSION_KEY]).values("password", "kind").first():
                # A guest has no password that could have been changed, and no other way back in.
                if user["kind"] == "guest" and not is_our_key:
                    _accept(data, user["password"])
                elif not check_old_hash(data, user["password"], secret_key):
                    waiting += not is_our_key
        sessions.filter(pk=key).update(session_key=digest_of(key), session_data=encode(data, key))
    return waiting


def check_old_hash(data: Data, password: str, secret_key: str) -> bool:
    """Whether the session was made with this password and key. If so, it gets today's hash."""
    expected = salted_hmac(_OLD_HASH_SALT, password, secret_key, algorithm="sha256").hexdigest()
    if is_right := constant_time_compare(data[OLD_HASH], expected):
        _accept(data, password)
    return is_right


def _accept(data: Data, password: str) -> None:
    del data[OLD_HASH]
    data[HASH_SESSION_KEY] = auth_hash(password)


def _read_old(signed: str, secret_key: str) -> tuple[Data, bool]:
    """Its data, and whether this key signed it. Django has no call that reads without the key."""
    try:
        return signing.loads(signed, secret_key, _OLD_DATA_SALT), True
    except signing.BadSignature:
        payload = signed.partition(":")[0]
        content = signing.b64_decode(payload.removeprefix(".").encode())
        return json.loads(zlib.decompress(content) if payload.startswith(".") else content), False
