"""A row of the standings. Each field is named here once, with its shape and its value."""

from functools import cache
from typing import Any

from rest_framework import serializers as s

from emperor_site.common.json_data import Json
from games.engine import places
from games.models import Game, GameStatus, RaceStatus, SeatKind
from games.models.game import counts_as_dealt
from games.races.hooks import Field, feature_hooks
from games.races.namesakes import named
from games.races.state import Summary

WAITING = "waiting"


def _of_tally(name: str, shape: "s.Field[Any, Any, Any, Any]") -> dict[str, Field]:
    return {name: Field(shape, lambda seat, tally: getattr(tally, name))}


@cache
def standing_fields() -> dict[str, Field]:
    """Besides those that name the player."""
    fields = {
        "kind": Field(s.ChoiceField(SeatKind.values), lambda seat, tally: seat.kind),
        "ready": Field(s.BooleanField(), lambda seat, tally: seat.ready),
        **_of_tally("status", s.ChoiceField([WAITING, *GameStatus.values])),
        "place": Field(s.IntegerField(allow_null=True), lambda seat, tally: None),  # set below
        **_of_tally("seq", s.IntegerField()),
        "score": Field(s.IntegerField(), lambda seat, tally: sum(tally.foundations)),
        **_of_tally("best", s.IntegerField()),
        **_of_tally("best_ms", s.IntegerField()),
        **_of_tally(
            "foundations",
            s.ListField(child=s.IntegerField(), help_text="The heights of `f1` to `f8`."),
        ),
        **_of_tally("stock", s.IntegerField(help_text="Cards left to draw.")),
        **_of_tally("hidden", s.IntegerField(help_text="Cards that lie face down in the columns.")),
        "restarts": Field(
            s.IntegerField(help_text="How often the player has started over."),
            lambda seat, tally: 0,
        ),  # no move starts a game over
        "hinted": Field(s.BooleanField(), lambda seat, tally: bool(seat.game and seat.game.hinted)),
    }
    for feature in feature_hooks():
        fields |= feature.standing_fields
    return fields


def standings(summary: Summary) -> list[Json]:
    """A row for each seat, by place. Before the start, in the order that they were taken."""
    rows: list[Json] = []
    fields = standing_fields().items()
    for seat in summary.seats:
        tally = summary.tally(seat) or Game(status=WAITING, **counts_as_dealt(summary.race))
        values = {name: field.value(seat, tally) for name, field in fields}
        rows.append(named(seat, summary.marks) | values)
    if summary.race.status not in (RaceStatus.RUNNING, RaceStatus.FINISHED):
        return rows
    placed = [row for row in rows if row["status"] != GameStatus.VOIDED]
    for row, place in zip(placed, places((r["best"], r["best_ms"]) for r in placed), strict=True):
        row["place"] = place
    return sorted(rows, key=lambda row: row["place"] or len(rows) + 1)
