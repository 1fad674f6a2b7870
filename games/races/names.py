"""The names that the server gives. They are stored in English, and shown in the reader's words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.models.seat import FORMER_NAME

from .namesakes import Named

_GIVEN = {
    "Novice bot": _("Novice bot"),
    "Easy bot": _("Easy bot"),
    "Fair bot": _("Fair bot"),
    "Strong bot": _("Strong bot"),
    FORMER_NAME: _("Former player"),
}


def display_name(person: Named | Mapping[str, Any]) -> str:
    """For a model, or a row with `player` and `name`. A name that a person chose is left alone."""
    row = person if isinstance(person, Mapping) else {"player": person.player, "name": person.name}
    name: str = row["name"]
    # A row that links to no profile has no key.
    if row.get("player") and not row["player"].startswith(("bot~", "ghost~", "former~")):
        return name
    given = name.rstrip("0123456789 ")  # the second bot of a level is "Easy bot 2"
    return str(_GIVEN.get(given, given)) + name.removeprefix(given)
