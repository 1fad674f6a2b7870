"""Taking a race's deal, rules and ghosts from a finished one."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from accounts.models import User
from emperor_site.common.refusals import Invalid, NoSuchRace, NotFinished, Sealed
from games.engine import Move, Undo
from games.engine.moves import FOUNDATION, FOUNDATIONS, UNDO
from games.models import GameStatus, Race, Script, Seat, SeatKind
from games.races.reading import current_race, logs_of
from games.races.state import RaceState

MOST_GHOSTS = 64
MOST_MOVES = 30_000  # of all ghosts, which may have to be played out in one transaction


def source_of(code: str, user: User) -> RaceState:
    try:
        source = current_race(code)
    except NoSuchRace as refusal:
        raise Invalid.of_fields({"ghosts": [refusal.message]}) from None
    if not source.race.is_finished:
        raise NotFinished("Only a finished race has ghosts.")
    if source.is_sealed_to(user.pk):
        raise Sealed
    return source


def inherit(source: Race, settings: dict[str, Any]) -> dict[str, Any]:
    """The settings of a race against the ghosts of `source`, given those that were asked for."""
    fixed = {"variant": source.variant, "worry_back": source.worry_back}
    if others := [name for name, value in fixed.items() if settings.get(name, value) != value]:
        raise Invalid.of_fields({name: ["Must be that of the ghosts' race."] for name in others})
    usual: dict[str, Any] = {} if source.undo == Undo.FREE else {"undo": source.undo}
    # A ghost of the daily deal is as secret as the deal.
    return {**usual, **settings, **fixed, "ghosts": source, "daily": source.daily}


def seat_ghosts(race: Race, source: RaceState) -> None:
    logs = logs_of(source.race)
    games = {seat.game: seat for seat in reversed(source.seats) if seat.game}
    standing = [game for game in games if game.status != GameStatus.VOIDED]
    standing.sort(key=lambda game: (-game.best, game.best_ms, game.pk))
    fitting = bisect(list(accumulate(game.seq for game in standing)), MOST_MOVES)
    for number, game in enumerate(standing[: min(fitting, MOST_GHOSTS)], start=1):
        seat = Seat.objects.create(
            race=race,
            player=f"ghost~{number}",
            name=games[game].name,
            kind=SeatKind.GHOST,
            ready=True,
        )
        moves = [(ms, text) for ms, text, _ in logs[game.pk]]
        timed_out = game.status == GameStatus.TIMED_OUT
        Script.objects.create(
            seat=seat,
            moves=moves if race.undo in (source.race.undo, Undo.FREE) else _without_undo(moves),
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
