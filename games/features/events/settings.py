"""Making an event, and changing what has not begun."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings as site
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Kind, User
from emperor_site.common import limits, steady
from emperor_site.common.refusals import Invalid, NotAllowed, RateLimited
from games.models import Entry, Event, NoticeKind, Race
from games.models.event import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH, OVER, new_short_code
from games.races.settings import settings_to_arrange

from .actions import may_play, require_not_over, withdraw
from .admission import needs_approval
from .chat import reload_round
from .lifecycle import after_round, has_a_next_round, is_in_a_round, notify_entrants, pause_of
from .locking import save_event
from .organising import enter_waiting, follow_new_organisers, lock_own_event, require_owner
from .schedule import carry_changes_over, is_same_time
from .teams import follow_new_teams, tidy_teams

RACE_SETTINGS = [name for name in Race.SETTINGS if name not in ("seats", "together")]
MOST_ORGANISERS = 20
FURTHEST_START = timedelta(days=366)


@cache
def zone_names() -> dict[str, str]:
    """IANA names by their lower case. `localtime` is only this machine's alias for one."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


@transaction.atomic
def create_event(owner: User, organisers: Sequence[str] = (), **settings: Any) -> Event:
    """`settings` are among `Event.SETTINGS`. A `starts_at` without a zone is in the event's."""
    if owner.is_guest:
        raise NotAllowed(_("Events are made by members. Sign up first."))
    event = Event(owner=owner)
    _apply(event, owner, {"name": "", **settings}, steady.now())
    if site.THROTTLE and owner.events.exclude(status__in=OVER).count() >= limits.OPEN_EVENTS:
        text = _("You have as many events as you may. Cancel one, or let it end, first.")
        raise RateLimited(text, retry_after=60)
    members = _members_called(organisers, owner)
    limits.NEW_EVENTS.spend(owner.pk)
    while Event.objects.filter(short_code=event.short_code).exists():
        event.short_code = new_short_code()
    save_event(event).organisers.set(members)
    return event


@transaction.atomic
def change_event(
    code: str, user: User, organisers: Sequence[str] | None = None, **settings: Any
) -> Event:
    """New `race_settings` take the place of all the old ones, from the next round on."""
    event, now = lock_own_event(code, user), steady.now()
    require_not_over(event)
    before = copy(event)
    _apply(event, user, settings, now)
    rounds_begun = event.played.filter(evening=event.evening, is_final=False).count()
    if event.is_running and event.rounds < rounds_begun:
        raise Invalid.of_field("rounds", _("Round %(n)d has begun already."), n=rounds_begun)
    if event.race_settings != before.race_settings:
        _check_entrants(event)
    follow_new_teams(event, before.teams)
    carry_changes_over(event, before)
    if not is_same_time(event.starts_at, before.starts_at):
        limits.EVENING_CHANGES.spend(user.pk)
        notify_entrants(event, NoticeKind.EVENT_MOVED, but=[user.pk])
    if event.is_running and not is_in_a_round(event):
        _follow_new_pause(event, before, now)
    # These come last, since letting someone in can start a round.
    if organisers is not None:
        _change_organisers(event, user, organisers)
    if event.approval != before.approval:
        if not needs_approval(event):
            enter_waiting(event, event.people.all())
        reload_round(event)
    return save_event(event)


def _follow_new_pause(event: Event, before: Event, now: datetime) -> None:
    """Between two rounds."""
    if not has_a_next_round(event):
        after_round(event, now)
    elif event.pause is None and before.pause is not None:
        event.held, event.due_at, event.waits_until = True, now, None
    elif event.pause != before.pause and event.due_at and not event.waits_until:
        if before.pause is None:
            event.held, event.due_at = False, now + pause_of(event)
        else:
            event.due_at = max(now, event.due_at + pause_of(event) - pause_of(before))


