"""Django's SESSION_ENGINE, and the middleware that renews a visitor's session once a day."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from emperor_site.common.refusals import DATABASE_FAULTS

from . import actions, session_rows
from .models import VISIT_PRECISION, User


class StoredSession(NamedTuple):
    data: session_rows.Data
    expires_at: datetime


def read_sessions(keys: Collection[str]) -> dict[str, StoredSession]:
    """By key, those that are still valid."""
    key_of = {session_rows.digest_of(key): key for key in keys}
    found = {}
    for row in Session.objects.filter(pk__in=key_of, expire_date__gt=timezone.now()):
        data = session_rows.decode(row.session_data, key := key_of[row.pk])
        if session_rows.OLD_HASH not in data or _has_valid_old_hash(data):
            found[key] = StoredSession(data, row.expire_date)
    return found


class SessionStore(SessionBase):
    is_due_for_renewal = False  # known once it is loaded

    def load(self) -> session_rows.Data:
        key = self.session_key or ""
        if (found := read_sessions([key]).get(key)) is None:
            self._session_key = None
            return {}
        lifetime = timedelta(seconds=self.get_session_cookie_age())
        self.is_due_for_renewal = found.expires_at <= timezone.now() + lifetime - VISIT_PRECISION
        return found.data

    def exists(self, session_key: str) -> bool:
        return _row_of(session_key).exists()

    def create(self) -> None:
        self._session_key = self._get_new_session_key()  # type: ignore[attr-defined]
        self.save(must_create=True)
        self.modified = True

    def save(self, must_create: bool = False) -> None:
        data = self._get_session(no_load=must_create)  # type: ignore[attr-defined]
        if (key := self.session_key) is None:
            return self.create()
        fields = {
            "session_data": session_rows.encode(data, key),
            "expire_date": self.get_expiry_date(),
        }
        if must_create:
            Session.objects.create(pk=session_rows.digest_of(key), **fields)
        elif not _row_of(key).update(**fields):
            raise UpdateError
        return None

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            _row_of(key).delete()

    @classmethod
    def clear_expired(cls) -> None:
        Session.objects.filter(expire_date__lt=timezone.now()).delete()


def _row_of(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=session_rows.digest_of(key))


def _has_valid_old_hash(data: session_rows.Data) -> bool:
    user = User.objects.filter(pk=data[SESSION_KEY]).first()
    return bool(user and session_rows.check_old_hash(data, user.password, settings.SECRET_KEY))


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        if session.modified:
            return self._save(request, response)
        if session.is_due_for_renewal:
            session.modified = True
            with suppress(SessionInterrupted, *DATABASE_FAULTS):  # the next request can do it
                return self._save(request, response)
            session.modified = False
        super().process_response(request, response)
        # Django deletes a cookie that it does not know. A sign-in may just have replaced it, or
        # this may be a restored copy of the site that does know it, on the same host.
        response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    def _save(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        super().process_response(request, response)
        if user_id := request.session.get(SESSION_KEY):
            actions.record_visit(user_id)
        return response
