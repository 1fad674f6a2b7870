"""What a reader gets of the chat."""

from collections.abc import Sequence

from emperor_site.common.json_data import Json, moment
from games.models import Remark
from games.races.namesakes import named, speakers_marks
from games.races.state import RaceState


def chat_of(state: RaceState, with_asides: bool) -> list[Json]:
    return _remarks([remark for remark in state.chat if with_asides or not remark.aside], state)


def earlier_chat(state: RaceState) -> list[Json]:
    """Of the races before it in its chain. They are over, so nothing in it is an aside any more."""
    return [remark | {"aside": False} for remark in _remarks(state.earlier_chat, state)]


def _remarks(remarks: Sequence[Remark], state: RaceState) -> list[Json]:
    marked = speakers_marks(remarks, state.people)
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
