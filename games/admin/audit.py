"""Whether what is stored holds together. It trusts no column, and reports damage in words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from games import engine
from games.engine.cards import CARDS
from games.models import Deal, Game
from games.state import GameState

Log = Sequence[tuple[int, int, str]]  # each move's number, time and text

_DEAL_PARTS = {"order": "order of the cards", "commitment": "commitment", "version": "version"}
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
    log: Log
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


def deal_faults(deal: Deal) -> list[str]:
    try:
        dealt = Deal.of(deal.seed)
    except engine.InvalidSeed as error:
        return [f"The stored seed cannot be dealt. {error}"]
    return [
        f"The stored {part} does not belong to the seed."
        for name, part in _DEAL_PARTS.items()
        if getattr(deal, name) != getattr(dealt, name)
    ]


def stored_cards(deal: Deal) -> list[engine.Card] | None:
    """The deal's cards, unless they are not two whole decks."""
    with suppress(TypeError, IndexError):
        if len(deal.cards) == len(set(deal.cards)) == len(CARDS):
            return deal.cards
    return None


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
