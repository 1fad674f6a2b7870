"""Moving or skipping one evening of a weekly event, and putting it back."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import takewhile
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts.models import User
from emperor_site.common import limits, steady
from emperor_site.common.refusals import Invalid, NotAllowed, RaceStarted
from games.models import Event, NoticeKind

from .actions import require_not_over
from .lifecycle import notify_entrants
from .locking import save_event
from .organising import lock_own_event
from .schedule import PlannedEvening, Schedule, has_schedule, wait_for
from .settings import FURTHEST_START


@transaction.atomic
def move_evening(code: str, user: User, date: date, starts_at: datetime) -> Event:
    """Give one evening of a weekly event another start. The rest keep theirs. For organisers."""
    event, now = lock_own_event(code, user), steady.now()
    schedule, evening = _find_evening(event, date, now)
    if timezone.is_naive(starts_at):
        starts_at = starts_at.replace(tzinfo=ZoneInfo(event.timezone))
    if starts_at <= now:
        raise Invalid.of_field("starts_at", _("Must be in the future."))
    earliest, latest = schedule.room_for(evening.week)
    if not earliest <= starts_at <= latest:
        raise Invalid.of_field(
            "starts_at",
            _("Must be from %(earliest)s to %(latest)s, to keep clear of the other evenings."),
            earliest=_in_words(event, max(earliest, now)),
            latest=_in_words(event, latest),
        )
    return _change(event, user, schedule, evening._replace(starts_at=starts_at.astimezone(UTC)))


@transaction.atomic
def skip_evening(code: str, user: User, date: date) -> Event:
    """Leave out one evening of a weekly event. For organisers."""
    event = lock_own_event(code, user)
    schedule, evening = _find_evening(event, date, steady.now())
    return _change(event, user, schedule, evening._replace(starts_at=None))


@transaction.atomic
def put_evening_back(code: str, user: User, date: date) -> Event:
    """Give an evening that was moved or skipped its usual start again. For organisers."""
    event, now = lock_own_event(code, user), steady.now()
    schedule, evening = _find_evening(event, date, now)
    if evening.is_changed and evening.planned_at <= now:
        raise NotAllowed(_("That evening's usual start has passed. Move it instead."))
    return _change(event, user, schedule, evening._replace(starts_at=evening.planned_at))


def schedule_of(event: Event) -> Schedule:
    require_not_over(event)
    if not has_schedule(event):
        raise NotAllowed(_("Only a weekly event that has a start has evenings to move or skip."))
    return Schedule(event)


def changeable_evenings(schedule: Schedule, now: datetime) -> Iterator[PlannedEvening]:
    return takewhile(lambda one: one.planned_at <= now + FURTHEST_START, schedule.coming(now))


def _find_evening(event: Event, day: date, now: datetime) -> tuple[Schedule, PlannedEvening]:
    schedule = schedule_of(event)
    if event.is_running and schedule.evening(schedule.current).date == day:
        raise RaceStarted(_("This evening has begun already."))
    for evening in changeable_evenings(schedule, now):
        if evening.date == day:
            return schedule, evening
    text = _("No evening of the coming year has %(date)s as its usual day.")
    raise Invalid.of_field("date", text, date=date_format(day, pgettext("date format", "j F Y")))


def _change(event: Event, user: User, schedule: Schedule, evening: PlannedEvening) -> Event:
    if evening.starts_at == schedule.evening(evening.week).starts_at:
        return event
    limits.EVENING_CHANGES.spend(user.pk)
    first = next(schedule.coming(steady.now())).week
    schedule.changes[evening.week] = evening.starts_at
    schedule.store(since=min(first, schedule.current))
    if evening.week <= schedule.current:
        coming = next(one for one in schedule.since(first) if one.starts_at)
        if coming.starts_at != event.starts_at:
            is_still_held = event.held and coming.week == schedule.current
            wait_for(event, coming)
            event.held = is_still_held
    notify_entrants(event, _notice_of(evening), but=[user.pk])
    return save_event(event)


def _notice_of(evening: PlannedEvening) -> NoticeKind:
    if evening.starts_at is None:
        return NoticeKind.EVENING_SKIPPED
    return NoticeKind.EVENING_MOVED if evening.is_changed else NoticeKind.EVENING_PUT_BACK


def _in_words(event: Event, time: datetime) -> str:
    day = pgettext("date format", "j M")
    return date_format(time.astimezone(ZoneInfo(event.timezone)), f"{day} H:i")
