"""From one race to the next."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction

from accounts.models import User
from emperor_site.common.refusals import NotAllowed, NotFinished, NotSeated, RaceFull, RaceStarted
from games.bots.actions import seat_bot
from games.models import Absentee, Exclusion, Latecomer, Mute, Race, RaceStatus
from games.races.lobby import join_race
from games.races.locking import lock_race
from games.races.news import save
from games.races.seating import MEMBERS_ONLY, give_seat, regulars_of, require_welcome
from games.races.settings import create_race

MAX_QUEUE = 64


@transaction.atomic
def rematch(code: str, user: User) -> Race:
    """The next race, with `user` seated unless it has started. The first to ask hosts it."""
    race, now = lock_race(code)
    if not race.is_over:
        raise NotFinished
    _require_own_if_solo(race, user)
    while race.rematch and race.rematch.status == RaceStatus.CANCELLED:
        race, now = lock_race(race.rematch.code)
    if race.rematch:
        with suppress(RaceStarted):
            join_race(race.rematch.code, user)
        return race.rematch

    _require_own_if_solo(race, user)
    require_welcome(race, user)
    race.rematch = create_race(user, series=race.first_code, owner=race.owner, **race.settings)
    _carry_over(race, race.rematch)
    _seat_latecomers(race, race.rematch, now)
    save(race)
    return race.rematch


def _require_own_if_solo(race: Race, user: User) -> None:
    """Or anyone could lead a solo game's link off to a game of their own."""
    if race.seats == 1 and user.pk != race.host_id and user.pk not in regulars_of(race):
        raise NotSeated("This is someone else's game for one. Start your own from the front page.")


def _carry_over(race: Race, following: Race) -> None:
    for level in race.seating.exclude(level="").values_list("level", flat=True)[: race.seats - 1]:
        seat_bot(following, level)
    expected = User.objects.filter(is_active=True).exclude(pk=following.host_id or 0)
    expected = expected.exclude(exclusions__race=race)
    players = list(expected.filter(seats__race=race).order_by("seats"))
    if not race.is_finished:
        players += expected.filter(absentees__race=race).order_by("absentees")
    for player in players:
        following.awaited.create(**Absentee.fields_for(player))
    for muted in User.objects.filter(mutes__race=race):
        following.mutes.create(**Mute.fields_for(muted))
    for unwelcome in User.objects.filter(exclusions__race=race):
        following.kept_out.create(**Exclusion.fields_for(unwelcome))


def _seat_latecomers(race: Race, following: Race, now: datetime) -> None:
    """Those who are awaited come first, so their seats are kept for them."""
    spare = following.seats - following.seating.count() - following.awaited.count()
    waiting = User.objects.filter(latecomers__race=race, is_active=True)
    unseated = waiting.exclude(pk=following.host_id or 0).order_by("latecomers")
    for latecomer in unseated[: max(spare, 0)]:
        with suppress(NotAllowed):
            give_seat(following, latecomer, now)
    race.queue.all().delete()


@transaction.atomic
def set_queued(code: str, user: User, queued: bool) -> Race:
    """Ask for a seat in the rematch of a race that one came too late for, or take that back."""
    race, _ = lock_race(code)
    if queued:
        require_welcome(race, user)
    place = race.queue.filter(user=user)
    if place.exists() == queued:
        return race
    if not queued:
        place.delete()
    elif race.status == RaceStatus.LOBBY or race.rematch_id:
        raise NotAllowed("There is no need to wait: join the race, or its rematch.")
    elif race.seating.filter(user=user).exists():
        raise NotAllowed("You have a seat in this race. Ask for a rematch when it is over.")
    elif race.rated and user.is_guest:
        raise NotAllowed(MEMBERS_ONLY)
    elif race.queue.count() >= MAX_QUEUE:
        raise RaceFull("Too many are waiting for the next race.")
    else:
        race.queue.create(**Latecomer.fields_for(user))
    return save(race)
