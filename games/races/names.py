"""The names that the server gives. They are stored in English, and shown in the reader's words."""

import re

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


def display_name(person: Named) -> str:
    """A second bot of one level has a number after its name."""
    if not person.player.startswith(("bot~", "ghost~", "former~")):
        return person.name
    return re.sub(r"^\D*[^\d ]", lambda name: str(_GIVEN.get(name[0], name[0])), person.name)
