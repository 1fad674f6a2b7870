"""Taking a race's deal, rules and ghosts from a finished one."""

from bisect import bisect
from collections.abc import Sequence, Set
from itertools import accumulate
from typing import Any

from rest_framework import serializers as s

from accounts.models import User
from emperor_site.common.refusals import Invalid, NoSuchRace, NotFinished, Sealed
from games.engine import Move, Undo, places
from games.engine.moves import FOUNDATION, FOUNDATIONS, UNDO
from games.models import GameStatus, Race, Script, SeatKind
from games.races.hooks import Field, RaceHooks
from games.races.reading import current_summary, logs_of

MOST_GHOSTS = 64
MOST_MOVES = 30_000  # of all ghosts, which may have to be played out in one transaction


class Hooks(RaceHooks):
    race_fields = {
        "ghosts": Field(
            s.CharField(allow_null=True, help_text="Null until the race is finished."),
            lambda summary: summary.race.ghosts_id if summary.race.is_finished else None,
        )
    }

    def complete_settings(self, host: User, settings: dict[str, Any]) -> None:
        """`ghosts` comes as a race's code, and leaves as that race."""
        if (code := settings.get("ghosts")) is None:
            return
        source = _source_of(code, host)
        if settings["seed"] is not None:
            raise Invalid.of_fields({"seed": ["A race against ghosts has their deal."]})
        fixed = {"variant": source.variant, "worry_back": source.worry_back}
        if others := [name for name, value in fixed.items() if settings.get(name, value) != value]:
            raise Invalid.of_fields(
                {name: ["Must be that of the ghosts' race."] for name in others}
            )
        if source.undo != Undo.FREE:
            settings.setdefault("undo", source.undo)
        settings.update(fixed, ghosts=source, seed=source.dealt.seed)

    def on_created(self, race: Race) -> None:
        if race.ghosts:
            _seat_ghosts(race, race.ghosts)

    def before_change(self, race: Race, changed: Set[str]) -> None:
        if race.ghosts_id and (fixed := changed & {"variant", "worry_back", "undo", "seed"}):
            raise Invalid.of_fields(
                {name: ["The ghosts were recorded with this."] for name in fixed}
            )


def _source_of(code: str, user: User) -> Race:
    try:
        source = current_summary(code)
    except NoSuchRace as refusal:
        raise Invalid.of_fields({"ghosts": [refusal.message]}) from None
    if not source.race.is_finished:
        raise NotFinished("Only a finished race has ghosts.")
    if source.is_sealed_to(user.pk):
        raise Sealed
    return source.race


def _seat_ghosts(race: Race, source: Race) -> None:
    logs = logs_of(source)
    games = {
        seat.game: seat for seat in source.seating.select_related("game").reverse() if seat.game
    }
    results = [game for game in games if game.status != GameStatus.VOIDED]
    place_of = dict(
        zip(results, places((game.best, game.best_ms) for game in results), strict=True)
    )
    results.sort(key=lambda game: (place_of[game], game.pk))
    fitting = bisect(list(accumulate(game.seq for game in results)), MOST_MOVES)
    for number, game in enumerate(results[: min(fitting, MOST_GHOSTS)], start=1):
        seat = race.seating.create(
            player=f"ghost~{number}", name=games[game].name, kind=SeatKind.GHOST, ready=True
        )
        moves = [(ms, text) for ms, text, _ in logs[game.pk]]
        timed_out = game.status == GameStatus.TIMED_OUT
        Script.objects.create(
            seat=seat,
            moves=moves if race.undo in (source.undo, Undo.FREE) else _without_undo(moves),
            ending=GameStatus.TIMED_OUT if timed_out else GameStatus.RESIGNED,
            ending_ms=game.ended_ms or 0,
        )


def _without_undo(moves: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    """A line that is legal under any kind of undo, and reaches the game's best at the same time.

    It is the moves that stood in the end. If the best itself was undone, it stops at the best.
    """
    standing: list[tuple[int, str]] = []
    scores, best, moves_to_best = [0], 0, 0
    undone_best: list[tuple[int, str]] = []
    for ms, text in moves:
        if (move := Move.parse(text)) is UNDO:
            if len(standing) == moves_to_best and not undone_best:
                undone_best = standing.copy()
            standing.pop()
            scores.pop()
            continue
        standing.append((ms, text))
        scores.append(scores[-1] + (move.target == FOUNDATION) - (move.source in FOUNDATIONS))
        if scores[-1] > best:
            best, moves_to_best, undone_best = scores[-1], len(standing), []
    return undone_best or standing
