"""An event's life: it is scheduled, runs an evening of rounds, and ends or waits for the next week.

Each step takes a locked event. `due_at` says when the next round should begin, and is None while
one is on.
"""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from emperor_site.common import steady
from games.features.invitations.actions import notify_of_event
from games.models import Entrant, Entry, Event, EventStatus, NoticeKind, Round, Score
from games.models.event import JOINED
from games.races import heartbeat, maintenance
from games.races.locking import catch_up
from games.races.pending import wait_for_pending_moves
from games.races.settings import arrange_race

from .locking import find_event, lock_event, lock_events, save_event
from .presence import AFTER_PAGE_SEEN, all_are_back, socket_of

WEEK = timedelta(weeks=1)
WAIT_FOR_ANYBODY = timedelta(hours=1)
# A round that is more than this late waits as long again for the entrants who are not there.
WAIT_FOR_OTHERS = timedelta(seconds=10)
WAIT_AFTER_RESTART = timedelta(seconds=15)  # for pages to reconnect
MISSED_EVENING = timedelta(hours=12)  # after an outage this long, a weekly evening is skipped
MOST_LAPSES = 4  # a weekly event ends after this many evenings in a row that nobody came to


def current_event(code: str) -> Event:
    """The event, brought up to date. No lock is taken unless it or its round is overdue."""
    event, now = find_event(code), steady.now()
    if event.race and event.race.is_due(now):
        catch_up(event.race.code)
    elif is_due(event, now):
        advance(event.code)
    else:
        return event
    return find_event(code)


def due_events() -> list[str]:
    due = Event.objects.filter(due_at__lte=steady.now()).order_by("due_at")
    codes = list(due.values_list("code", flat=True)[:20])
    return [] if codes and maintenance.holds_rounds() else codes


def advance(code: str) -> None:
    wait_for_pending_moves()
    with transaction.atomic():
        event, now = lock_event(code), steady.now()
        if is_due(event, now):
            start_round_or_wait(event, now)
            save_event(event)


def move_times(gap: timedelta, lost: timedelta) -> None:
    """After an outage or a jump of the clock. An evening that has not begun keeps its hour."""
    for event in lock_events(Q(status=EventStatus.RUNNING) | Q(waits_until__isnull=False)):
        event.due_at = event.due_at and event.due_at + gap
        event.waits_until = event.waits_until and event.waits_until + gap
        save_event(event)
    # Whoever was there before an outage has to come back, but a jump sends nobody away.
    there = Entrant.objects.filter(there_until__gt=steady.now() - gap)
    there.update(there_until=F("there_until") + (gap - lost))
    if gap != lost:
        following = Entrant.objects.filter(socket_seen_at__gt=steady.now() - gap - AFTER_PAGE_SEEN)
        following.update(socket_seen_at=F("socket_seen_at") + (gap - lost))


def is_due(event: Event, now: datetime) -> bool:
    return event.due_at is not None and event.due_at <= now and not maintenance.holds_rounds()


def is_missed(event: Event, now: datetime) -> bool:
    is_late = event.due_at is not None and now - event.due_at > MISSED_EVENING
    return is_late and event.is_weekly and not event.is_running


def start_round_or_wait(event: Event, now: datetime) -> None:
    """The next round is due. Start it, wait for entrants, or give up the evening."""
    if maintenance.holds_rounds():
        return
    lateness = now - (event.due_at or now)
    entrants = list(event.people.filter(entry=Entry.ENTERED).select_related("user"))
    there = [one for one in entrants if one.is_there(now)]
    since = heartbeat.resumed_at()
    if is_missed(event, now):
        assert event.starts_at
        schedule_next(event, max(now - MISSED_EVENING, event.starts_at - WAIT_FOR_OTHERS))
    elif since and now < since + WAIT_AFTER_RESTART and not all_are_back(entrants, since, now):
        event.due_at = since + WAIT_AFTER_RESTART
    elif not there:
        event.due_at = event.waits_until = event.waits_until or now + WAIT_FOR_ANYBODY
        if now >= event.waits_until:
            lapse(event, now)
    elif there != entrants and (event.waits_until or lateness > WAIT_FOR_OTHERS):
        event.due_at = now + min(WAIT_FOR_OTHERS, timedelta(seconds=event.pause))
        event.waits_until = None
    else:
        start_round(event, there, now)


