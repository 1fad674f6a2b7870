"""How well each card would suit a player, were it the one that their move turns."""

from games.engine import Card, Move, Position
from games.engine.cards import CARDS, KING
from games.engine.moves import DRAW, WASTE
from games.engine.position import foundation_for

# Fitted to tell the solver's games from honest ones. Any weights would be fair to honest players.
PLAYABLE = 3  # it can go home, or on a column
LEADS_HOME = 3  # it can go home, and a card in view can follow it
TAKES_A_CARD = 2  # the waste's card, or one that is not built on another, can go on it
LOW_AND_DEEP = 0.2  # for each rank that it is short of a king, times the cards dug through
WHEN_DRAWN = 0.5  # a player chooses which column to dig, but only when to draw


def usefulness(before: Position, move: Move) -> list[float]:
    """A score for each card, by number. It goes only by what the player could see."""
    variant, is_draw = before.rules.variant, move is DRAW
    table = before if is_draw else before.play(move)
    piles = table.open_piles()
    waste = piles.pop(WASTE)[-1:]
    piles.pop(move.source, None)  # its top card is the one in question
    tops = [cards[-1] for cards in piles.values() if cards]
    loose = [cards[-1] for cards in piles.values() if variant.run_length(cards) == 1]

    heights, has_gap = table.heights, len(tops) < len(piles)
    bases = {variant.offers[card.number] for card in tops}
    needed = {variant.needs[card.number] for card in (*waste, *loose)}
    in_view = {(card.suit, card.rank) for card in (*waste, *tops)}
    dug = 0 if is_draw else variant.face_down - len(before.hidden_under(move.source))

    def score(card: Card) -> float:
        goes_home = foundation_for(card, heights) is not None
        builds = variant.needs[card.number] in bases
        points = PLAYABLE * (goes_home or builds) + LOW_AND_DEEP * dug * (KING - card.rank)
        if goes_home and (card.suit, card.rank + 1) in in_view:
            points += LEADS_HOME
        if variant.offers[card.number] in needed and (builds or has_gap or not is_draw):
            points += TAKES_A_CARD
        return WHEN_DRAWN * points if is_draw else points

    return list(map(score, CARDS[: len(CARDS) // 2])) * 2  # twins score the same
