"""What a reader gets of a race's chat."""

from collections.abc import Sequence

from emperor_site.common.json_data import Json, moment
from games.models import Remark
from games.races.namesakes import Speaker, named, speakers_marks
from games.races.state import RaceState

from .readers import Reader


def chat(state: RaceState, who: Reader) -> Json:
    return {
        "chat": _chat_for(state, who),
        "earlier_chat": _earlier_chat_for(state, who),
        "chat_closed": state.race.pk in who.closed_chats,
    }


def chat_frames(before: RaceState, after: RaceState, who: Reader) -> dict[str, Json]:
    """By type, the frames that tell a socket how the chat has changed."""
    frames: dict[str, Json] = {}
    if before.chat is not after.chat:
        old, new = _chat_for(before, who), _chat_for(after, who)
        if old != new:
            frames["chat"] = chat_changes(old, new)
    if before.earlier_chat != after.earlier_chat:
        earlier = _earlier_chat_for(after, who)
        if earlier != _earlier_chat_for(before, who):
            frames["earlier_chat"] = {"earlier_chat": earlier}
    return frames


def chat_changes(before: Sequence[Json], after: Sequence[Json]) -> Json:
    """The fields of a `chat` frame: the messages that are new or changed, and the ids to drop."""
    old, new = ({one["id"]: one for one in messages} for messages in (before, after))
    said = [message for pk, message in new.items() if message != old.get(pk)]
    return {"chat": said, "removed": sorted(old.keys() - new.keys())}


def _chat_for(state: RaceState, who: Reader) -> list[Json]:
    if state.race.pk in who.closed_chats:
        return []
    shown = [message for message in state.chat if who.sees_held_back_chat or not message.aside]
    return show_messages(shown, state.people)


def _earlier_chat_for(state: RaceState, who: Reader) -> list[Json]:
    """A message sent to an earlier race after this one began could name cards: it is held back."""
    race = state.race
    if race.approval and race.pk in who.closed_chats:
        return []
    shown = [one for one in state.earlier_chat if one.race_id not in who.closed_chats]
    began = min(filter(None, [race.first_starts_at, race.starts_at]), default=None)
    held_back = {one.pk for one in shown if began and one.created_at >= began}
    shown = [one for one in shown if who.sees_held_back_chat or one.pk not in held_back]
    return [one | {"aside": one["id"] in held_back} for one in show_messages(shown, state.people)]


def show_messages(messages: Sequence[Remark], people: Sequence[Speaker]) -> list[Json]:
    marked = speakers_marks(messages, people) if messages else {}
    return [
        {
            "id": message.pk,
            **named(message, marked),
            "text": message.text,
            "at": moment(message.created_at),
            "aside": message.aside,
        }
        for message in messages
    ]
