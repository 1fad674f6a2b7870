"""What happens to someone's events when their account changes."""

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Entrant, Entry, Event
from games.models.event import JOINED

from .actions import MOST_ENTRANTS, withdraw
from .lifecycle import cancel
from .locking import lock_events, save_event, save_events


def transfer_to_member(guest: User, member: User) -> None:
    """Scores follow their seats, so the guest keeps those of a round that both have played."""
    events = list(lock_events(Q(people__user=guest)))
    entries = guest.entrants.filter(event__in=events)
    shared = Q(event__owner=member) | Q(event__in=member.entrants.values("event"))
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
    if member.pk == event.owner_id:  # an organiser never waits, and is never kept out
        has_room = event.people.filter(entry=Entry.ENTERED).count() < MOST_ENTRANTS
        if Entry.WAITING in entries and has_room:
            entries.add(Entry.ENTERED)
        entries -= {Entry.KEPT_OUT, Entry.WAITING}
    own.entry = next((one for one in (Entry.KEPT_OUT, *JOINED) if one in entries), Entry.WITHDRAWN)
    own.there_until = max(filter(None, [own.there_until, as_guest.there_until]), default=None)
    own.save()
    as_guest.scores.filter(seat__user=member).update(entrant=own)


def announce_new_name(user: User) -> None:
    save_events(list(lock_events(Q(people__user=user))))


def note_if_program(user: User) -> None:
    announce_new_name(user)
    user.entrants.update(program=user.program)


def replace_name(user: User, old: str, new: str) -> None:
    """Call it after their races have the new name, since an event shows its rounds' chat."""
    events = list(_lock_events_naming(user))
    user.entrants.update(player=user.player, name=user.name)
    user.remarks.filter(event__in=events, name=old).update(player=user.player, name=new)
    save_events(events)


def _lock_events_naming(user: User) -> QuerySet[Event]:
    wrote_in = Q(pk__in=user.remarks.values("event"))
    wrote_in |= Q(code__in=user.remarks.values("race__round__event"))
    return lock_events(Q(owner=user) | Q(pk__in=user.entrants.values("event")) | wrote_in)


def withdraw_from_all(user: User) -> None:
    events = list(lock_events(Q(people__user=user)))
    withdraw(user.entrants.filter(event__in=events, entry__in=JOINED))
    save_events(events)


def before_deletion(user: User) -> None:
    """The user keeps their points, and stays kept out. Their events with no start are cancelled."""
    events = list(_lock_events_naming(user))
    withdraw(user.entrants.filter(event__in=events).exclude(entry=Entry.KEPT_OUT))
    own = [event for event in events if event.owner_id == user.pk]
    withdraw(Entrant.objects.filter(event__in=own, entry=Entry.WAITING))  # nobody can let them in
    for event in own:
        if event.starts_at is None and not event.is_over:
            cancel(event, by=user)
            save_event(event)
    save_events(events)
