"""Playing out a game that needs nothing but foundation moves."""

from games.engine.cards import Card
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position, foundation_for

from .homeward import Homeward

MAX_POSITIONS = 400


def finish(position: Position) -> list[Move]:
    """Foundation moves that win, or none if they cannot or some card is still face down.

    With two decks, taking whatever fits can fail: the wrong twin may take the only place.
    """
    if position.stock or position.face_down:
        return []
    start = Homeward.of(position)
    if not position.rules.is_sprint and _is_blocked(start):
        return []
    seen: set[tuple[int, ...]] = set()

    def search(homeward: Homeward) -> list[Move] | None:
        if sum(homeward.heights) >= position.rules.target:
            return []
        key = tuple(map(len, homeward.piles.values()))
        if key in seen or len(seen) >= MAX_POSITIONS:
            return None
        seen.add(key)
        for source in _worth_trying(homeward):
            if (rest := search(homeward.after(source))) is not None:
                return [Move.between(source, FOUNDATION), *rest]
        return None

    return search(start) or []


def _worth_trying(homeward: Homeward) -> list[str]:
    """The piles whose top cards have a place, lowest card first."""
    heights, fitting = homeward.heights, []
    for source, pile in homeward.piles.items():
        if pile and foundation_for(pile[-1], heights) is not None:
            fitting.append((source, pile[-1]))
    fitting.sort(key=lambda top: top[1].rank)
    for source, card in fitting:
        # If its twin has a place too, or is home, nothing is lost.
        if card.rank == min(heights[2 * card.suit], heights[2 * card.suit + 1]) + 1:
            return [source]
    return [source for source, _ in fitting]


def _is_blocked(homeward: Homeward) -> bool:
    """Whether a card covers both copies of a lower one of its suit. It spares most searches."""
    for pile in homeward.piles.values():
        below: dict[str, Card] = {}
        lowest_pair: dict[int, int] = {}
        for card in pile:
            if card.rank > lowest_pair.get(card.suit, card.rank):
                return True
            if below.setdefault(card.text, card) is not card:
                lowest_pair[card.suit] = card.rank
    return False
