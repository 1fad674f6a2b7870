"""Foundation moves that can never hurt."""

from games.engine.moves import FOUNDATION, UNDO, Move
from games.engine.playthrough import Playthrough
from games.engine.rules import Variant

from .homeward import Homeward


def autoplay(play: Playthrough) -> list[Move]:
    """Safe moves to make in turn. The line stops at one that turns a card, or wins."""
    if play.last_move is UNDO:  # or a second undo would only take back what autoplay just did
        return []
    position, line = play.position, []
    homeward = Homeward.of(position)
    while source := _safe_source(homeward, position.rules.variant, play.taken_back):
        line.append(Move.between(source, FOUNDATION))
        homeward = homeward.after(source)
        turns_a_card = not homeward.piles[source] and position.hidden_under(source)
        if turns_a_card or sum(homeward.heights) >= position.rules.target:
            break
    return line


def _safe_source(homeward: Homeward, variant: Variant, spared: frozenset[str]) -> str | None:
    needless = variant.needless_ranks(homeward.heights)
    for source, pile in homeward.piles.items():
        if pile and pile[-1].rank <= needless[pile[-1].suit] and pile[-1].text not in spared:
            return source
    return None
