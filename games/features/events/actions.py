"""Joining and leaving an event, and what its organiser can do."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import username_key
from emperor_site.common import limits, steady
from emperor_site.common.refusals import NotAllowed, NotFound, NotHost, RaceFull, RaceStarted
from games.features.invitations.actions import notify_of_event
from games.models import Entrant, Entry, Event, EventStatus, NoticeKind, Race
from games.models.event import JOINED
from games.races import maintenance
from games.races.seating import require_may_sit

from .admission import messages_in, must_wait, require_not_kept_out
from .chat import reload_round
from .lifecycle import cancel, is_in_a_round, start_round_or_wait
from .locking import lock_event, save_event
from .presence import AFTER_ACTIVITY

MOST_ENTRANTS = 64
MOST_WAITING = 64
MOST_PEOPLE = 1000  # counting those who have withdrawn or are kept out


@transaction.atomic
def join_event(code: str, user: User) -> Event:
    """Enter, or ask to. You play from the next round on. A repeat only marks you as there."""
    event, now = lock_event(code), steady.now()
    require_not_over(event)
    require_not_kept_out(event, user)
    _require_room(event, user)
    entrant = _entrant_for(event, user)
    entrant.there_until = now + AFTER_ACTIVITY
    if must_wait(event, user):
        _ask_organiser(event, entrant)
    else:
        _enter(event, entrant, now)
    return save_event(event)


def _require_room(event: Event, user: User) -> None:
    require_may_play(event, user)
    if event.people.filter(entry=Entry.ENTERED).exclude(user=user).count() >= MOST_ENTRANTS:
        raise RaceFull(_("This event is full. You can still watch."))


def _ask_organiser(event: Event, entrant: Entrant) -> None:
    if entrant.entry != Entry.WAITING:
        if event.people.filter(entry=Entry.WAITING).count() >= MOST_WAITING:
            raise RaceFull(_("Too many people are waiting to be let in. Try again later."))
        notify_of_event(event, NoticeKind.ENTRANT_WAITING, [event.owner_id])
    entrant.entry = Entry.WAITING
    entrant.save()


def _enter(event: Event, entrant: Entrant, now: datetime) -> None:
    entrant.entry = Entry.ENTERED
    entrant.save()
    if event.waits_until:
        event.due_at = now
        start_round_or_wait(event, now)


@transaction.atomic
def leave_event(code: str, user: User) -> Event:
    """Withdraw. Your points stay, and you may finish a game that you are in."""
    event = lock_event(code)
    withdraw(event.people.filter(user=user, entry__in=JOINED))
    return save_event(event)


@transaction.atomic
def remove_entrant(code: str, user: User, player: str, keep_out: bool = False) -> Event:
    """Withdraw someone. For the owner. `keep_out` also works on anyone who has only chatted."""
    event = lock_own_event(code, user)
    unwanted = _find_user(event, player)
    if unwanted is None:
        raise NotFound(_("That player has neither an entry nor a word in this event."))
    if not keep_out:
        return leave_event(code, unwanted)
    if unwanted == user:
        raise NotAllowed(_("You cannot keep yourself out of your own event."))
    entrant = _entrant_for(event, unwanted)
    entrant.entry = Entry.KEPT_OUT
    entrant.save()
    reload_round(event)
    return save_event(event)


@transaction.atomic
def let_in(code: str, user: User, player: str) -> Event:
    """Enter someone who waits, or stop keeping someone out. For the owner."""
    event = lock_own_event(code, user)
    if wanted := _find_user(event, player):
        event.people.filter(user=wanted, entry=Entry.KEPT_OUT).update(entry=Entry.WITHDRAWN)
        for entrant in event.people.filter(user=wanted, entry=Entry.WAITING):
            require_not_over(event)
            _require_room(event, wanted)
            _enter(event, entrant, steady.now())
    else:
        withdraw(event.people.filter(user=None, player=player, entry=Entry.KEPT_OUT))
    reload_round(event)
    return save_event(event)


@transaction.atomic
def start_next_round(code: str, user: User) -> Event:
    """Start the next round now. For the owner."""
    event, now = lock_own_event(code, user), steady.now()
    require_not_over(event)
    if is_in_a_round(event):
        raise RaceStarted(_("Round %(number)d is under way."), number=event.round)
    maintenance.require_off()
    limits.NEW_RACES.spend(user.pk)
    event.due_at, event.waits_until = now, None
    start_round_or_wait(event, now)
    return save_event(event)


@transaction.atomic
def cancel_event(code: str, user: User | None) -> Event:
    """End it, after a round that is under way. For the owner."""
    # `user` is None when a moderator cancels it.
    event = lock_own_event(code, user) if user else lock_event(code)
    if event.status != EventStatus.CANCELLED:
        require_not_over(event)
        cancel(event, by=user)
    return save_event(event)


def withdraw(entrants: QuerySet[Entrant]) -> None:
    """Delete these entrants, or mark them withdrawn if they have scores. Lock the event first."""
    entrants.filter(scores=None).delete()
    entrants.update(entry=Entry.WITHDRAWN)


def lock_own_event(code: str, user: User) -> Event:
    event = lock_event(code)
    require_owner(event, user)
    return event


def require_owner(event: Event, user: User) -> None:
    if event.owner_id != user.pk:
        raise NotHost(_("Only the event's organiser can do that."))


def require_not_over(event: Event) -> None:
    if event.status == EventStatus.CANCELLED:
        raise NotAllowed(_("This event was cancelled."))
    if event.is_over:
        raise NotAllowed(_("This event is over."))


def require_may_play(event: Event, user: User) -> None:
    require_may_sit(Race(**event.round_settings), user)


def _entrant_for(event: Event, user: User) -> Entrant:
    if entrant := event.people.filter(user=user).first():
        return entrant
    if event.people.count() >= MOST_PEOPLE:
        raise RaceFull(_("So many people have joined this event that it takes no more."))
    return Entrant(event=event, **Entrant.fields_for(user))


def _find_user(event: Event, player: str) -> User | None:
    """An entrant or chat author, by their current player key or the one stored on a message."""
    messages = messages_in(event)
    known = Q(pk__in=event.people.values("user")) | Q(pk__in=messages.values("user"))
    by_key = User.objects.filter(known, username_key=username_key(player))
    by_message = User.objects.filter(pk__in=messages.filter(player=player).values("user"))
    return by_key.first() or by_message.first()
