"""The chat is loaded with its race, and sent in snapshots and as it changes."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from emperor_site.common.json_data import Json, moment
from games.models import Mute, Race, Remark
from games.models.race import NEVER_SEALED, chain_of
from games.models.seat import Person
from games.races.hooks import RaceHooks
from games.races.insiders import private_before
from games.races.namesakes import named, speakers_marks
from games.races.serializers import people_field
from games.races.state import RaceState, Summary
from games.races.visibility import Reader

CHAT_KEPT, EARLIER_CHAT_KEPT = 100, 30


class Hooks(RaceHooks):
    race_fields = {"muted": people_field("muted", "Whom the host has silenced.")}

    def on_rematch(self, race: Race, following: Race) -> None:
        for muted in User.objects.filter(mutes__race=race):
            following.mutes.create(**Mute.fields_for(muted))

    def load(self, summary: Summary) -> dict[str, Any]:
        race, muted = summary.race, summary.muted
        return {"chat": remarks_of(race, muted), "earlier_chat": earlier_remarks_of(race, muted)}

    def snapshot_fields(self, state: RaceState, who: Reader) -> Json:
        return {
            "chat": _chat_for(state, who),
            "earlier_chat": _earlier_chat_for(state, who),
            "chat_closed": state.race.pk in who.closed_chats,
        }

    def frames(self, before: RaceState, after: RaceState, who: Reader) -> dict[str, Json]:
        frames: dict[str, Json] = {}
        if before.chat is not after.chat:
            old, new = (
                {one["id"]: one for one in _chat_for(state, who)} for state in (before, after)
            )
            if old != new:
                said = [remark for pk, remark in new.items() if remark != old.get(pk)]
                frames["chat"] = {"chat": said, "removed": sorted(old.keys() - new.keys())}
        if before.earlier_chat != after.earlier_chat:
            earlier = _earlier_chat_for(after, who)
            if earlier != _earlier_chat_for(before, who):
                frames["earlier_chat"] = {"earlier_chat": earlier}
        return frames


def chat_of(state: RaceState, with_asides: bool) -> list[Json]:
    heard = [remark for remark in state.chat if with_asides or not remark.aside]
    return show_remarks(heard, state.people)


def _chat_for(state: RaceState, who: Reader) -> list[Json]:
    return [] if state.race.pk in who.closed_chats else chat_of(state, who.hears_asides)


def _earlier_chat_for(state: RaceState, who: Reader) -> list[Json]:
    """What was said there since this race began could give its cards away, and so is an aside."""
    race = state.race
    if race.approval and race.pk in who.closed_chats:
        return []
    heard = [one for one in state.earlier_chat if one.race_id not in who.closed_chats]
    asides = {one.pk for one in heard if race.starts_at and one.created_at >= race.starts_at}
    heard = [one for one in heard if who.hears_asides or one.pk not in asides]
    return [one | {"aside": one["id"] in asides} for one in show_remarks(heard, state.people)]


def show_remarks(remarks: Sequence[Remark], people: Sequence[Person]) -> list[Json]:
    marked = speakers_marks(remarks, people)
    return [
        {
            "id": remark.pk,
            **named(remark, marked),
            "text": remark.text,
            "at": moment(remark.created_at),
            "aside": remark.aside,
        }
        for remark in remarks
    ]


def remarks_of(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    if not race.chat_version:
        return []
    return _latest(race.chat.all(), muted, CHAT_KEPT)


def earlier_remarks_of(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    """What was said in the races before it, less those that must stay private."""
    if not race.is_rematch:
        return []
    earlier = chain_of(race).filter(NEVER_SEALED, pk__lt=race.pk)
    remarks = Remark.objects.filter(race__in=earlier.exclude(pk__in=private_before(race)))
    kept_out = race.kept_out.exclude(user=None).values("user")
    return _latest(remarks.exclude(user__in=kept_out), muted, EARLIER_CHAT_KEPT)


def _latest(remarks: QuerySet[Remark], muted: Sequence[Mute], count: int) -> list[Remark]:
    heard = remarks.exclude(user__in=[mute.user_id for mute in muted if mute.user_id])
    return list(heard.order_by("-id")[:count])[::-1]
