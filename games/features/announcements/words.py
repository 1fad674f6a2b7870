"""What an announcement says. No line begins with a name, where it could be a command or a list."""

import re
import unicodedata
from collections.abc import Sequence

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from emperor_site.common.bidi import isolate
from emperor_site.common.json_data import Json
from emperor_site.common.ordinals import nth
from emperor_site.common.sentences import comma
from games.models import Event, Race
from games.races.names import full_name

PODIUM = 3
MOST_NAMED = 6  # as many may share a place

_LETTERS = ("L", "M", "N", "So")  # Unicode's categories, with emoji
_HARMLESS = "&'()-·‘’“”«»–—\u200c\u200d"  # noqa: RUF001
_ENDS_A_PHRASE = ".,:;!?"
_INNER_STOP = re.compile(rf"[{_ENDS_A_PHRASE}](?![{_ENDS_A_PHRASE}]*(?: |$))")


def plain(name: str) -> str:
    """A name that no service can read as a mention, a link, a command or markup.

    Each service has its own syntax, and some have no way to escape it. So only what is known to be
    harmless is kept. A stop inside a word would make `example.org` a link, and `:x:` a picture.
    """
    kept = "".join(map(_letter_or_space, unicodedata.normalize("NFKC", name)))
    text = _INNER_STOP.sub(lambda stop: "·" if stop[0] == "." else " ", kept)
    return isolate(" ".join(text.split()) or "?")


def _letter_or_space(letter: str) -> str:
    is_letter = unicodedata.category(letter).startswith(_LETTERS)
    return letter if is_letter or letter in _HARMLESS + _ENDS_A_PHRASE else " "


def race_opens(race: Race) -> str:
    if race.host is None or settings.PRIVATE:
        return _message(_("A race is about to start on %(site)s."), race)
    text = _("A race is about to start on %(site)s, hosted by %(name)s.")
    return _message(text, race, name=plain(full_name(race.host)))


def race_is_over(race: Race, standings: Sequence[Json]) -> str:
    return _message(_("A race is over on %(site)s."), race, _podium(standings))


def event_opens(event: Event) -> str:
    return _message(_("You can now join “%(event)s” on %(site)s."), event)


def event_is_near(event: Event, minutes: int) -> str:
    text = ngettext(
        "In %(count)s minute, “%(event)s” starts on %(site)s.",
        "In %(count)s minutes, “%(event)s” starts on %(site)s.",
        minutes,
    )
    return _message(text, event, count=minutes)


def event_has_begun(event: Event) -> str:
    return _message(_("The first round of “%(event)s” has begun on %(site)s."), event)


def evening_is_over(event: Event, standings: Sequence[Json], teams: Sequence[Json]) -> str:
    lines = _podium(standings)
    if best := [plain(team["name"]) for team in teams if team["place"] == 1 and team["points"]]:
        text = ngettext("Best team: %(names)s", "Best teams: %(names)s", len(best))
        lines.append(text % {"names": comma().join(best[:MOST_NAMED])})
    return _message(_("The results of “%(event)s” on %(site)s are in."), event, lines)


def _podium(standings: Sequence[Json]) -> list[str]:
    rows = [row for row in standings if row["place"] and row["place"] <= PODIUM]
    lines = [
        _("%(place)s: %(name)s") % {"place": nth(row["place"]), "name": plain(full_name(row))}
        for row in rows[:MOST_NAMED]
    ]
    if more := len(rows[MOST_NAMED:]):
        lines.append(ngettext("And %(count)s more", "And %(count)s more", more) % {"count": more})
    return lines


def _message(text: str, about: Race | Event, names: Sequence[str] = (), **values: object) -> str:
    """A private site names no player and no team: a channel may have readers with no account."""
    if isinstance(about, Event):
        values["event"] = plain(about.name)
    if site := site_address():
        way_in = site + about.get_absolute_url()
    else:
        way_in = _("Its code is %(code)s.") % {"code": about.code}
    first = text % {"site": plain(settings.SITE_NAME), **values}
    return "\n".join([first, *([] if settings.PRIVATE else names), way_in])


def site_address() -> str:
    """Nothing, if only this machine can reach the site."""
    return settings.PUBLIC_URL or settings.NETWORK_URL
