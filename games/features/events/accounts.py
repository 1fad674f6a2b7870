"""What happens to someone's events when their account changes."""

from django.db.models import Q

from accounts.models import User
from games.models import Entrant, Entry, Event
from games.models.event import JOINED

from .actions import MOST_ENTRANTS, withdraw
from .lifecycle import cancel
from .locking import lock_events, save_event


def transfer_to_member(guest: User, member: User) -> None:
    """Scores follow their seats, so the guest keeps those of a round that both have played."""
    for event in lock_events(Q(people__user=guest)):
        if guest != member:
            _merge(event, event.people.get(user=guest), member)
            withdraw(event.people.filter(user=guest))
        save_event(event)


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
    for event in lock_events(Q(people__user=user)):
        save_event(event)


def withdraw_from_all(user: User) -> None:
    for event in lock_events(Q(people__user=user)):
        withdraw(event.people.filter(user=user, entry__in=JOINED))
        save_event(event)


def before_deletion(user: User) -> None:
    """The user keeps their points, and stays kept out. Their events with no start are cancelled."""
    wrote_in = Q(pk__in=user.remarks.values("event"))
    wrote_in |= Q(code__in=user.remarks.values("race__round__event"))
    for event in lock_events(Q(owner=user) | Q(pk__in=user.entrants.values("event")) | wrote_in):
        withdraw(event.people.filter(user=user).exclude(entry=Entry.KEPT_OUT))
        if event.owner_id == user.pk:
            withdraw(event.people.filter(entry=Entry.WAITING))  # nobody is left to let them in
            if event.starts_at is None and not event.is_over:
                cancel(event, by=user)
        save_event(event)
