"""Every way to say no. A refusal changes nothing, and reads the same on the API and the socket."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.utils.functional import lazystr
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise, StrPromise

from .bidi import fill
from .sentences import join_sentences

logger = logging.getLogger(__name__)

# The database is down, full or busy: no fault of the request's or the program's.
DATABASE_FAULTS = (OperationalError, InterfaceError)


class Refusal(Exception):
    """As in `NotAllowed(_("%(name)s made this race."), name=name)`, with `gettext_lazy`.

    Its words are chosen when they are read, which may be in another thread, for another reader.
    """

    code: ClassVar[str]
    status: ClassVar[int]
    text: StrPromise

    def __init__(self, text: StrPromise | None = None, /, **values: object) -> None:
        self.text, self.values = self.text if text is None else text, values
        self.fields: dict[str, list[str]] = {}

    def __str__(self) -> str:
        return fill(self.text, **self.values) if self.values else str(self.text)

    @property
    def message(self) -> str:
        return str(self)

    @property
    def headers(self) -> dict[str, str]:
        return {"WWW-Authenticate": "Token"} if self.status == 401 else {}

    def as_json(self) -> dict[str, Any]:
        body = {"code": self.code, "message": self.message}
        return {**body, "fields": self.fields} if self.fields else body

    def as_response(self) -> JsonResponse:
        """For the API, outside its views."""
        return JsonResponse(self.as_json(), status=self.status, headers=self.headers)


class Invalid(Refusal):
    code, status = "invalid", 400

    @classmethod
    def of_field(cls, name: str, text: StrPromise, /, **values: object) -> "Invalid":
        return cls.of_fields({name: [cls(text, **values).message]})

    @classmethod
    def of_fields(cls, fields: Mapping[str, Sequence[StrOrPromise]]) -> "Invalid":
        worded = {name: list(map(str, texts)) for name, texts in fields.items()}
        causes = (f"{name}: {join_sentences(texts)}" for name, texts in worded.items())
        refusal = cls(lazystr(join_sentences(causes).replace(f"{NON_FIELD_ERRORS}: ", "")))
        refusal.fields = worded
        return refusal

    @classmethod
    def of(cls, error: ValidationError) -> "Invalid":
        return cls.of_fields(error.message_dict)


class NotSignedIn(Refusal):
    code, status = "not_signed_in", 401
    text = _("Sign in first, or play as a guest.")


class BadCredentials(Refusal):
    code, status = "bad_credentials", 401
    text = _("That username and password do not match.")


class NotSeated(Refusal):
    code, status = "not_seated", 403
    text = _("You have no seat in this race.")


class NotHost(Refusal):
    code, status = "not_host", 403
    text = _("Only the host can do that.")


class NotAllowed(Refusal):
    code, status = "not_allowed", 403


class Sealed(Refusal):
    code, status = "sealed", 403
    text = _("This is one of today's deals. Finish your own try at it, or come back tomorrow.")


class RoundStillOn(Sealed):
    text = _("Others are still racing this deal. Its cards stay hidden until the round is over.")


class NoReviewYet(Sealed):
    text = _("A daily deal can be reviewed or practised once its day is over.")


class NotFound(Refusal):
    code, status = "not_found", 404
    text = _("There is nothing at this address.")


class NoSuchRace(NotFound):
    text = _("There is no race with that code.")


class WrongMethod(Refusal):
    code, status = "wrong_method", 405


class OutOfStep(Refusal):
    code, status = "out_of_step", 409


class NotRunning(Refusal):
    code, status = "not_running", 409


class RaceFull(Refusal):
    code, status = "race_full", 409
    text = _("Every seat is taken. You can still watch.")


class RaceStarted(Refusal):
    code, status = "race_started", 409
    text = _("The race has already started.")


class NotFinished(Refusal):
    code, status = "not_finished", 409
    text = _("The race is not over yet.")


class UnderMaintenance(Refusal):
    code, status = "maintenance", 409
    text = _("No race can start during maintenance. Try again when it is over.")


class Illegal(Refusal):
    code, status = "illegal_move", 422


class RateLimited(Refusal):
    code, status = "rate_limited", 429

    def __init__(self, text: StrPromise, /, retry_after: int, **values: object) -> None:
        super().__init__(text, **values)
        self.retry_after = retry_after

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)}

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "retry_after": self.retry_after}


class Busy(RateLimited):
    """It is the server that has too much to do, so a page tries again by itself."""

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "busy": True}


class Unavailable(Refusal):
    code, status = "unavailable", 503
    text = _("The server cannot reach its database just now. Try again.")

    @classmethod
    def because(cls, fault: Exception, text: StrPromise | None = None) -> "Unavailable":
        logger.warning("The database failed: %s", " ".join(str(fault).split()))
        return cls(text)


class Locked(Unavailable):
    text = _("This race is being changed elsewhere, for too long. Try again.")


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    """Put each of a refusal's causes by its field, or else above the form."""
    for name, texts in (refusal.fields or {NON_FIELD_ERRORS: [refusal.message]}).items():
        form.add_error(name if name in form.fields else None, forms.ValidationError(texts))


@contextmanager
def flashing_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is shown on the next page."""
    try:
        yield
    except Refusal as refusal:
        # An error in the visitor's name or team needs no field's name before it.
        causes = refusal.fields.get("name") or refusal.fields.get("team") or [refusal.message]
        messages.error(request, join_sentences(causes))