def _change_organisers(event: Event, user: User, usernames: Sequence[str]) -> None:
    """Any organiser may send the list back as it is."""
    current = list(event.organisers.all())
    if set(map(names.username_key, usernames)) == {member.username_key for member in current}:
        return
    require_owner(event, user)
    event.organisers.set(members := _members_called(usernames, user, current))
    withdraw(event.people.filter(user__in=members, entry=Entry.KEPT_OUT))
    enter_waiting(event, event.people.filter(user__in=members))
    follow_new_organisers(event)


def _members_called(
    usernames: Sequence[str], owner: User, current: Sequence[User] = ()
) -> list[User]:
    if len(usernames) > MOST_ORGANISERS:
        raise Invalid.of_field("organisers", _("At most %(most)d."), most=MOST_ORGANISERS)
    typed = {names.username_key(name): name for name in usernames}
    members = User.objects.filter(kind=Kind.MEMBER, username_key__in=typed)
    if unknown := sorted(typed.keys() - {member.username_key for member in members}):
        text = _("No member is called %(name)s.")
        raise Invalid.of_field("organisers", text, name=typed[unknown[0]][: names.MAX_LENGTH])
    # One answer for both, which does not tell the owner of a block.
    for member in members.filter(Q(is_active=False) | Q(blocks__blocked=owner)):
        if member not in current:
            text = _("%(name)s cannot be made an organiser.")
            raise Invalid.of_field("organisers", text, name=member.name)
    return [member for member in members if member != owner]


def _apply(event: Event, owner: User, settings: dict[str, Any], now: datetime) -> None:
    old_start, old_zone = event.starts_at, event.timezone
    for name, value in settings.items():
        setattr(event, name, value)
    event.name = names.tidy(event.name)
    event.description = _tidy_description(event.description)
    event.teams = tidy_teams(event.teams)
    event.timezone = zone_names().get(names.tidy(event.timezone).lower().replace(" ", "_"), "")
    _check(event)
    try:
        event.race_settings = settings_to_arrange(owner, event.race_settings)
    except Invalid as refusal:
        raise Invalid.of_fields({"race_settings": [refusal.message]}) from refusal

    if event.starts_at and timezone.is_naive(event.starts_at):
        event.starts_at = event.starts_at.replace(tzinfo=ZoneInfo(event.timezone))
    if not is_same_time(event.starts_at, old_start):
        _check_start(event, now)
        event.first_at = event.due_at = event.starts_at
        event.waits_until, event.lapses = None, 0
    elif event.timezone != old_zone:
        event.first_at = old_start


def _tidy_description(typed: str) -> str:
    lines = [names.tidy(line) for line in typed.strip().splitlines()]
    if (length := len("\n".join(lines))) > MAX_DESCRIPTION_LENGTH:
        text = _("Must be at most %(most)d characters, and this has %(length)d.")
        raise Invalid.of_field("description", text, most=MAX_DESCRIPTION_LENGTH, length=length)
    return "\n".join(line and names.tidy_text(line, "description", length) for line in lines)


def _check(event: Event) -> None:
    if len(event.name) > MAX_NAME_LENGTH or not names.is_legible(event.name):
        text = _("Must be 1 to %(most)d printable characters.")
        raise Invalid.of_field("name", text, most=MAX_NAME_LENGTH)
    if not event.timezone:
        raise Invalid.of_field("timezone", _("Must be an IANA zone, such as Europe/London."))
    try:
        event.clean_fields({field.name for field in Event._meta.fields} - set(Event.SETTINGS))
    except ValidationError as error:
        raise Invalid.of(error) from None


def _check_start(event: Event, now: datetime) -> None:
    if event.is_running:
        raise Invalid.of_field("starts_at", _("This evening has begun already."))
    if event.starts_at and not now < event.starts_at <= now + FURTHEST_START:
        raise Invalid.of_field("starts_at", _("Must be in the future, and within a year."))


def _check_entrants(event: Event) -> None:
    for user in User.objects.filter(entrants__event=event, entrants__entry=Entry.ENTERED):
        if not may_play(event, user):
            text = _("%(name)s could not play such a round. Remove them first.")
            raise Invalid.of_field("race_settings", text, name=user.name)
