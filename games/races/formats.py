"""The formats that the form offers by name. Each is only a choice of settings."""

from typing import Any, NamedTuple

from games.engine.cards import CARDS


class Format(NamedTuple):
    name: str
    meaning: str
    settings: dict[str, Any]


# Bots reach 20 cards on most deals, in about 115 moves, and 104 on one in four.
SPRINT = Format(
    "Sprint",
    "First to 20 cards, on a deal that can be won, with starting over. Five minutes.",
    {"target": 20, "winnable": True, "restarts": True, "time_limit": 300},
)
FORMATS = {
    "sprint": SPRINT,
    "full": Format(
        "Full game",
        "All 104 cards, on a deal that can be won, with starting over. Twenty minutes.",
        {"target": len(CARDS), "winnable": True, "restarts": True, "time_limit": 1200},
    ),
    "book": Format(
        "By the book",
        "Any deal, and one try. Few get to the end, so most cards wins. Fifteen minutes.",
        {"target": len(CARDS), "winnable": False, "restarts": False, "time_limit": 900},
    ),
}
