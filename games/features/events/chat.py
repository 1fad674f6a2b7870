"""One chat for a whole event: what is said between its rounds, and in them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.models import Event, Race, Remark
from games.races import chat as in_a_race
from games.races.changes import announce_change, save_and_announce
from games.races.chat import CHAT_KEPT, EARLIER_CHAT_KEPT
from games.races.locking import lock_and_advance
from games.races.state import Summary

from .admission import chat_readers, kept_out, messages_in, public_since, require_may_talk
from .locking import FEED, find_event, lock_event


def say(code: str, user: User, text: str) -> None:
    """While a round is on, it is said there, and may be held back from those who are playing."""
    event = find_event(code)
    if race := event.open_race:
        in_a_race.say(race.code, user, text)
        return
    with transaction.atomic():
        event = lock_event(code)
        require_may_talk(event, user)
        text = in_a_race.allowed_text(user, text)
        event.chat.create(text=text, aside=False, **Remark.fields_for(user))
        save_chat(event)


def save_chat(event: Event) -> None:
    """Store and announce a change to a locked event's chat."""
    event.chat_version += 1
    event.save(update_fields=["chat_version"])
    announce_change(FEED, event.code)


def latest_messages(event: Event) -> list[Remark]:
    """Each under the key that its speaker has today, as the old one may be another's by now."""
    said = messages_in(event).select_related("user")
    if since := public_since(event):
        said = said.filter(created_at__gte=since)
    messages = _latest(said, event, CHAT_KEPT)
    for message in messages:
        message.player = message.user.player if message.user else message.player
    return messages


def in_a_round(event: Event, summary: Summary) -> dict[str, Any]:
    """Fields of a round's `RaceState`. A listed one shows only what was said in listed ones."""
    race = summary.race
    before = messages_in(event).filter(created_at__lt=race.created_at)
    since = public_since(event)
    was_private = since is not None and race.created_at < since
    if since and not was_private:
        before = before.filter(created_at__gte=since)
    if race.listed:
        before = before.filter(race__listed=True)
    earlier = _latest(before, event, EARLIER_CHAT_KEPT)
    fields: dict[str, Any] = {"earlier_chat": earlier}
    if keeps_out := kept_out(event).exists():
        fields["chat"] = _latest(race.chat.all(), event, CHAT_KEPT)
    if (keeps_out or not race.listed) and (readers := chat_readers(event)) is not None:
        if was_private:  # anyone may have joined since
            readers &= {event.owner_id, *(seat.user_id for seat in summary.seats)}
        places = {race.pk, *(message.race_id for message in earlier)}
        fields["chat_readers"] = dict.fromkeys(places, readers)
    return fields


def reload_round(event: Event) -> None:
    """Its pages learn who may now read its chat. After the commit, as a race is locked first."""

    @transaction.atomic
    def reload(code: str) -> None:
        save_and_announce(lock_and_advance(code)[0])

    if event.race_id:
        transaction.on_commit(partial(reload, event.race_id))


def heard_while_playing(messages: Sequence[Remark], race: Race) -> list[Remark]:
    """What is said elsewhere meanwhile could give its cards away, so it is held back."""
    return [
        message
        for message in messages
        if message.created_at < race.created_at
        or (message.race_id == race.pk and not message.aside)
    ]


def _latest(messages: QuerySet[Remark], event: Event, count: int) -> list[Remark]:
    heard = messages.exclude(user__in=kept_out(event).exclude(user=None).values("user"))
    return list(heard.order_by("-id")[:count])[::-1]
