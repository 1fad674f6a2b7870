"""What an organiser does at the desk."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import username_key
from emperor_site.common import limits, steady
from emperor_site.common.refusals import (
    NotAllowed,
    NotFound,
    NotHost,
    OutOfStep,
    RaceFull,
    RaceStarted,
)
from games.models import Entrant, Entry, Event, EventStatus, Notice, NoticeKind, Remark
from games.models.event import JOINED
from games.races import maintenance
from games.races.chat import allowed_text
from games.races.heats import call_time

from .actions import (
    entrant_for,
    leave_event,
    may_play,
    places_left,
    require_may_play,
    require_not_over,
    require_room,
    start_if_waiting,
    withdraw,
)
from .admission import messages_in, organisers_of
from .chat import reload_round, save_chat
from .lifecycle import cancel, current_event, is_in_a_round, pause_of, start_round_or_wait
from .locking import find_event, lock_event, save_event
from .teams import put_in_team, team_called


@transaction.atomic
def remove_entrant(
    code: str, user: User, player: str, keep_out: bool = False, if_waiting: bool = False
) -> Event:
    """Withdraw someone. For organisers. `keep_out` also works on anyone who has only chatted."""
    event = lock_own_event(code, user)
    if if_waiting:
        _require_waiting(event, player)
    unwanted = _find_user(event, player)
    if unwanted is None:
        raise NotFound(_("That player has neither an entry nor a word in this event."))
    if not keep_out:
        return leave_event(code, unwanted)
    if unwanted == user:
        raise NotAllowed(_("You cannot keep yourself out of your own event."))
    if unwanted.pk in organisers_of(event):
        raise NotAllowed(_("An organiser cannot be kept out."))
    entrant = entrant_for(event, unwanted)
    entrant.entry = Entry.KEPT_OUT
    entrant.save()
    reload_round(event)
    return save_event(event)


@transaction.atomic
def let_in(code: str, user: User, player: str, if_waiting: bool = False) -> Event:
    """Enter someone who waits, or stop keeping someone out. For organisers."""
    event = lock_own_event(code, user)
    if if_waiting:
        _require_waiting(event, player)
    if wanted := _find_user(event, player):
        event.people.filter(user=wanted, entry=Entry.KEPT_OUT).update(entry=Entry.WITHDRAWN)
        if (waiting := event.people.filter(user=wanted, entry=Entry.WAITING)).exists():
            require_not_over(event)
            require_may_play(event, wanted)
            require_room(event)
            waiting.update(entry=Entry.ENTERED)
            start_if_waiting(event, steady.now())
    else:
        withdraw(event.people.filter(user=None, player=player, entry=Entry.KEPT_OUT))
    _open_round_chat(event)
    return save_event(event)


@transaction.atomic
def let_all_in(code: str, user: User) -> Event:
    """Enter all who wait and may play, in the order that they came. For organisers."""
    event = lock_own_event(code, user)
    require_not_over(event)
    if not places_left(event):
        raise RaceFull(_("This event is full."))
    enter_waiting(event, event.people.all())
    _open_round_chat(event)
    return save_event(event)


def enter_waiting(event: Event, among: QuerySet[Entrant]) -> None:
    """Those who may play, in the order that they came, until it is full. Lock the event first."""
    waiting = among.filter(entry=Entry.WAITING).select_related("user")
    able = [one.pk for one in waiting if one.user and may_play(event, one.user)]
    if event.people.filter(pk__in=able[: places_left(event)]).update(entry=Entry.ENTERED):
        start_if_waiting(event, steady.now())


@transaction.atomic
def move_to_team(code: str, user: User, player: str, team: str | None) -> Event:
    """Put someone in a team, or with null in none, with this evening's points. For organisers."""
    event = lock_own_event(code, user)
    require_not_over(event)
    people = event.people.filter(entry__in=JOINED)
    if (entrant := people.filter(user__username_key=username_key(player)).first()) is None:
        raise NotFound(_("That player is not in this event."))
    put_in_team(event, entrant, team_called(event, team))
    return save_event(event)


@transaction.atomic
def start_next_round(code: str, user: User, number: int | None = None) -> Event:
    """Start the next round now, even if it is held. For organisers."""
    event, now = lock_own_event(code, user), steady.now()
    require_not_over(event)
    if is_in_a_round(event):
        raise RaceStarted(_("Round %(number)d is under way."), number=event.round)
    _require_next_round(event, number)
    maintenance.require_off()
    limits.NEW_RACES.spend(user.pk)
    event.due_at, event.waits_until, event.held = now, None, False
    start_round_or_wait(event, now)
    return save_event(event)


