"""What a quick race's readers are told of the ladder: whom they face, and what came of it."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef

from accounts.models import User
from emperor_site.common.json_data import Json
from games.models import LadderChange, RaceStatus, Seat, SeatKind
from games.races.bots import BOT_PROFILES, bot_seat
from games.races.emblems import emblem_without_account
from games.races.formats import GENTLE
from games.races.state import Summary

from .field import bots_for, has_moved_up
from .queries import next_bot, skills_of
from .rating import Skill


def stakes_of(summary: Summary) -> Json:
    race = summary.race
    levels = [seat.level for seat in summary.seats if seat.kind == SeatKind.BOT]
    if race.is_over:
        changes = LadderChange.objects.filter(seat__race=race).select_related("seat")
        people = [_person(one.seat, one.after, before=one.before) for one in changes.order_by("pk")]
    else:
        seats = {seat.user_id: seat for seat in summary.seats if seat.user_id}
        skills = skills_of(seats)
        moving_up = set() if race.status == RaceStatus.RUNNING else _moving_up(skills)
        people = [
            _person(seats[user_id], skill.rating, moved_up=user_id in moving_up)
            for user_id, skill in skills.items()
        ]
        if race.status == RaceStatus.LOBBY:
            levels = bots_for(skills.values())
    return {"people": people, "bots": list(map(_bot, levels))}


def _moving_up(skills: Mapping[int, Skill]) -> set[int]:
    """Those who have earned their first long sprint, and not yet played it."""
    if earned := {user_id for user_id, skill in skills.items() if has_moved_up(skill)}:
        played = Seat.objects.filter(user=OuterRef("pk"), ladder_change__isnull=False)
        long_ones = played.exclude(race__target=GENTLE["target"])
        new = User.objects.filter(~Exists(long_ones), pk__in=earned)
        return set(new.values_list("pk", flat=True))
    return set()


def _person(seat: Seat, rating: int, *, before: int | None = None, moved_up: bool = False) -> Json:
    above = next_bot(rating)
    return {
        "player": seat.player,
        "rating": rating,
        "before": before,
        "moved_up": moved_up,
        "next_bot": above and _bot(above.level),
    }


def _bot(level: str) -> Json:
    """A field never has two bots of one level, so the key is that of its seat."""
    seat = bot_seat(level)
    return {**seat, **emblem_without_account(seat["player"]), "rating": BOT_PROFILES[level].rating}
