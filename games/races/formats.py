"""The formats that the form and the API offer by name. Each is only a choice of settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.cards import CARDS
from games.models import Race


class Option(NamedTuple):
    """A choice, as the form and the rules page explain it."""

    name: StrOrPromise
    meaning: StrOrPromise
    settings: dict[str, Any] = {}  # for a format


def _format(name: StrOrPromise, meaning: StrOrPromise, **settings: Any) -> Option:
    minutes = settings["time_limit"] // 60
    return Option(name, format_lazy(meaning, target=settings["target"], minutes=minutes), settings)


SPRINT = _format(
    _("Sprint"),
    _(
        "First to {target} cards, on a deal that takes planning, with starting over. "
        "{minutes} minutes."
    ),
    target=24,
    time_limit=480,
    winnable=True,
    grade="medium",
    restarts=True,
)
FULL = _format(
    _("Full game"),
    _("All 104 cards, on a deal that can be won, with starting over. {minutes} minutes."),
    target=len(CARDS),
    time_limit=1200,
    winnable=True,
    grade=None,
    restarts=True,
)
BOOK = _format(
    _("By the book"),
    _("Any deal, and one try. Few get to the end, so most cards wins. {minutes} minutes."),
    target=len(CARDS),
    time_limit=900,
    winnable=False,
    grade=None,
    restarts=False,
)
FORMATS = {"sprint": SPRINT, "full": FULL, "book": BOOK}

# A newcomer's race. It has no name in the form or the API.
GENTLE: dict[str, Any] = SPRINT.settings | {"target": 20, "time_limit": 300, "grade": "easy"}


def filled_in(key: str, given: Mapping[str, Any], *, seed_chosen: bool) -> dict[str, Any]:
    """The `given` settings, and the format's for the rest.

    It promises nothing of a chosen seed, and asks no grade of a deal that need not be winnable.
    """
    settings = dict(FORMATS[key].settings)
    if not given.get("winnable", not seed_chosen):
        settings.update(winnable=False, grade=None)
    return settings | dict(given)


def format_of(race: Race) -> str | None:
    """The finish line decides, so a format with another clock or deal keeps its name."""
    if race.rules.is_sprint:
        return "sprint" if race.target == SPRINT.settings["target"] else None
    return "full" if race.winnable or race.restarts else "book"
