"""Foundation moves that can never hurt."""

from games.engine.moves import FOUNDATION, UNDO, Move
from games.engine.playthrough import Playthrough
from games.engine.position import Position


def autoplay(play: Playthrough) -> list[Move]:
    """Safe moves to make in turn. The line stops at one that turns a card, or wins."""
    if play.last_move is UNDO:  # or a second undo would only take back what autoplay just did
        return []
    position, line = play.position, []
    while move := _safe_move(position, play.taken_back):
        line.append(move)
        position, before = position.play(move), position
        if position.is_won or position.turned_a_card_since(before):
            break
    return line


def _safe_move(position: Position, spared: frozenset[str]) -> Move | None:
    needless = position.rules.variant.needless_ranks(position.heights)
    for source, card in position.tops():
        if card.rank <= needless[card.suit] and card.text not in spared:
            return Move.between(source, FOUNDATION)
    return None
