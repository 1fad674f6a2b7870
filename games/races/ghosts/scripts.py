"""Which games of a finished race become ghosts, and the moves that those will make."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from threading import Lock

from cachetools import LRUCache, cached

from games.engine import Move, Undo, places
from games.engine.moves import FOUNDATION, FOUNDATIONS, RESTART, UNDO
from games.models import Game, GameStatus, Race
from games.races.reading import logs_of

MOST_GHOSTS = 64
MOST_MOVES = 30_000  # of all ghosts, whose scripts are stored in one transaction


def usual_undo(source: Race) -> str:
    """For a race against its ghosts."""
    return Undo.SAFE.value if source.undo == Undo.FREE else source.undo


def ghost_games(source: Race) -> list[Game]:
    """The best first."""
    results = list(source.games.exclude(status=GameStatus.VOIDED).exclude(seats=None))
    place_of = dict(
        zip(results, places((game.best, game.best_ms) for game in results), strict=True)
    )
    results.sort(key=lambda game: (place_of[game], game.pk))
    fitting = bisect(list(accumulate(game.seq for game in results)), MOST_MOVES)
    return results[: min(fitting, MOST_GHOSTS)]


@cached(LRUCache(2), lambda source, undo: (source.code, source.version, undo), Lock())
def scripts_of(source: Race, undo: str) -> dict[Game, list[tuple[int, str]]]:
    """The best first. They are kept, so that they can be read before a transaction needs them."""
    logs, scripts = logs_of(source), {}
    for game in ghost_games(source):
        moves = [(ms, text) for ms, text, _ in logs[game.pk]]
        scripts[game] = moves if undo in (source.undo, Undo.FREE) else _without_undo(moves)
    return scripts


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
        gain = (move.target == FOUNDATION) - (move.source in FOUNDATIONS)
        scores.append(0 if move is RESTART else scores[-1] + gain)
        if scores[-1] > best:
            best, moves_to_best, undone_best = scores[-1], len(standing), []
    return undone_best or standing
