"""What becomes of someone's events when their account changes."""

from django.db.models import F, Q

from accounts.models import User
from emperor_site.common.json_data import Json
from games.models import Entrant, Entry, Event, Score
from games.models.event import JOINED

from .actions import MOST_ENTRANTS, withdraw
from .lifecycle import cancel
from .locking import lock_events, save_event
from .queries import events_of, outline


def hand_over(guest: User, member: User) -> None:
    """Points go with their seats, so those of a round that both have played stay the guest's."""
    for event in _lock_entered(guest):
        if guest != member:
            _merge(event, event.people.get(user=guest), member)
        save_event(event)


def _merge(event: Event, guests: Entrant, member: User) -> None:
    own = event.people.filter(user=member).first()
    entries = {guests.entry, own.entry} if own else {guests.entry}
    own = own or Entrant(event=event, **Entrant.fields_for(member))
    if member.pk == event.owner_id:
        has_room = event.people.filter(entry=Entry.ENTERED).count() < MOST_ENTRANTS
        if Entry.WAITING in entries and has_room:
            entries.add(Entry.ENTERED)
        entries -= {Entry.KEPT_OUT, Entry.WAITING}
    own.entry = next((one for one in (Entry.KEPT_OUT, *JOINED) if one in entries), Entry.WITHDRAWN)
    own.there_until = max(filter(None, [own.there_until, guests.there_until]), default=None)
    own.save()
    guests.scores.filter(seat__user=member).update(entrant=own)
    withdraw(guests)


def announce_new_name(user: User) -> None:
    for event in _lock_entered(user):
        save_event(event)


def withdraw_from_all(user: User) -> None:
    for event in _lock_entered(user):
        for entrant in event.people.filter(user=user, entry__in=JOINED):
            withdraw(entrant)
        save_event(event)


def forget(user: User) -> None:
    """Their points stay, and so does a keep-out. Their events go on, if those can without them."""
    spoken_in = Q(pk__in=user.remarks.values("event")) | Q(
        code__in=user.remarks.values("race__round__event")
    )
    named_in = Q(owner=user) | Q(pk__in=user.entrants.values("event")) | spoken_in
    for event in lock_events(Event.objects.filter(named_in)):
        for entrant in event.people.filter(user=user).exclude(entry=Entry.KEPT_OUT):
            withdraw(entrant)
        if event.owner_id == user.pk:
            for entrant in event.people.filter(entry=Entry.WAITING):  # they can now simply join
                withdraw(entrant)
            if event.starts_at is None and not event.is_over:
                cancel(event, by=user)
        save_event(event)


def data_of(user: User) -> list[Json]:
    entrants = {entrant.event_id: entrant for entrant in user.entrants.all()}
    return [_data(event, user, entrants.get(event.pk)) for event in events_of(user)]


def _data(event: Event, user: User, entrant: Entrant | None) -> Json:
    data = {
        **outline(event),
        "organised_by_you": event.owner_id == user.pk,
        "entry": entrant and entrant.entry,
    }
    scores = (
        entrant.scores.filter(counts=True).order_by("round") if entrant else Score.objects.none()
    )
    columns = {
        "evening": F("round__evening"),
        "number": F("round__number"),
        "race": F("round__race__code"),
    }
    return data | {"your_rounds": list(scores.values("place", "points", "best", **columns))}


def _lock_entered(user: User) -> list[Event]:
    return lock_events(Event.objects.filter(people__user=user))
