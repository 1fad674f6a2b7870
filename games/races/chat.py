"""A race's chat: writing in it, muting, and the messages that are loaded with the race."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import tidy_text
from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed, NotFound
from games.models import GameStatus, Mute, Race, RaceStatus, Remark
from games.models.chat import MAX_MESSAGE_LENGTH
from games.models.race import chain_of, newest_of
from games.models.seat import Person

from . import seating
from .changes import ChatChanged, announce, save_and_announce
from .locking import lock_and_advance
from .participants import participants, private_before

CHAT_KEPT, EARLIER_CHAT_KEPT = 100, 30


@transaction.atomic
def say(code: str, user: User, text: str) -> Race:
    text = allowed_text(user, text)
    race, _now = lock_and_advance(code)
    seating.require_admitted(race, user)
    if race.is_closed_to_strangers and user.pk not in participants([race.pk])[race.pk]:
        raise NotAllowed(_("This race is over, and its chat is for those who took part."))
    if race.rematch_id:  # the newest race of the chain shows this message too
        seating.require_admitted(newest_of(race), user)
    if race.mutes.filter(user=user).exists():
        raise NotAllowed(_("The host has muted you in this race."))
    playing = race.seating.filter(user=user, game__status=GameStatus.PLAYING).exists()
    is_spectator = race.status == RaceStatus.RUNNING and not playing
    is_held_back = is_spectator or (race.is_open_daily and race.is_over)
    race.chat.create(text=text, aside=is_held_back, **Remark.fields_for(user))
    return save_chat(race)


def allowed_text(user: User, typed: str) -> str:
    """The tidied text of a message. It counts towards the user's rate limit."""
    text = tidy_text(typed, "text", MAX_MESSAGE_LENGTH)
    limits.CHAT_MESSAGES.spend(user.pk)
    return text


@transaction.atomic
def set_muted(code: str, user: User, player: str, muted: bool) -> Race:
    """Silence someone and hide what they have said, or take that back. For the host."""
    race, now = lock_and_advance(code)
    seating.require_host(race, user, now)
    if not muted:
        seating.require_full_powers(race, user)
    speaker = seating.person_in(race, player)
    if speaker is None or (muted and speaker.user is None):
        raise NotFound(_("That player has neither a seat nor a word in this race."))
    if muted and speaker.user_id == race.owner_id:
        raise NotAllowed(_("%(name)s made this race, and cannot be muted."), name=speaker.name)
    for one in seating.with_later_races(race, user):
        one.mutes.filter(Q(player=player) | Q(user=speaker.user_id or 0)).delete()
        if muted and speaker.user and speaker.user_id != one.owner_id:
            one.mutes.create(**Mute.fields_for(speaker.user))
        save_and_announce(one)
    return race


def save_chat(race: Race) -> Race:
    """Store and announce a change to a locked race's chat. Viewers reload only the chat."""
    race.chat_version += 1
    race.save(update_fields=["chat_version"])
    announce(ChatChanged(race.code, race.chat_version))
    if race.rematch_id:  # after the commit, as the caller may hold locks of later races
        transaction.on_commit(lambda: _pass_on_to_newest(race), robust=True)
    return race


@transaction.atomic
def _pass_on_to_newest(race: Race) -> None:
    """The newest race of a chain shows the chat of the earlier ones too."""
    save_chat(chain_of(race).select_for_update(no_key=True).latest("id"))


def messages_of(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    if not race.chat_version:
        return []
    return latest_unmuted(race.chat.all(), muted, CHAT_KEPT)


def earlier_messages_of(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    """The latest messages of the chain's earlier races, but not of private or daily ones."""
    if not race.is_rematch:
        return []
    earlier = chain_of(race).filter(daily=None, pk__lt=race.pk)
    messages = Remark.objects.filter(race__in=earlier.exclude(pk__in=private_before(race)))
    kept_out = race.kept_out.exclude(user=None).values("user")
    return latest_unmuted(messages.exclude(user__in=kept_out), muted, EARLIER_CHAT_KEPT)


def latest_unmuted(messages: QuerySet[Remark], muted: Sequence[Person], count: int) -> list[Remark]:
    unmuted = messages.exclude(user__in=[mute.user_id for mute in muted if mute.user_id])
    return list(unmuted.select_related("user").order_by("-id")[:count])[::-1]
