"""Whether what is stored holds together. It trusts no column, and reports damage in words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from games import engine
from games.deals.admin import deal_faults, stored_cards
from games.models import Game
from games.races.state import GameState

LogLines = Sequence[tuple[int, int, str]]  # each move's number, time and text

_TALLY_PARTS = {
    "seq": "number of moves",
    "ms": "time of the last move, in ms,",
    "best_ms": "time of the best, in ms,",
    "foundations": "state of the foundations",
    "stock": "number of cards in the stock",
    "hidden": "number of face-down cards",
}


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
            faults.append(str(error))
    return Audit(log, _replay(engine.Playthrough.deal(game.race.rules, cards), moves), faults)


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
