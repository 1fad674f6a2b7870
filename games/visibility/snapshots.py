"""All that one reader gets of a race at one moment."""

from collections.abc import Sequence

from django.utils import timezone

from games.models import Remark
from games.state import RaceState

from .cards import boards, game
from .formats import Json, moment
from .namesakes import named, speakers_marks
from .races import race
from .readers import hears_asides, sight


def snapshot(state: RaceState, user_id: int | None, site_url: str) -> Json:
    seat = state.seat_of(user_id)
    own = state.game_of(seat)
    return {
        "now": moment(timezone.now()),
        "you": seat and seat.player,
        "race": race(state, site_url),
        "game": own and game(own),
        "boards": boards(state, sight(state, user_id)),
        "chat": chat(state, hears_asides(state, user_id)),
        "earlier_chat": earlier_chat(state),
        "sealed": state.is_sealed_to(user_id),
        "away": list(state.away),
    }


def chat(state: RaceState, with_asides: bool) -> list[Json]:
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
