"""Each choice of a race in a player's words, for the forms, the lobby and the rules page."""

from typing import NamedTuple

from games.engine import VARIANTS, Undo
from games.models import Watch


class Option(NamedTuple):
    name: str
    meaning: str


_VARIANT_MEANINGS = {
    "emperor": "Build down in alternating colours, one card at a time. Hard to win.",
    "rank-and-file": "Build down in alternating colours, and move whole runs. "
    "Won far more often: good for a first evening.",
    "forty-thieves": "Build down in suit, one card at a time, with every column face up. "
    "Hard to win.",
}

OPTIONS: dict[str, dict[str, Option]] = {
    "variant": {key: Option(v.name, _VARIANT_MEANINGS[key]) for key, v in VARIANTS.items()},
    "undo": {
        Undo.OFF: Option("No undo", "Every move stands."),
        Undo.SAFE: Option("Safe undo", "Take moves back as far as the last draw or turned card."),
        Undo.FREE: Option("Free undo", "Take any move back. For practice with one seat only."),
    },
    "watch": {
        Watch.MASKED: Option(
            "Masked boards", "Spectators see a card once everyone still playing has seen it."
        ),
        Watch.OPEN: Option(
            "Open boards", "Spectators see every face-up card. For friends who trust each other."
        ),
        Watch.PROGRESS: Option("Standings only", "Spectators see no boards until the finish."),
    },
}
