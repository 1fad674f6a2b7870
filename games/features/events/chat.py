"""One chat for a whole event: what is said between its rounds, and in them."""

from contextlib import suppress
from typing import Any

from django.db import OperationalError, transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Event, Race, Remark, Round
from games.races import chat as race_chat
from games.races.changes import (
    announce_change,
    raise_versions_and_announce,
    save_and_announce,
)
from games.races.chat import CHAT_KEPT, EARLIER_CHAT_KEPT, latest_unmuted
from games.races.heats import codes_of
from games.races.locking import lock_and_advance
from games.races.state import Summary

from .admission import (
    chat_readers,
    kept_out,
    messages_in,
    organisers_of,
    public_since,
    require_may_talk,
)
from .locking import FEED, find_event, lock_event


def say(code: str, user: User, text: str) -> None:
    """During a round, the message goes to its race or to one's own heat, which may hold it back."""
    if played := find_event(code).open_round:
        races = played.races.filter(seating__user=user) if played.is_sealed else played.races.all()
        if race := races.first():
            race_chat.say(race.code, user, text)
            return
    with transaction.atomic():
        event = lock_event(code)
        require_may_talk(event, user)
        text = race_chat.allowed_text(user, text)
        event.chat.create(text=text, aside=False, **Remark.fields_for(user))
        save_chat(event)


def require_own_heat(race: Race, user: User) -> None:
    if race.is_sealed_heat and not race.seating.filter(user=user).exists():
        raise NotAllowed(_("Until the round is over, a heat's chat is for its own players."))


def save_chat(event: Event) -> None:
    """Store and announce a change to a locked event's chat."""
    event.chat_version += 1
    event.save(update_fields=["chat_version"])
    announce_change(FEED, event.code)


def latest_messages(event: Event) -> list[Remark]:
    """With their authors' current player keys, as a stored key may now be someone else's."""
    said = messages_in(event)
    if since := public_since(event):
        said = said.filter(created_at__gte=since)
    messages = latest_unmuted(said, list(kept_out(event)), CHAT_KEPT)
    for message in messages:
        message.player = message.user.player if message.user else message.player
    return messages


def round_chat_fields(event: Event, summary: Summary) -> dict[str, Any]:
    """Fields of a round's `RaceState`. A listed round shows only the chat of listed rounds."""
    race = summary.race
    before = messages_in(event).filter(created_at__lt=race.created_at)
    since = public_since(event)
    was_private = since is not None and race.created_at < since
    if since and not was_private:
        before = before.filter(created_at__gte=since)
    if race.listed:
        before = before.filter(race__listed=True)
    barred = list(kept_out(event))
    earlier = latest_unmuted(before, barred, EARLIER_CHAT_KEPT)
    fields: dict[str, Any] = {"earlier_chat": earlier}
    if barred:
        fields["chat"] = latest_unmuted(race.chat.all(), barred, CHAT_KEPT)
    if (barred or not race.listed) and (readers := chat_readers(event)) is not None:
        if was_private:  # anyone may have joined since
            readers &= {*organisers_of(event), *(seat.user_id for seat in summary.seats)}
        race_ids = {race.pk, *(message.race_id for message in earlier)}
        fields["chat_readers"] = dict.fromkeys(race_ids, readers)
    if race.is_sealed_heat:
        seated = {seat.user_id for seat in summary.seats} - {None, *(one.user_id for one in barred)}
        fields["chat_readers"] = fields.get("chat_readers", {}) | {race.pk: seated}
    return fields


def reload_round(event: Event) -> None:
    """Make sockets reload its races, in the caller's transaction, so that no fault comes between.

    Races are locked before events. So those that someone else has locked wait until the commit.
    """
    if (played := event.latest_round) is None:
        return
    unlocked = played.races.select_for_update(no_key=True, skip_locked=True)
    free = Race.objects.filter(pk__in=list(unlocked.values_list("pk", flat=True)))
    raise_versions_and_announce(free)

    def reload_the_rest() -> None:
        for code in codes_of(played.races.exclude(pk__in=free)):
            # The clock waits for no lock. A room then learns of the round's end from its check.
            with suppress(OperationalError), transaction.atomic():
                save_and_announce(lock_and_advance(code)[0])

    transaction.on_commit(reload_the_rest, robust=True)


def is_shown(message: Remark, played: Round, own_race: int | None, *, is_playing: bool) -> bool:
    """During a round, to someone with a seat in `own_race` or with none.

    What is said elsewhere could give cards away to a player, and so could one heat to another.
    """
    if message.created_at < played.began_at:
        return True
    if is_playing:
        return message.race_id == own_race and not message.aside
    return not played.is_sealed or message.race_id in (None, own_race)
