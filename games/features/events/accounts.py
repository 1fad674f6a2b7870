"""What happens to someone's events when their account changes."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from accounts.models import User
from emperor_site.common import steady
from games.models import Entrant, Entry, Event
from games.models.event import JOINED, OVER

from .actions import places_left, withdraw
from .admission import organisers_of
from .chat import reload_round
from .lifecycle import cancel, pause_of
from .locking import lock_events, save_event, save_events
from .queries import organised_by
from .teams import scores_this_evening

_MAY_BE_ON_SCREEN = 10  # of someone's events


def transfer_to_member(guest: User, member: User) -> None:
    """Scores follow their seats, so the guest keeps those of a round that both have played."""
    events = list(lock_events(Q(people__user=guest)))
    entries = guest.entrants.filter(event__in=events)
    organised = Event.objects.filter(organised_by(member))
    shared = Q(event__in=organised) | Q(event__in=member.entrants.values("event"))
    entries.exclude(shared).update(**Entrant.fields_for(member))
    for as_guest in entries.select_related("event"):
        _merge(as_guest.event, as_guest, member)
    withdraw(entries)
    save_events(events)


def _merge(event: Event, as_guest: Entrant, member: User) -> None:
    own, _ = event.people.get_or_create(
        user=member, defaults={**Entrant.fields_for(member), "entry": Entry.WITHDRAWN}
    )
    entries = {as_guest.entry, own.entry}
    if member.pk in organisers_of(event):  # an organiser never waits, and is never kept out
        if Entry.WAITING in entries and places_left(event):
            entries.add(Entry.ENTERED)
        entries -= {Entry.KEPT_OUT, Entry.WAITING}
    own.entry = next((one for one in (Entry.KEPT_OUT, *JOINED) if one in entries), Entry.WITHDRAWN)
    own.there_until = max(filter(None, [own.there_until, as_guest.there_until]), default=None)
    if as_guest.team and not (own.team and scores_this_evening(event, own).exists()):
        own.team = as_guest.team
    own.save()
    as_guest.scores.filter(seat__user=member).update(entrant=own)


def announce_changed_account(user: User) -> None:
    """To the events that they have joined: a new name, or a switch to or from a program."""
    save_events(list(lock_events(Q(people__user=user))))


def latest_events_naming(user: User) -> list[int]:
    """The ids of those that may be on a screen."""
    latest = _events_naming(user).alias(over=Q(status__in=OVER)).order_by("over", "-pk")
    return list(latest.values_list("pk", flat=True)[:_MAY_BE_ON_SCREEN])


def announce_new_emblem(event_ids: Iterable[int]) -> None:
    """No points change, so the tables stay cached."""
    for event in lock_events(Q(pk__in=event_ids)):
        save_event(event)


def note_if_program(user: User) -> None:
    announce_changed_account(user)
    user.entrants.update(program=user.program)


def replace_name(user: User, old: str, new: str) -> None:
    """Call it after their races have the new name, since an event shows its rounds' chat."""
    events = list(_lock_events_naming(user))
    user.entrants.update(player=user.player, name=user.name)
    user.remarks.filter(event__in=events, name=old).update(player=user.player, name=new)
    save_events(events)
    _reload_heats(events)


def _reload_heats(events: Iterable[Event]) -> None:
    """Every heat shows the chat from before its round, also those in which its authors are not."""
    for event in events:
        if event.is_running and event.race and event.race.is_heat:
            reload_round(event)


def _lock_events_naming(user: User) -> QuerySet[Event]:
    return lock_events(Q(pk__in=_events_naming(user)))


def _events_naming(user: User) -> QuerySet[Event]:
    wrote_in = Q(pk__in=user.remarks.values("event"))
    wrote_in |= Q(code__in=user.remarks.values("race__round__event"))
    entered = Q(pk__in=user.entrants.values("event"))
    return Event.objects.filter(organised_by(user) | entered | wrote_in)


def withdraw_from_all(user: User) -> None:
    events = list(lock_events(Q(people__user=user)))
    withdraw(user.entrants.filter(event__in=events, entry__in=JOINED))
    save_events(events)


def before_deletion(user: User) -> None:
    """The user keeps their points, and stays kept out. A co-organiser takes over each event."""
    events = list(_lock_events_naming(user))
    withdraw(user.entrants.filter(event__in=events).exclude(entry=Entry.KEPT_OUT))
    for event in events:
        if event.owner_id == user.pk:
            if heir := _heir_of(event):
                event.owner = heir
                event.organisers.remove(heir)
            else:
                _leave_unattended(event, user)
            save_event(event)
    save_events(events)
    _reload_heats(events)


def _heir_of(event: Event) -> User | None:
    """Of an event that is not over, the co-organiser who has been a member longest."""
    return None if event.is_over else event.organisers.filter(is_active=True).order_by("pk").first()


def _leave_unattended(event: Event, owner: User) -> None:
    """Nothing may wait for an organiser any more. An event with no start is cancelled."""
    event.description = ""  # it may say how to reach them, and nobody could change it
    withdraw(event.people.filter(entry=Entry.WAITING))
    if event.is_over:
        return
    event.organisers.clear()  # they are all suspended
    event.pause = event.pause or Event._meta.get_field("pause").get_default()
    if event.held and event.due_at:
        event.due_at = max(event.due_at, steady.now() + pause_of(event))
    event.held = False
    if event.starts_at is None:
        cancel(event, by=owner)
