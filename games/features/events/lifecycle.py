"""An event's life: it is scheduled, runs an evening of rounds, and ends or waits for the next week.

Each step takes a locked event. `due_at` says when the next round should begin, and is None while
one is on. A round that is held stays due until an organiser starts it.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from emperor_site.common import steady
from games.features.invitations.actions import notify_of_event
from games.models import Entrant, Entry, Event, EventStatus, NoticeKind, Race, Score
from games.models.event import JOINED
from games.races import heartbeat, maintenance
from games.races.heats import arrange_round, codes_of, cut_heats, heats_for, heats_to_cut
from games.races.locking import catch_up
from games.races.pending import wait_for_pending_moves

from .final import finalists_among, is_final_next
from .locking import find_event, lock_event, lock_events, save_event
from .presence import AFTER_PAGE_SEEN, all_are_back, note_presence, socket_of
from .schedule import MISSED_EVENING, is_missed, schedule_next

WAIT_FOR_ANYBODY = timedelta(hours=1)
# A round that is more than this late waits as long again for the entrants who are not there.
WAIT_FOR_OTHERS = timedelta(seconds=10)
WAIT_AFTER_RESTART = timedelta(seconds=15)  # for pages to reconnect
LONGEST_HOLD = timedelta(hours=12)  # after which the evening lapses
MOST_LAPSES = 4  # a weekly event ends after this many evenings in a row that nobody came to


def current_event(code: str) -> Event:
    """The event, brought up to date. No lock is taken unless it or its round is overdue."""
    event, now = find_event(code), steady.now()
    if overdue := _overdue_races(event):
        for race in overdue:
            catch_up(race)
    elif is_due(event, now):
        advance(event.code)
    else:
        return event
    return find_event(code)


def opened_event(code: str, user_id: int | None) -> Event:
    """The event, up to date. An entrant who opens it counts as there."""
    if user_id:
        note_presence({Race.tidy_code(code): {user_id}})
    return current_event(code)


def _overdue_races(event: Event) -> list[str]:
    if (played := event.open_round) is None:
        return []
    if played.cut_ms is not None and (late := heats_to_cut()):
        cut_heats(late)
    return codes_of(played.races.filter(due_at__lte=steady.now()))


def due_events() -> list[str]:
    now = steady.now()
    due = Event.objects.filter(Q(held=False) | Q(due_at__lte=now - LONGEST_HOLD), due_at__lte=now)
    codes = list(due.order_by("due_at").values_list("code", flat=True)[:20])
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
    at = event.due_at and event.due_at + (LONGEST_HOLD if event.held else timedelta())
    return at is not None and at <= now and not maintenance.holds_rounds()


def start_round_or_wait(event: Event, now: datetime) -> None:
    """The next round is due. Start it, wait for entrants, or give up the evening."""
    if not is_due(event, now):
        return
    lateness = now - (event.due_at or now)
    entrants = list(event.people.filter(entry=Entry.ENTERED).select_related("user"))
    there = [one for one in entrants if one.is_there(now)]
    since = heartbeat.resumed_at()
    if is_missed(event, now):
        assert event.starts_at
        schedule_next(event, max(now - MISSED_EVENING, event.starts_at - WAIT_FOR_OTHERS))
    elif event.held:
        lapse(event, now)
    elif since and now < since + WAIT_AFTER_RESTART and not all_are_back(entrants, since, now):
        event.due_at = since + WAIT_AFTER_RESTART
    elif not there:
        event.due_at = event.waits_until = event.waits_until or now + WAIT_FOR_ANYBODY
        if now >= event.waits_until:
            lapse(event, now)
    elif there != entrants and (event.waits_until or lateness > WAIT_FOR_OTHERS):
        event.due_at = now + min(WAIT_FOR_OTHERS, pause_of(event) or WAIT_FOR_OTHERS)
        event.waits_until = None
    elif not is_final_next(event):
        start_round(event, there, now)
    elif finalists := finalists_among(there, event):
        start_round(event, finalists, now)
    else:
        end_evening(event, now)


def start_round(event: Event, entrants: list[Entrant], now: datetime) -> None:
    is_final = is_final_next(event)
    if not event.is_running:
        seated = [entrant.user_id for entrant in entrants]
        if event.starts_at is None:
            notify_entrants(event, NoticeKind.EVENT_STARTED, but=seated)
        elif now < event.starts_at:
            notify_entrants(event, NoticeKind.EVENT_STARTED_EARLY, but=seated)
        event.status, event.evening, event.round = EventStatus.RUNNING, event.evening + 1, 0
        event.starts_at, event.first_at = event.starts_at or now, event.first_at or now
    event.round, event.lapses = event.round + 1, 0
    event.due_at = event.waits_until = None
    event.points_version += 1
    by_user = {entrant.user: entrant for entrant in entrants if entrant.user}
    played = event.played.create(
        evening=event.evening,
        number=event.round,
        heats=heats_for(len(by_user)),
        team_counts=event.team_counts,
        is_final=is_final,
    )
    players = {user: socket_of(entrant, now) for user, entrant in by_user.items()}
    seats = arrange_round(played, players, now, **event.round_settings)
    event.race = seats[0].race
    seat_of = {seat.user_id: seat for seat in seats}
    Score.objects.bulk_create(
        Score(seat=seat_of[user.pk], round=played, entrant=entrant, team=entrant.team)
        for user, entrant in by_user.items()
    )


def after_round(event: Event, now: datetime) -> None:
    """Called when the latest round has finished or was cancelled."""
    if not event.is_running:
        return
    if has_a_next_round(event):
        event.due_at = now + pause_of(event)
        event.held |= event.pause is None
    else:
        end_evening(event, now)


def has_a_next_round(event: Event) -> bool:
    """In the evening that is running."""
    has_had_its_final = event.latest_round is not None and event.latest_round.is_final
    return not has_had_its_final and (event.round < event.rounds or is_final_next(event))


def pause_of(event: Event) -> timedelta:
    return timedelta(seconds=event.pause or 0)


def lapse(event: Event, now: datetime) -> None:
    """Nobody came. If the owner had only tried to begin early, the evening is still to come."""
    if not event.is_running and (event.starts_at is None or event.starts_at > now):
        event.due_at, event.waits_until, event.held = event.starts_at, None, False
        return
    event.lapses += not event.is_running
    end_evening(event, now)


def end_evening(event: Event, now: datetime) -> None:
    """Schedule next week's evening, or finish the event. One that began early is not repeated."""
    event.pinned = None
    if event.is_weekly and event.lapses < MOST_LAPSES:
        schedule_next(event, max(now, event.starts_at or now))
    else:
        close_event(event, EventStatus.FINISHED)


def close_event(event: Event, status: EventStatus) -> None:
    """A running round is played out and counts, so that cancelling takes no result away."""
    event.status, event.due_at, event.waits_until, event.held = status, None, None, False


def cancel(event: Event, by: User | None) -> None:
    notify_entrants(event, NoticeKind.EVENT_CANCELLED, but=[by.pk] if by else [])
    close_event(event, EventStatus.CANCELLED)


def notify_entrants(event: Event, kind: NoticeKind, but: Collection[int | None]) -> None:
    """Put a notice in their inboxes, as they may not open the event until its planned start."""
    users = event.people.filter(entry__in=JOINED).values_list("user", flat=True)
    notify_of_event(event, kind, [user for user in users if user not in but])


def is_in_a_round(event: Event) -> bool:
    return event.is_running and event.due_at is None
