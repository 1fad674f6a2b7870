"""All that one reader gets of a race at one moment."""

from django.utils import timezone

from games.models import Seat
from games.state import RaceState

from .cards import boards, game
from .formats import Json, moment
from .races import race
from .readers import hears_asides, sight


def snapshot(state: RaceState, seat: Seat | None, site_url: str) -> Json:
    own = state.game_of(seat)
    return {
        "now": moment(timezone.now()),
        "you": seat and seat.player,
        "race": race(state, site_url),
        "game": own and game(own),
        "boards": boards(state, sight(state, seat)),
        "chat": chat(state, hears_asides(state, seat)),
        "away": list(state.away),
    }


def chat(state: RaceState, with_asides: bool) -> list[Json]:
    return [
        {
            "id": remark.pk,
            "player": remark.player,
            "name": remark.name,
            "text": remark.text,
            "at": moment(remark.created_at),
            "aside": remark.aside,
        }
        for remark in state.chat
        if with_asides or not remark.aside
    ]
