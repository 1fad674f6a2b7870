"""Positions in a small form, with every move that could matter, for a search that skips nothing."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from games.engine import Card, Position
from games.engine.cards import CARDS, KING

from .foundations import Heights
from .view import UNKNOWN

# Here a card is a byte that twins share, and one blank stands for a column's face-down cards.
_FACES = CARDS[: len(CARDS) // 2]
BLANK = bytes([len(_FACES)])

# The columns, the size of the waste and the foundations. Columns are sorted, and so is each suit's
# pair of foundations, since their order makes no difference.
Layout = tuple[tuple[bytes, ...], int, Heights]


def settles_a_card(before: Position, after: Position) -> bool:
    """Whether the move between them is one that no later hint can take back."""
    rules = LayoutRules(before)
    return rules.unsettled(layout_of(after)) < rules.unsettled(layout_of(before))


class _FoundationMoves(NamedTuple):
    raised: dict[bytes, Heights]  # for each card that can go home, the heights once it has
    lowered: list[tuple[bytes, int, Heights]]  # each that can come back, and the base that it needs
    for_good: int  # how many cards will stay


class LayoutRules:
    """The moves between the layouts that can follow a position without a draw."""

    def __init__(self, position: Position) -> None:
        self._rules, variant = position.rules, position.rules.variant
        self._waste = _faces(position.waste)
        self._needs = variant.needs
        self._offers = (*variant.offers[: len(_FACES)], -1)
        # A search meets the same few columns and foundations again and again.
        self._loose_in = cache(self._count_loose)
        self._lifts_from = cache(self._find_lifts)
        self._foundations_at = cache(self._find_foundation_moves)

    def unsettled(self, layout: Layout) -> int:
        """Counts what can be done but not undone: a card never returns to the waste, nor to a card
        that it does not build on, nor from a foundation where it is home for good."""
        columns, waste, heights = layout
        return waste + sum(map(self._loose_in, columns)) - self._foundations_at(heights).for_good

    def after_each_move(self, layout: Layout) -> tuple[list[Layout], list[Layout]]:
        """Where the moves lead that score, turn a card or play the waste, and where the rest do."""
        columns, waste, heights = layout
        raised, lowered, _ = self._foundations_at(heights)
        takers: dict[int, list[int]] = {}
        for target, column in enumerate(columns):
            if column:
                takers.setdefault(self._offers[column[-1]], []).append(target)
        has_gap = not columns[0]
        forward: list[Layout] = []
        sideways: list[Layout] = []

        def build(
            found: list[Layout], left: Sequence[bytes], cards: bytes, waste: int, heights: Heights
        ) -> None:
            targets = takers.get(self._needs[cards[0]], ())
            for target in (*targets, 0) if has_gap else targets:
                built = list(left)
                built[target] += cards
                built.sort()
                found.append((tuple(built), waste, heights))

        for source, column in enumerate(columns):
            for rest, cards, needs in self._lifts_from(column):
                if has_gap or needs in takers or cards in raised:
                    left = list(columns)
                    left[source] = rest
                    if cards in raised:
                        forward.append((tuple(sorted(left)), waste, raised[cards]))
                    build(forward if rest == BLANK else sideways, left, cards, waste, heights)
        if waste:
            card = self._waste[waste - 1 : waste]
            if card in raised:
                forward.append((columns, waste - 1, raised[card]))
            build(forward, columns, card, waste - 1, heights)
        for card, needs, lower in lowered:
            if has_gap or needs in takers:
                build(sideways, columns, card, waste, lower)
        return forward, sideways

    def _find_lifts(self, column: bytes) -> list[tuple[bytes, bytes, int]]:
        """Each way to lift cards: those that stay, those that go, and what these need as a base."""
        cards = [_FACES[face] for face in column.removeprefix(BLANK)]
        return [
            (column[:-count], column[-count:], self._needs[column[-count]])
            for count in range(1, self._rules.variant.liftable(cards) + 1)
        ]

    def _find_foundation_moves(self, heights: Heights) -> _FoundationMoves:
        raised, lowered, for_good = {}, {}, 0
        for index, height in enumerate(heights):
            next_face = index // 2 * KING + height
            if height < KING:
                raised[bytes([next_face])] = _with(heights, index, height + 1)
            for_good += min(height, floor := self._home_for_good(heights, index))
            if height > floor:
                lowered[bytes([next_face - 1])] = _with(heights, index, height - 1)
        backs = [(card, self._needs[card[0]], lower) for card, lower in lowered.items()]
        return _FoundationMoves(raised, backs, for_good)

    def _home_for_good(self, heights: Heights, index: int) -> int:
        """The rank up to which the cards of a foundation cannot or need not come back.

        A card is of no use in a column once every card that could pile up on it is home.
        """
        if not self._rules.worry_back:
            return KING
        own_suit = index // 2 * 2
        return min(heights[own_suit : own_suit + 2] if self._rules.variant.in_suit else heights) + 1

    def _count_loose(self, column: bytes) -> int:
        return sum(self._offers[base] != self._needs[card] for base, card in pairwise(column))


def _with(heights: Heights, index: int, height: int) -> Heights:
    return _in_order((*heights[:index], height, *heights[index + 1 :]))


def _in_order(heights: Sequence[int]) -> Heights:
    pairs = zip(heights[::2], heights[1::2], strict=True)
    return tuple(chain(*map(sorted, pairs)))


def _faces(cards: tuple[Card, ...]) -> bytes:
    return bytes(card.number % len(_FACES) for card in cards if card is not UNKNOWN)


def layout_of(view: Position) -> Layout:
    columns = (
        (BLANK if hidden or UNKNOWN in cards else b"") + _faces(cards)
        for hidden, cards in view.columns
    )
    return tuple(sorted(columns)), len(view.waste), _in_order(view.heights)
