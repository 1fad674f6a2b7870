"""A game as its page shows it: checked against its log, and light enough for thousands of moves."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from django.utils.html import format_html_join

from games import engine
from games.admin.display import clock, players
from games.engine_words import explain
from games.models import Game, RaceStatus
from games.races import visibility
from games.races.state import GameState

from .deals import deal_faults, stored_cards

_GROUP = 50  # admin.css reserves the height of this many
_ROW = '<tr class="{}"><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>'
WIDTH, HEIGHT = 1000, 100
# The scale is logarithmic, since a script pauses for hundredths and a person for up to minutes.
_SHORTEST_MS, _LONGEST_MS = 10, 100_000
_WIDEST_BAR, _LOWEST_BAR = 20, 4
_TALLY_PARTS = {
    "seq": "number of moves",
    "ms": "time of the last move, in ms,",
    "best_ms": "time of the best, in ms,",
    "foundations": "state of the foundations",
    "stock": "number of cards in the stock",
    "hidden": "number of face-down cards",
    "restarts": "number of restarts",
}


LogLines = Sequence[tuple[int, int, str]]  # each move's number, time and text


@dataclass(frozen=True)
class Audit:
    log: LogLines
    plays: Sequence[engine.Playthrough]  # the deal, then after each move as far as the log replays
    faults: Sequence[str]


def audit_game(game: Game, player: str) -> Audit:
    log = list(game.moves.order_by("seq").values_list("seq", "ms", "text"))
    faults = deal_faults(game.race.dealt)
    if (cards := stored_cards(game.race.dealt)) is None:
        return Audit(log, [], faults)

    gap = next((due for due, (seq, _, _) in enumerate(log, start=1) if seq != due), None)
    moves = [(ms, text) for _, ms, text in (log[: gap - 1] if gap else log)]
    if gap or len(log) < game.seq:
        faults.append(f"Move {gap or len(log) + 1} is missing from the log.")
    else:
        record = engine.RecordedGame(player, game.status, game.best, moves)
        try:
            faults += _tally_faults(game, record.verify(game.race.rules, cards))
        except engine.BadRecord as error:
            faults.append(explain(error))
    return Audit(log, _replay(engine.Playthrough.deal(game.race.rules, cards), moves), faults)


def audited(game: Game) -> dict[str, Any]:
    """For review.html."""
    race = game.race
    if visibility.deal_is_public(race):
        audit = audit_game(game, players(game.seats.all()))
        board = visibility.board(audit.plays[0].position) if audit.plays else None
        return {
            "faults": audit.faults,
            "row_groups": row_groups(audit),
            "boards": board and {"board": board, "steps": visibility.steps(audit.plays)},
            "pauses": pause_chart(audit.log),
        }
    if race.status == RaceStatus.CANCELLED:
        return {"secret": "for good, as the race was cancelled"}
    until = "the daily deal's day is over" if race.is_sealed else "the race is finished"
    return {"secret": f"until {until}, because admins race too"}


def row_groups(audit: Audit) -> list[str]:
    """A table row for each move, in groups that a browser lays out only as they come into view."""
    rows, before = [], 0
    for step, (seq, ms, text) in enumerate(audit.log, start=1):
        replays = step < len(audit.plays)
        score = audit.plays[step].position.score if replays else ""
        pause = f"{(ms - before) / 1000:.3f}"
        rows.append(("replays" if replays else "broken", seq, text, clock(ms), pause, score))
        before = ms
    groups = (rows[i : i + _GROUP] for i in range(0, len(rows), _GROUP))
    return [format_html_join("", _ROW, group) for group in groups]


def pause_chart(log: LogLines) -> dict[str, Any] | None:
    """A bar for each move, as one SVG path."""
    pauses = [after - before for before, after in pairwise([0, *(ms for _, ms, _ in log)])]
    if not pauses:
        return None
    step = min(WIDTH / len(pauses), _WIDEST_BAR)
    bars = (f"M{(n + 0.5) * step:.1f} {HEIGHT}v-{_height(ms):.1f}" for n, ms in enumerate(pauses))
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "bars": "".join(bars),
        "bar_width": f"{0.8 * step:.2f}",
        "moves": len(pauses),
        "median": median(pauses) / 1000,
        "longest": max(pauses) / 1000,
    }


def _height(ms: int) -> float:
    """Never nothing, so that moves which came together can still be seen."""
    share = math.log(max(ms, _SHORTEST_MS) / _SHORTEST_MS, _LONGEST_MS / _SHORTEST_MS)
    return min(max(share * HEIGHT, _LOWEST_BAR), HEIGHT)


def _tally_faults(game: Game, play: engine.Playthrough) -> list[str]:
    replayed = GameState(game.status, play)
    return [
        f"After move {play.seq}, the {part} is {getattr(replayed, name)}, "
        f"but {getattr(game, name)} is stored."
        for name, part in _TALLY_PARTS.items()
        if getattr(game, name) != getattr(replayed, name)
    ]


def _replay(start: engine.Playthrough, moves: list[tuple[int, str]]) -> list[engine.Playthrough]:
    plays = [start]
    with suppress(engine.EngineError):  # the verdict names it
        for move in moves:
            plays.append(plays[-1].replay([move]))
    return plays
