"""A finished race in a few words, from what anyone with its code may see."""

from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import pluralize

from emperor_site.common.json_data import Json
from games.engine.cards import CARDS
from games.engine_words import VARIANT_NAMES
from games.models import GameStatus, SeatKind
from games.races.times import race_time


class Line(NamedTuple):
    place: str
    name: str
    outcome: str
    share: float  # of the way to the finish line


class Result(NamedTuple):
    game: str
    headline: str
    lines: list[Line]


def result_of(race: Json) -> Result:
    rows = [row for row in race["standings"] if row["place"]]
    game = f"{VARIANT_NAMES[race['variant']]} solitaire"
    if race["target"] < len(CARDS):
        game += f", first to {race['target']}"
    lines = [
        Line(str(ordinal(row["place"])), _name(row), _outcome(row), row["best"] / race["target"])
        for row in rows
    ]
    return Result(game, _headline(race, [row for row in rows if row["place"] == 1]), lines)


def _headline(race: Json, first: list[Json]) -> str:
    if not first:
        return "The race is over"
    name, outcome = _name(first[0]), _outcome(first[0])
    if len(first) > 1:
        did = f"reached {outcome} together" if race["together"] else "share first place"
        return f"{len(first)} players {did}"
    return f"{name} {'won with' if len(race['standings']) > 1 else 'reached'} {outcome}"


def _name(row: Json) -> str:
    kind = f"({row['kind']})" if row["kind"] in (SeatKind.BOT, SeatKind.GHOST) else ""
    return " ".join(filter(None, [row["name"], row.get("mark"), kind]))


def _outcome(row: Json) -> str:
    cards = f"{row['best']} card{pluralize(row['best'])}"
    return f"{cards} in {race_time(row['best_ms'])}" if row["status"] == GameStatus.WON else cards
