"""What a quick race's readers are told of the ladder: whom they face, and what came of it."""

from emperor_site.common.json_data import Json
from games.models import LadderChange, Race, RaceStatus, Seat, SeatKind
from games.races.bots import BOT_PROFILES
from games.races.formats import GENTLE
from games.races.names import STORED_BOT_NAMES
from games.races.state import Summary

from .field import bots_for, has_moved_up
from .queries import changes_of, next_bot, skills_of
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
        people = [
            _person(seats[user_id], skill.rating, moved_up=_is_moving_up(race, user_id, skill))
            for user_id, skill in skills.items()
        ]
        if race.status == RaceStatus.LOBBY:
            levels = bots_for(skills.values())
    return {"people": people, "bots": list(map(_bot, levels))}


def _is_moving_up(race: Race, user_id: int, skill: Skill) -> bool:
    """Whether they are about to start their first long sprint, and have earned it."""
    if race.status == RaceStatus.RUNNING or not has_moved_up(skill):
        return False
    return not changes_of(user_id).exclude(seat__race__target=GENTLE["target"]).exists()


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
    name, rating = STORED_BOT_NAMES[level], BOT_PROFILES[level].rating
    seat = {"player": f"bot~{level}1", "name": name, "kind": SeatKind.BOT.value, "level": level}
    return seat | {"rating": rating}
