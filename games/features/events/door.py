"""Newcomers who come for an event. They count against it, since a hall shares one address.

Such a guest joins in the transaction that makes them, so none is made without a place.
"""

from urllib.parse import urlsplit

from django.contrib.auth import login
from django.http import HttpRequest
from django.urls import ResolverMatch, is_valid_path

from accounts import joining
from accounts.models import User
from games.models import Event, Race
from games.models.event import JOINED, OVER
from games.races.pending import wait_for_pending_moves

from .actions import join_event
from .codes import event_code_of
from .lifecycle import current_event


def admit_guest(request: HttpRequest, name: str, typed: str) -> tuple[User, str]:
    """A new guest in the event that has this code, long or short, and its long one."""
    joining.require_open_to_guests()  # first, or a closed site would tell which codes are right
    event = current_event(event_code_of(request, typed))
    return _new_entrant(request, event, name), event.code


def enter(request: HttpRequest, event: Event, name: str, team: str | None) -> None:
    """For a page. A visitor becomes a guest, and is signed in."""
    if joining.signed_in(request):
        with joining.acting_as(request, name) as user:
            join_event(event.code, user, team)
    else:
        login(request, _new_entrant(request, event, name, team))


def _new_entrant(request: HttpRequest, event: Event, name: str, team: str | None = None) -> User:
    wait_for_pending_moves()
    with joining.guest_for_event(request, name, event.code) as guest:
        join_event(event.code, guest, team)
    return guest


def event_of_newcomer(guest: User | None, going_to: str) -> str | None:
    """The code of an event that someone who signs up is on their way to, or is in as a guest."""
    codes = Event.objects.exclude(status__in=OVER).values_list("code", flat=True)
    match is_valid_path(urlsplit(going_to).path):
        case ResolverMatch(view_name="event", kwargs={"code": code}):
            return codes.filter(code=Race.tidy_code(code)).first()
    return codes.filter(people__user=guest, people__entry__in=JOINED).first() if guest else None
