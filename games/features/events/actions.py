"""Entering and leaving an event, and its owner's powers."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.names import username_key
from emperor_site.common import limits, steady
from emperor_site.common.refusals import NotAllowed, NotFound, NotHost, RaceFull, RaceStarted
from games.features.invitations.actions import notify_of_event
from games.models import Entrant, Entry, Event, EventStatus, NoticeKind, Race
from games.models.event import JOINED
from games.races.seating import require_may_sit

from .admission import messages_in, must_wait, require_not_kept_out
from .chat import reload_round
from .lifecycle import call_round, cancel, is_in_a_round
from .locking import lock_event, save_event
from .presence import LATELY

MOST_ENTRANTS = 64
MOST_WAITING = 64
MOST_PEOPLE = 1000  # with those who have withdrawn or are kept out


@transaction.atomic
def join_event(code: str, user: User) -> Event:
    """Joining again is one entry, and says that they are there."""
    event, now = lock_event(code), steady.now()
    require_not_over(event)
    require_not_kept_out(event, user)
    _require_place(event, user)
    entrant = _entrant_for(event, user)
    entrant.there_until = now + LATELY
    if must_wait(event, user):
        _ask_organiser(event, entrant)
    else:
        _enter(event, entrant, now)
    return save_event(event)


def _require_place(event: Event, user: User) -> None:
    check_entry(event, user)
    if event.people.filter(entry=Entry.ENTERED).exclude(user=user).count() >= MOST_ENTRANTS:
        raise RaceFull(f"This event has its {MOST_ENTRANTS} entrants. You can still watch.")


def _ask_organiser(event: Event, entrant: Entrant) -> None:
    if entrant.entry != Entry.WAITING:
        if event.people.filter(entry=Entry.WAITING).count() >= MOST_WAITING:
            raise RaceFull(f"{MOST_WAITING} people are waiting to be let in. Try again later.")
        notify_of_event(event, NoticeKind.ENTRANT_WAITING, [event.owner_id])
    entrant.entry = Entry.WAITING
    entrant.save()


def _enter(event: Event, entrant: Entrant, now: datetime) -> None:
    entrant.entry = Entry.ENTERED
    entrant.save()
    if event.waits_until:
        event.due_at = now
        call_round(event, now)


@transaction.atomic
def leave_event(code: str, user: User) -> Event:
    """Their points stay, and so does a game that they are in."""
    event = lock_event(code)
    for entrant in event.people.filter(user=user, entry__in=JOINED):
        withdraw(entrant)
    return save_event(event)


@transaction.atomic
def remove_entrant(code: str, user: User, player: str, keep_out: bool = False) -> Event:
    """Keeping out also silences, so it works for anyone who has spoken."""
    event = lock_own_event(code, user)
    unwanted = _user_known_as(event, player)
    if unwanted is None:
        raise NotFound("That player has neither an entry nor a word in this event.")
    if not keep_out:
        return leave_event(code, unwanted)
    if unwanted == user:
        raise NotAllowed("You cannot keep yourself out of your own event.")
    entrant = _entrant_for(event, unwanted)
    entrant.entry = Entry.KEPT_OUT
    entrant.save()
    reload_round(event)
    return save_event(event)


@transaction.atomic
def let_in(code: str, user: User, player: str) -> Event:
    """Someone who waits is entered, and someone who was kept out may join again."""
    event = lock_own_event(code, user)
    if wanted := _user_known_as(event, player):
        event.people.filter(user=wanted, entry=Entry.KEPT_OUT).update(entry=Entry.WITHDRAWN)
        for entrant in event.people.filter(user=wanted, entry=Entry.WAITING):
            require_not_over(event)
            _require_place(event, wanted)
            _enter(event, entrant, steady.now())
    else:
        for entrant in event.people.filter(user=None, player=player, entry=Entry.KEPT_OUT):
            withdraw(entrant)
    reload_round(event)
    return save_event(event)


@transaction.atomic
def start_next_round(code: str, user: User) -> Event:
    event, now = lock_own_event(code, user), steady.now()
    require_not_over(event)
    if is_in_a_round(event):
        raise RaceStarted(f"Round {event.round} is under way.")
    limits.NEW_RACES.spend(user.pk)
    event.due_at, event.waits_until = now, None
    call_round(event, now)
    return save_event(event)


@transaction.atomic
def cancel_event(code: str, user: User | None) -> Event:
    """Without a user, it is a moderator's doing."""
    event = lock_own_event(code, user) if user else lock_event(code)
    if event.status != EventStatus.CANCELLED:
        require_not_over(event)
        cancel(event, by=user)
    return save_event(event)


def withdraw(entrant: Entrant) -> None:
    """For a locked event."""
    if entrant.scores.exists():
        entrant.entry = Entry.WITHDRAWN
        entrant.save()
    else:
        entrant.delete()


def lock_own_event(code: str, user: User) -> Event:
    event = lock_event(code)
    require_owner(event, user)
    return event


def require_owner(event: Event, user: User) -> None:
    if event.owner_id != user.pk:
        raise NotHost("Only the event's organiser can do that.")


def require_not_over(event: Event) -> None:
    if event.is_over:
        was_cancelled = event.status == EventStatus.CANCELLED
        raise NotAllowed("This event was cancelled." if was_cancelled else "This event is over.")


def check_entry(event: Event, user: User) -> None:
    """Whether `user` may sit in its rounds."""
    require_may_sit(Race(**event.race_settings), user)


def _entrant_for(event: Event, user: User) -> Entrant:
    if entrant := event.people.filter(user=user).first():
        return entrant
    if event.people.count() >= MOST_PEOPLE:
        raise RaceFull(f"This event has seen {MOST_PEOPLE:,} people, and takes no more.")
    return Entrant(event=event, **Entrant.fields_for(user))


def _user_known_as(event: Event, player: str) -> User | None:
    """By today's key, or else by the one on a chat message."""
    messages = messages_in(event)
    known = Q(pk__in=event.people.values("user")) | Q(pk__in=messages.values("user"))
    by_key = User.objects.filter(known, username_key=username_key(player))
    by_message = User.objects.filter(pk__in=messages.filter(player=player).values("user"))
    return by_key.first() or by_message.first()
