"""Rematches: making the next race, and who gets a seat in it."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import NotAllowed, NotFinished, NotSeated, RaceFull, RaceStarted
from games.models import Absentee, Exclusion, Latecomer, Mute, Race, RaceStatus

from .approval import ask_to_join, must_ask, waiting
from .bots import seat_bot
from .changes import save_and_announce
from .formats import FORMATS, format_of
from .lobby import join_race, start_if_all_ready, take_seat
from .locking import lock_and_advance
from .participants import require_access_to_rematch, returning_players
from .seating import MEMBERS_ONLY, give_seat, require_admitted, require_may_sit, require_open_to
from .settings import create_race

MAX_QUEUE = 64


def join_or_queue(race: Race, user: User, *, wants_rematch: bool) -> Race:
    """The Join button: a seat in the race or its rematch, or else a place in the queue."""
    if race.status == RaceStatus.CANCELLED or (wants_rematch and race.is_over):
        return rematch(race.code, user)
    try:
        return join_race(race.code, user)
    except RaceStarted:
        return set_queued(race.code, user, queued=True)


@transaction.atomic
def rematch(code: str, user: User) -> Race:
    """The next race, with you seated unless it has started. The first to ask makes and hosts it."""
    race, now = lock_and_advance(code)
    _require_rematches(race)
    require_open_to(race, user)
    if not race.is_over:
        raise NotFinished
    _require_own_if_solo(race, user)
    require_access_to_rematch(race, user.pk)
    while race.rematch and race.rematch.status == RaceStatus.CANCELLED:
        race, now = lock_and_advance(race.rematch.code)
        require_access_to_rematch(race, user.pk)
    if race.rematch:
        with suppress(RaceStarted):
            join_race(race.rematch.code, user)
        return race.rematch

    _require_own_if_solo(race, user)
    require_admitted(race, user)
    race.rematch = create_race(
        user,
        series=race.first_code,
        owner=race.owner,
        approval=race.approval,
        open_to=race.open_to,
        **settings_after(race),
    )
    _carry_over(race, race.rematch)
    _seat_those_who_are_ready(race, race.rematch, now)
    _seat_latecomers(race, race.rematch, now)
    start_if_all_ready(race.rematch, now)
    save_and_announce(race)
    return race.rematch


def settings_after(race: Race) -> dict[str, Any]:
    """A chosen seed turned `winnable` off. It comes back on in the formats that have it."""
    key = format_of(race)
    if not race.seed_chosen or key == "book":
        return race.settings
    grade = FORMATS[key].settings["grade"] if key else None
    return race.settings | {"winnable": True, "grade": grade}


def _require_rematches(race: Race) -> None:
    if race.round:
        raise NotAllowed(_("This is a round of an event. Join the event to play the next one."))


def _require_own_if_solo(race: Race, user: User) -> None:
    """A solo game's link leads on to its rematch, so a stranger must not be able to make one."""
    if race.has_one_seat and user.pk != race.host_id and user.pk not in returning_players(race):
        raise NotSeated(
            _("This is someone else's game for one. Start your own from the front page.")
        )


def _carry_over(race: Race, following: Race) -> None:
    for bot in race.seating.bots()[: race.seats - 1]:
        seat_bot(following, bot.level)
    for muted in User.objects.filter(mutes__race=race):
        following.mutes.create(**Mute.fields_for(muted))
    expected = User.objects.filter(is_active=True).exclude(pk=following.host_id or 0)
    expected = expected.exclude(exclusions__race=race)
    players = list(expected.filter(seats__race=race).order_by("seats"))
    if not race.is_finished:
        players += expected.filter(absentees__race=race).order_by("absentees")
    for player in players:
        following.awaited.create(**Absentee.fields_for(player))
    for one in race.kept_out.select_related("user"):  # also those whose accounts are deleted
        current = Exclusion.fields_for(one.user) if one.user else {}
        following.kept_out.create(**{"player": one.player, "name": one.name} | current)
    waiting(race).update(race=following)


def _seat_those_who_are_ready(race: Race, following: Race, now: datetime) -> None:
    """The players who asked for the next race while they waited for this one to end."""
    ready = User.objects.filter(latecomers__race=race, seats__race=race, is_active=True)
    for player in ready.exclude(pk=following.host_id or 0).order_by("latecomers"):
        with suppress(NotAllowed, RaceFull):
            take_seat(following, player, now)
    following.seating.filter(user__in=ready).update(ready=True)
    following.save(update_fields=["host"])  # one of them takes over from a newcomer


def _seat_latecomers(race: Race, following: Race, now: datetime) -> None:
    """They get only the seats that are not kept for the last race's players."""
    spare = following.seats - following.seating.count() - following.awaited.count()
    queued = User.objects.filter(latecomers__race=race, is_active=True)
    unseated = queued.exclude(pk=following.host_id or 0).exclude(seats__race=race)
    for latecomer in unseated.order_by("latecomers")[: max(spare, 0)]:
        with suppress(NotAllowed):
            give_seat(following, latecomer, now)
    race.queue.all().delete()


@transaction.atomic
def set_queued(code: str, user: User, queued: bool) -> Race:
    """Say whether you want a seat in the rematch. After a game of your own, you are also ready."""
    race, _now = lock_and_advance(code)
    if queued:
        _require_rematches(race)
        require_open_to(race, user)
        require_access_to_rematch(race, user.pk)
        if must_ask(race, user) and not race.rematch_id:
            require_may_sit(race, user)
            return ask_to_join(race, user)
        require_admitted(race, user)
    place = race.queue.filter(user=user)
    if place.exists() == queued:
        return race
    if not queued:
        place.delete()
    elif race.status == RaceStatus.LOBBY or race.rematch_id:
        raise NotAllowed(_("There is no need to wait: join the race, or its rematch."))
    elif race.seating.unfinished().filter(user=user).exists():
        raise NotAllowed(_("You have a seat in this race. Ask again when your game is over."))
    elif race.rated and user.is_guest:
        raise NotAllowed(MEMBERS_ONLY)
    elif race.queue.count() >= MAX_QUEUE:
        raise RaceFull(_("Too many are waiting for the next race."))
    else:
        race.queue.create(**Latecomer.fields_for(user))
    return save_and_announce(race)