@transaction.atomic
def hold_next_round(code: str, user: User, held: bool = True, number: int | None = None) -> Event:
    """Keep the next round from starting by itself, or take that back. For organisers.

    A round that is let go after its time begins after a whole pause.
    """
    event, now = lock_own_event(code, user), steady.now()
    require_not_over(event)
    _require_next_round(event, number)
    is_overdue = event.due_at is not None and event.due_at <= now
    if held and event.waits_until:
        event.due_at, event.waits_until = now, None
    elif event.held and not held and is_overdue:
        if event.is_running and event.pause is None:
            raise NotAllowed(_("This event's rounds start only when an organiser says."))
        event.due_at = now + pause_of(event)
    event.held = held
    return save_event(event)


def end_round(code: str, user: User, number: int | None = None) -> Event:
    """End the running round as it stands. One in its countdown is cancelled. For organisers."""
    event = find_event(code)  # with no lock, as its races must be locked first
    require_organiser(event, user)
    if event.open_round is None:
        raise NotAllowed(_("No round is under way."))
    if number not in (None, event.round):
        raise OutOfStep(_("It is round %(number)d that is under way."), number=event.round)
    call_time(event.open_round)
    return current_event(code)


@transaction.atomic
def tell_everyone(code: str, user: User, text: str | None) -> Event:
    """Show a message on every screen until the next one, or with null none. For organisers."""
    event = lock_own_event(code, user)
    event.pinned = None
    if text is not None:
        said = {"text": allowed_text(user, text), "aside": False, **Remark.fields_for(user)}
        event.pinned = event.chat.create(**said)
        save_chat(event)
    return save_event(event)


@transaction.atomic
def cancel_event(code: str, user: User | None) -> Event:
    """End it, after a round that is under way. For the owner."""
    event = lock_event(code)
    if user:  # and not a moderator
        require_owner(event, user)
    if event.status != EventStatus.CANCELLED:
        require_not_over(event)
        cancel(event, by=user)
    return save_event(event)


@transaction.atomic
def step_down(code: str, user: User) -> Event:
    """Take yourself off `organisers`. If you are entered, you stay so. Not for the owner."""
    event = lock_own_event(code, user)
    if event.owner_id == user.pk:
        raise NotAllowed(_("The owner cannot step down, but can cancel the event."))
    event.organisers.remove(user)
    follow_new_organisers(event)
    return save_event(event)


def follow_new_organisers(event: Event) -> None:
    """Whoever is off the list is no longer called to the desk, nor reads the chat by right."""
    calls_to_the_desk = Notice.objects.filter(event=event, kind=NoticeKind.ENTRANT_WAITING)
    calls_to_the_desk.exclude(user__in=organisers_of(event)).delete()
    reload_round(event)


def lock_own_event(code: str, user: User) -> Event:
    event = lock_event(code)
    require_organiser(event, user)
    return event


def require_organiser(event: Event, user: User) -> None:
    if user.pk not in organisers_of(event):
        raise NotHost(_("Only the event's organiser can do that."))


def require_owner(event: Event, user: User) -> None:
    require_organiser(event, user)
    if event.owner_id != user.pk:
        raise NotHost(_("Only the event's owner can do that."))


def _require_next_round(event: Event, expected: int | None) -> None:
    """The clock or another organiser may have moved the evening on since a button was drawn."""
    number = event.round + 1 if event.is_running else 1
    if expected not in (None, number):
        raise OutOfStep(_("It is round %(number)d that comes next."), number=number)


def _require_waiting(event: Event, player: str) -> None:
    waiting = event.people.filter(entry=Entry.WAITING, user__username_key=username_key(player))
    if not waiting.exists():
        raise OutOfStep(_("That player is no longer waiting."))


def _open_round_chat(event: Event) -> None:
    """To those just let in. Heats that are under way are closed to them, and reload at the end."""
    if not (event.open_round and event.open_round.is_sealed):
        reload_round(event)


def _find_user(event: Event, player: str) -> User | None:
    """An entrant or chat author, by their current player key or the one stored on a message."""
    messages = messages_in(event)
    known = Q(pk__in=event.people.values("user")) | Q(pk__in=messages.values("user"))
    by_key = User.objects.filter(known, username_key=username_key(player))
    by_message = User.objects.filter(pk__in=messages.filter(player=player).values("user"))
    return by_key.first() or by_message.first()
