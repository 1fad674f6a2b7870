"""Playing out a game that needs nothing but foundation moves."""

from games.engine.cards import Card
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position

MAX_POSITIONS = 400


def finish(position: Position) -> list[Move]:
    """Foundation moves that win, or none if they cannot or some card is still face down.

    With two decks, taking whatever fits can fail: the wrong twin may take the only place.
    """
    if position.stock or position.face_down:
        return []
    if not position.rules.is_sprint and _is_blocked(position):
        return []
    seen: set[tuple[int, ...]] = set()

    def search(position: Position) -> list[Move] | None:
        if position.is_won:
            return []
        key = (len(position.waste), *(len(column.cards) for column in position.columns))
        if key in seen or len(seen) >= MAX_POSITIONS:
            return None
        seen.add(key)
        for move in _worth_trying(position):
            if (rest := search(position.play(move))) is not None:
                return [move, *rest]
        return None

    return search(position) or []


def _worth_trying(position: Position) -> list[Move]:
    heights, moves = position.heights, []
    for source, card in sorted(position.tops(), key=lambda top: top[1].rank):
        lower, higher = sorted(heights[2 * card.suit : 2 * card.suit + 2])
        if card.rank == lower + 1:  # its twin has a place too, or is home: nothing is lost
            return [Move.between(source, FOUNDATION)]
        if card.rank == higher + 1:
            moves.append(Move.between(source, FOUNDATION))
    return moves


def _is_blocked(position: Position) -> bool:
    """Whether a card covers both copies of a lower one of its suit. It spares most searches."""
    for pile in (position.waste, *(column.cards for column in position.columns)):
        below: dict[str, Card] = {}
        lowest_pair: dict[int, int] = {}
        for card in pile:
            if card.rank > lowest_pair.get(card.suit, card.rank):
                return True
            if below.setdefault(card.text, card) is not card:
                lowest_pair[card.suit] = card.rank
    return False
