"""Talking in a race, and being told not to."""

import unicodedata

from django.db import transaction

from accounts import names
from accounts.models import User
from emperor_site import limits
from emperor_site.refusals import Invalid, NotAllowed, NotFound
from games.models import GameStatus, Mute, Race, RaceStatus, Remark
from games.models.chat import MAX_REMARK_LENGTH

from .lifecycle import lock_race, save
from .news import News, announce
from .seating import require_host

# These turn the text around them about, which would let a remark garble its neighbours.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@transaction.atomic
def say(code: str, user: User, text: str) -> Race:
    text = tidy_text(text, "text", MAX_REMARK_LENGTH)
    limits.REMARKS.spend(user.pk)
    race, _ = lock_race(code)
    if race.mutes.filter(user=user).exists():
        raise NotAllowed("The host has muted you in this race.")
    playing = race.seating.filter(user=user, game__status=GameStatus.PLAYING).exists()
    aside = (race.status == RaceStatus.RUNNING and not playing) or (race.is_sealed and race.is_over)
    race.chat.create(text=text, aside=aside, **Remark.fields_for(user))
    return save_chat(race)


@transaction.atomic
def set_muted(code: str, user: User, player: str, muted: bool) -> Race:
    """Silence someone, and hide what they have said, or take that back."""
    race, now = lock_race(code)
    require_host(race, user, now)
    found = (
        people.filter(player=player).first() for people in (race.seating, race.chat, race.mutes)
    )
    speaker = next((person.user for person in found if person and person.user), None)
    if speaker is None:
        raise NotFound("That player has neither a seat nor a word in this race.")
    race.mutes.filter(user=speaker).delete()
    if muted:
        race.mutes.create(**Mute.fields_for(speaker))
    return save(race)


def save_chat(race: Race) -> Race:
    """Store and announce a change to a locked race's chat, which is not worth a snapshot."""
    race.chat_version += 1
    race.save(update_fields=["chat_version"])
    announce(News(race.code, race.version, chat_version=race.chat_version))
    return race


def tidy_text(typed: str, field: str, most: int) -> str:
    text = "".join(character for character in typed if character not in _DIRECTION_MARKS)
    text = " ".join(names.tidy(text).split())
    if not 1 <= len(text) <= most:
        raise Invalid.of_fields({field: [f"Must be 1 to {most} characters."]})
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise Invalid.of_fields({field: ["Must not hold control characters."]})
    return text
