"""A player who sees only what a page does. It knows one deal by heart, and guesses at any other."""

import random

from tests.vectors import vector

KNOWN = vector("won")["moves"]


class Novice:
    def __init__(self):
        self._is_on_its_line = True

    def choose(self, game):
        """None if it sees no way on."""
        legal, seq = game["legal"], game["seq"]
        self._is_on_its_line &= seq < len(KNOWN) and KNOWN[seq] in legal
        if self._is_on_its_line:
            return KNOWN[seq]
        columns = game["board"]["columns"]
        between_columns = [move for move in legal if move.startswith("t") and "-t" in move]
        by_merit = [
            [move for move in legal if move.endswith("-f")],
            [move for move in between_columns if _uncovers(columns, move)],
            [move for move in legal if move.startswith("w-")],
            [move for move in legal if move == "draw"],
        ]
        return next((random.choice(moves) for moves in by_merit if moves), None)


def _uncovers(columns, move):
    """Whether it turns a card, or empties a column without filling another."""
    source, target = (columns[int(pile[1:]) - 1] for pile in move.split("-"))
    return len(source["cards"]) == 1 and bool(source["hidden"] or target["cards"])
