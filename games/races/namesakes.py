"""Telling apart people whose names look alike, by a mark after the name: Sam #27."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import Protocol

from accounts import names
from emperor_site.common.json_data import Json

from .emblems import emblem_of
from .names import BOT_TAG, GIVEN_NAMES, KEYS_WITH_GIVEN_NAMES, Named

_TYPED_MARK = re.compile(r"#\s*\d+$")
_FEWEST_DIGITS = 2


class Speaker(Named, Protocol):
    @property
    def user_id(self) -> int | None: ...


def marks(people: Collection[Named]) -> dict[str, str]:
    """By player, the marks of namesakes. A bot gets none, nor does a lone member among guests."""
    alike: dict[tuple[str, bool], set[str]] = defaultdict(set)
    given = {look_of(one.name) for one in people if one.player.startswith(KEYS_WITH_GIVEN_NAMES)}
    for person in people:
        if (look := look_of(person.name)) not in given:  # "Herzog" is like "Duke" only beside a bot
            look = _untranslated_look(person.name)
        is_ghost = person.player.startswith("ghost~")  # pages label ghosts, so they need no mark
        alike[look, is_ghost].add(person.player)
    found: dict[str, str] = {}
    for players in alike.values():
        if len(players) > 1:
            bots = {player for player in players if player.startswith("bot~")}
            holders = bots or {player for player in players if not _is_guest(player)}
            found |= _numbered(players - holders if len(holders) == 1 else players)
    return found


def marks_with_every_guest(people: Sequence[Named]) -> dict[str, str]:
    """For lists outside a race, where any guest may have a namesake, and so gets a mark."""
    guests = [person.player for person in people if _is_guest(person.player)]
    return {guest: _numbered([guest])[guest] for guest in guests} | marks(people)


def speakers_marks(messages: Iterable[Speaker], people: Sequence[Speaker]) -> dict[str, str]:
    """Guests from outside the race always get a mark, so that sent messages never change."""
    marked = marks(people)
    of_user = {person.user_id: marked.get(person.player) for person in reversed(people)}
    found: dict[str, str] = {}
    for player, speaker in {message.player: message for message in messages}.items():
        if speaker.user_id not in of_user:
            if _is_guest(player) or _changes_marks(speaker, people):
                found |= _numbered([player])
        elif mark := of_user[speaker.user_id]:
            found[player] = mark
    return found


def _changes_marks(newcomer: Named, people: Iterable[Named]) -> bool:
    look = look_of(newcomer.name)
    alike = [person for person in people if look_of(person.name) == look]
    return marks([*alike, newcomer]) != marks(alike)


def named(person: Named, marked: Mapping[str, str]) -> Json:
    mark = {"mark": marked[person.player]} if person.player in marked else {}
    program = {"program": True} if person.program else {}
    return {"player": person.player, "name": person.name, **emblem_of(person), **mark, **program}


def digits_of(player: str) -> str:
    """A mark is the first few of these digits, so it is the same on every page."""
    return str(int.from_bytes(hashlib.sha256(player.encode()).digest()))[::-1]


def _numbered(players: Collection[str]) -> dict[str, str]:
    digits = {player: digits_of(player) for player in players}
    length = next(
        n for n in count(_FEWEST_DIGITS) if len({d[:n] for d in digits.values()}) == len(digits)
    )
    return {player: f"#{number[:length]}" for player, number in digits.items()}


def _is_guest(player: str) -> bool:
    return player.startswith("guest~")


@lru_cache(maxsize=4096)  # a race's standings are worked out many times a second
def look_of(name: str) -> str:
    """A key that is equal for names that may look alike to the readers of any language."""
    look = _untranslated_look(name)
    # Up to two digits may follow: the second bot of a level is "Duke 2".
    for given in (look, look[:-1], look[:-2]):
        if stored := _looks_of_given_names().get(given):
            return stored + look.removeprefix(given)
    return look


@lru_cache(maxsize=4096)
def _untranslated_look(name: str) -> str:
    """A typed mark or tag is ignored, so that nobody can pose as "Sam #27" or as "Duke (bot)"."""
    look = names.look_of(_TYPED_MARK.sub("", name))
    for tag in _looks_of_the_tag():
        look = look.removesuffix(tag)
    return look


@cache
def _looks_of_the_tag() -> list[str]:
    return [names.look_of(f"({tag})") for tag in names.in_every_language(BOT_TAG)]


@cache
def _looks_of_given_names() -> dict[str, str]:
    """From the look of each translation to that of the stored name."""
    return {
        names.look_of(translated): names.look_of(stored)
        for stored, name in GIVEN_NAMES.items()
        for translated in names.in_every_language(name)
    }
