"""Entering and leaving an event, and its owner's powers."""

from django.db import transaction

from accounts.models import User
from emperor_site.common import limits, steady
from emperor_site.common.refusals import NotAllowed, NotFound, NotHost, RaceFull, RaceStarted
from games.models import Entrant, Entry, Event, EventStatus, Race
from games.races.hooks import feature_hooks

from .chat import remarks_in, require_welcome
from .lifecycle import call_round, close_event, is_in_a_round
from .locking import lock_event, save_event
from .presence import LATELY

MOST_ENTRANTS = 64
MOST_PEOPLE = 1000  # with those who have withdrawn or are kept out


@transaction.atomic
def join_event(code: str, user: User) -> Event:
    """Joining again is one entry, and says that they are there."""
    event, now = lock_event(code), steady.now()
    require_not_over(event)
    require_welcome(event.code, user)
    check_entry(event, user)
    if event.people.filter(entry=Entry.ENTERED).exclude(user=user).count() >= MOST_ENTRANTS:
        raise RaceFull(f"This event has its {MOST_ENTRANTS} entrants. You can still watch.")
    entrant = _entrant_for(event, user)
    entrant.entry, entrant.there_until = Entry.ENTERED, now + LATELY
    entrant.save()
    if event.waits_until:
        event.due_at = now
        call_round(event, now)
    return save_event(event)


@transaction.atomic
def leave_event(code: str, user: User) -> Event:
    """Their points stay, and so does a game that they are in."""
    event = lock_event(code)
    for entrant in event.people.filter(user=user, entry=Entry.ENTERED):
        withdraw(entrant)
    return save_event(event)


@transaction.atomic
def remove_entrant(code: str, user: User, player: str, keep_out: bool = False) -> Event:
    """Keeping out also silences, so it works for anyone who has spoken."""
    event = lock_own_event(code, user)
    unwanted = User.objects.filter(pk=_user_known_as(event, player) or 0).first()
    if unwanted is None:
        raise NotFound("That player has neither an entry nor a word in this event.")
    if not keep_out:
        return leave_event(code, unwanted)
    if unwanted == user:
        raise NotAllowed("You cannot keep yourself out of your own event.")
    entrant = _entrant_for(event, unwanted)
    entrant.entry = Entry.KEPT_OUT
    entrant.save()
    return save_event(event)


@transaction.atomic
def let_in(code: str, user: User, player: str) -> Event:
    """They may then join again. For anyone who is not kept out, it changes nothing."""
    event = lock_own_event(code, user)
    for entrant in event.people.filter(
        user=_user_known_as(event, player) or 0, entry=Entry.KEPT_OUT
    ):
        withdraw(entrant)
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
        close_event(event, EventStatus.CANCELLED)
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
    for feature in feature_hooks():
        feature.check_seat(Race(**event.race_settings), user)


def _entrant_for(event: Event, user: User) -> Entrant:
    if entrant := event.people.filter(user=user).first():
        return entrant
    if event.people.count() >= MOST_PEOPLE:
        raise RaceFull(f"This event has seen {MOST_PEOPLE:,} people, and takes no more.")
    return Entrant(event=event, **Entrant.fields_for(user))


def _user_known_as(event: Event, player: str) -> int | None:
    """By today's key, or by the one on a remark."""
    people = event.people.exclude(user=None).select_related("user")
    by_key = {entrant.user.player: entrant.user_id for entrant in people if entrant.user}
    spoken = remarks_in(event).filter(player=player).values_list("user", flat=True)
    return by_key.get(player) or spoken.first()
