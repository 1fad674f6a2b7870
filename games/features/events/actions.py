"""Joining and leaving an event."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.actions import settle_emblem
from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.refusals import NotAllowed, RaceFull
from games.features.invitations.actions import notify_of_event
from games.models import Entrant, Entry, Event, EventStatus, NoticeKind, Race
from games.models.event import JOINED
from games.races.seating import require_may_sit

from .admission import must_wait_to_enter, organisers_of, require_not_kept_out
from .lifecycle import start_round_or_wait
from .locking import lock_event, save_event
from .presence import AFTER_ACTIVITY
from .teams import put_in_team, scores_this_evening, team_called

MOST_ENTRANTS = 1000
MOST_WAITING = 1000
MOST_PEOPLE = 3000  # counting those who wait, have withdrawn or are kept out
_COMPARED_EMBLEMS = 40  # of the latest to join


@transaction.atomic
def join_event(code: str, user: User, team: str | None = None) -> Event:
    """Enter, or ask to. You play from the next round on. A repeat only marks you as there.

    Once you have played in an evening, only an organiser can change your `team`.
    """
    event, now = lock_event(code), steady.now()
    require_not_over(event)
    require_not_kept_out(event, user)
    require_may_play(event, user)
    entrant = entrant_for(event, user)
    if entrant.entry != Entry.ENTERED or entrant.pk is None:
        require_room(event)
    settle_emblem(user, event.people.order_by("-pk")[:_COMPARED_EMBLEMS])
    entrant.there_until = now + AFTER_ACTIVITY
    if must_wait_to_enter(event, user):
        _ask_organisers(event, entrant)
    else:
        entrant.entry = Entry.ENTERED
    entrant.save()
    if team is not None:
        _choose_team(event, entrant, team_called(event, team))
    if entrant.entry == Entry.ENTERED:
        start_if_waiting(event, now)
    return save_event(event)


def places_left(event: Event) -> int:
    return max(0, MOST_ENTRANTS - event.people.filter(entry=Entry.ENTERED).count())


def require_room(event: Event) -> None:
    if not places_left(event):
        raise RaceFull(_("This event is full. You can still watch."))


def _ask_organisers(event: Event, entrant: Entrant) -> None:
    if entrant.entry != Entry.WAITING:
        if event.people.filter(entry=Entry.WAITING).count() >= MOST_WAITING:
            raise RaceFull(_("Too many people are waiting to be let in. Try again later."))
        notify_of_event(event, NoticeKind.ENTRANT_WAITING, list(organisers_of(event)))
    entrant.entry = Entry.WAITING


def _choose_team(event: Event, entrant: Entrant, team: str) -> None:
    """Or someone could take their points to whichever team is about to win."""
    if team != entrant.team:
        if scores_this_evening(event, entrant).exists():
            raise NotAllowed(_("You have played this evening. Ask an organiser to move you."))
        put_in_team(event, entrant, team)


def start_if_waiting(event: Event, now: datetime) -> None:
    """Somebody has come to a round that waits for anybody."""
    if event.waits_until:
        event.due_at = now
        start_round_or_wait(event, now)


@transaction.atomic
def leave_event(code: str, user: User) -> Event:
    """Withdraw. Your points stay, and you may finish a game that you are in."""
    event = lock_event(code)
    withdraw(event.people.filter(user=user, entry__in=JOINED))
    return save_event(event)


def withdraw(entrants: QuerySet[Entrant]) -> None:
    """Delete these entrants, or mark them withdrawn if they have scores. Lock the event first."""
    entrants.filter(scores=None).delete()
    entrants.update(entry=Entry.WITHDRAWN)


def require_not_over(event: Event) -> None:
    if event.status == EventStatus.CANCELLED:
        raise NotAllowed(_("This event was cancelled."))
    if event.is_over:
        raise NotAllowed(_("This event is over."))


def require_may_play(event: Event, user: User) -> None:
    require_may_sit(Race(**event.round_settings), user)


def may_play(event: Event, user: User) -> bool:
    try:
        require_may_play(event, user)
    except NotAllowed:
        return False
    return True


def entrant_for(event: Event, user: User) -> Entrant:
    if entrant := event.people.filter(user=user).first():
        return entrant
    if event.people.count() >= MOST_PEOPLE:
        raise RaceFull(_("So many people have joined this event that it takes no more."))
    return Entrant(event=event, **Entrant.fields_for(user))
