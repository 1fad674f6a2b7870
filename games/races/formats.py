"""The formats that the form offers by name. Each is only a choice of settings."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.cards import CARDS


class Option(NamedTuple):
    """A choice, as the form and the rules page explain it."""

    name: StrOrPromise
    meaning: StrOrPromise
    settings: dict[str, Any] = {}  # for a format


# Bots reach 20 cards on most deals, in about 115 moves, and 104 on one in four.
SPRINT = Option(
    _("Sprint"),
    _("First to 20 cards, on a deal that can be won, with starting over. Five minutes."),
    {"target": 20, "winnable": True, "restarts": True, "time_limit": 300},
)
FORMATS = {
    "sprint": SPRINT,
    "full": Option(
        _("Full game"),
        _("All 104 cards, on a deal that can be won, with starting over. Twenty minutes."),
        {"target": len(CARDS), "winnable": True, "restarts": True, "time_limit": 1200},
    ),
    "book": Option(
        _("By the book"),
        _("Any deal, and one try. Few get to the end, so most cards wins. Fifteen minutes."),
        {"target": len(CARDS), "winnable": False, "restarts": False, "time_limit": 900},
    ),
}
