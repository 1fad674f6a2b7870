"""The chat is loaded with its race, and sent in snapshots and as it changes."""

from typing import Any

from accounts.models import User
from emperor_site.common.json_data import Json
from games.models import Mute, Race
from games.races import visibility
from games.races.hooks import RaceHooks
from games.races.serializers import people_field
from games.races.state import RaceState, Summary

from .visibility import chat_of, earlier_chat, earlier_remarks_of, remarks_of


class Hooks(RaceHooks):
    race_fields = {"muted": people_field("muted", "Whom the host has silenced.")}

    def on_rematch(self, race: Race, following: Race) -> None:
        for muted in User.objects.filter(mutes__race=race):
            following.mutes.create(**Mute.fields_for(muted))

    def load(self, summary: Summary) -> dict[str, Any]:
        race, muted = summary.race, summary.muted
        return {"chat": remarks_of(race, muted), "earlier_chat": earlier_remarks_of(race, muted)}

    def snapshot_fields(self, state: RaceState, user_id: int | None) -> Json:
        with_asides = visibility.hears_asides(state, user_id)
        return {"chat": chat_of(state, with_asides), "earlier_chat": earlier_chat(state)}

    def frames(self, before: RaceState, after: RaceState, with_asides: bool) -> dict[str, Json]:
        frames: dict[str, Json] = {}
        if before.chat is not after.chat:
            old, new = (
                {one["id"]: one for one in chat_of(state, with_asides)} for state in (before, after)
            )
            if old != new:
                said = [remark for pk, remark in new.items() if remark != old.get(pk)]
                frames["chat"] = {"chat": said, "removed": sorted(old.keys() - new.keys())}
        if before.earlier_chat != after.earlier_chat:
            frames["earlier_chat"] = {"earlier_chat": earlier_chat(after)}
        return frames