def start_round(event: Event, entrants: list[Entrant], now: datetime) -> None:
    if not event.is_running:
        seated = [entrant.user_id for entrant in entrants]
        if event.starts_at is None:
            notify_entrants(event, NoticeKind.EVENT_STARTED, but=seated)
        elif now < event.starts_at:
            notify_entrants(event, NoticeKind.EVENT_STARTED_EARLY, but=seated)
        event.status, event.evening, event.round = EventStatus.RUNNING, event.evening + 1, 0
        event.starts_at, event.first_at = event.starts_at or now, event.first_at or now
    users = {entrant.user: entrant for entrant in entrants if entrant.user}
    players = {user: socket_of(entrant, now) for user, entrant in users.items()}
    event.race = race = arrange_race(players, now, **event.round_settings)
    event.round, event.lapses = event.round + 1, 0
    event.due_at = event.waits_until = None
    played = Round.objects.create(race=race, event=event, evening=event.evening, number=event.round)
    Score.objects.bulk_create(
        Score(seat=seat, round=played, entrant=entrant)
        for seat, entrant in zip(race.seating.all(), users.values(), strict=True)
    )


def after_round(event: Event, now: datetime) -> None:
    """Called when the latest round has finished or was cancelled."""
    if not event.is_running:
        return
    if event.round < event.rounds:
        event.due_at = now + timedelta(seconds=event.pause)
    else:
        end_evening(event, now)


def lapse(event: Event, now: datetime) -> None:
    """Nobody came. If the owner had only tried to begin early, the evening is still to come."""
    if not event.is_running and (event.starts_at is None or event.starts_at > now):
        event.due_at, event.waits_until = event.starts_at, None
        return
    event.lapses += not event.is_running
    end_evening(event, now)


def end_evening(event: Event, now: datetime) -> None:
    """Schedule next week's evening, or finish the event. One that began early is not repeated."""
    if event.is_weekly and event.lapses < MOST_LAPSES:
        schedule_next(event, max(now, event.starts_at or now))
    else:
        close_event(event, EventStatus.FINISHED)


def schedule_next(event: Event, after: datetime) -> None:
    assert event.first_at
    event.starts_at = event.due_at = next_start(event.first_at, event.timezone, after)
    event.status, event.waits_until = EventStatus.SCHEDULED, None


def next_start(first_at: datetime, zone: str, after: datetime) -> datetime:
    """The first time past `after` at which the zone's clocks show `first_at`'s weekday and hour.

    It counts from `first_at`, so an hour that the clocks skip moves only that one evening.
    """
    first = first_at.astimezone(ZoneInfo(zone))
    weeks = max(0, (after - first_at) // WEEK - 1)
    while (start := (first + weeks * WEEK if weeks else first).astimezone(UTC)) <= after:
        weeks += 1
    return start


def close_event(event: Event, status: EventStatus) -> None:
    """A running round is played out and counts, so that cancelling takes no result away."""
    event.status, event.due_at, event.waits_until = status, None, None


def cancel(event: Event, by: User | None) -> None:
    notify_entrants(event, NoticeKind.EVENT_CANCELLED, but=[by.pk] if by else [])
    close_event(event, EventStatus.CANCELLED)


def notify_entrants(event: Event, kind: NoticeKind, but: Collection[int | None]) -> None:
    """Put a notice in their inboxes, as they may not open the event until its planned start."""
    users = event.people.filter(entry__in=JOINED).values_list("user", flat=True)
    notify_of_event(event, kind, [user for user in users if user not in but])


def is_in_a_round(event: Event) -> bool:
    return event.is_running and event.due_at is None
