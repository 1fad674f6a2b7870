"""The names that the server gives. They are stored in English, and shown in the reader's words."""

from collections.abc import Mapping
from typing import Any, Protocol

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from emperor_site.common.bidi import isolate
from games.models.seat import FORMER_NAME
from games.solver import Level

_BOTS = {  # weakest first
    "Jester": pgettext_lazy("a bot's name", "Jester"),
    "Squire": pgettext_lazy("a bot's name", "Squire"),
    "Knight": pgettext_lazy("a bot's name", "Knight"),
    "Baron": pgettext_lazy("a bot's name", "Baron"),
    "Countess": pgettext_lazy("a bot's name", "Countess"),
    "Duke": pgettext_lazy("a bot's name", "Duke"),
    "Princess": pgettext_lazy("a bot's name", "Princess"),
    "Regent": pgettext_lazy("a bot's name", "Regent"),
    "Empress": pgettext_lazy("a bot's name", "Empress"),
}
# In races that earlier releases stored. These say what they are, and so get no tag.
_EARLIER_BOTS = {
    "Novice bot": _("Novice bot"),
    "Easy bot": _("Easy bot"),
    "Fair bot": _("Fair bot"),
    "Strong bot": _("Strong bot"),
}
_UNTAGGED = {**_EARLIER_BOTS, FORMER_NAME: _("Former player")}
GIVEN_NAMES = _BOTS | _UNTAGGED
KEYS_WITH_GIVEN_NAMES = ("bot~", "ghost~", "former~")
BOT_TAG = _("bot")

STORED_BOT_NAMES: dict[str, str] = dict(zip(Level, _BOTS, strict=True))


class Named(Protocol):
    @property
    def player(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def program(self) -> bool: ...


# A model, or a row with `player` and `name`, and perhaps `mark`, `level` and `program`.
Someone = Named | Mapping[str, Any]


def bot_name(level: str) -> str:
    return str(_BOTS[STORED_BOT_NAMES[level]])


def display_name(person: Someone) -> str:
    """A name that a person chose is left alone."""
    name, player = _field(person, "name"), _field(person, "player")
    # A row that links to no profile has no key.
    if player and not player.startswith(KEYS_WITH_GIVEN_NAMES):
        return name
    given = _without_number(name)
    known = _BOTS if _has_bots_name(person) else _UNTAGGED
    return str(known.get(given, given)) + name.removeprefix(given)


def tag_of(person: Someone) -> str:
    """What goes beside the name of a program, a bot or a ghost. For a person, nothing."""
    is_ghost = _field(person, "player").startswith("ghost~")
    if _field(person, "program"):
        return gettext("program's ghost") if is_ghost else gettext("program")
    if is_ghost:
        return gettext("ghost of a bot") if _has_bots_name(person) else gettext("ghost")
    return str(BOT_TAG) if _has_bots_name(person) else ""


def full_name(person: Someone, mark: str = "") -> str:
    """With its mark and its tag, for plain text: "Sam #27", "Duke (bot)"."""
    name = f"{isolate(display_name(person))} {isolate(mark or _field(person, 'mark'))}".rstrip()
    tag = tag_of(person)
    return pgettext("name", "%(name)s (%(tag)s)") % {"name": name, "tag": tag} if tag else name


def _has_bots_name(person: Someone) -> bool:
    """Of a bot's ghost too, which has the bot's level."""
    is_bot = _field(person, "player").startswith("bot~") or bool(_field(person, "level"))
    return is_bot and _without_number(_field(person, "name")) in _BOTS


def _without_number(name: str) -> str:
    return name.rstrip("0123456789 ")  # the second bot of a level is "Duke 2"


def _field(person: Someone, name: str) -> str:
    return (person.get(name) if isinstance(person, Mapping) else getattr(person, name, "")) or ""
