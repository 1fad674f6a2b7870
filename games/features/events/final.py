"""The final: after the last round, an evening's best race once more for its first places."""

from collections.abc import Iterable
from typing import TypeVar

from games.models import Entrant, Event
from games.models.settings import MOST_SEATS

from .roster import Attendee
from .tables import season_of

FEWEST_FINALISTS = 2

Someone = TypeVar("Someone", Entrant, Attendee)


def is_final_next(event: Event) -> bool:
    played = event.latest_round
    is_to_come = event.final is not None and played is not None and not played.is_final
    return is_to_come and event.is_running and event.round >= event.rounds


def finalists_among(entrants: Iterable[Someone], event: Event) -> list[Someone]:
    """The best of these in the running evening, and all who are level with the last of them.

    One race seats them, so if more are level than it holds, those who entered first go through.
    """
    assert event.final
    by_id = {entrant.pk: entrant for entrant in entrants}
    table = [row for row in season_of(event).evenings[-1].table if row.entrant in by_id]
    if len(table) < FEWEST_FINALISTS:
        return []
    cut = table[: event.final][-1].place
    return [by_id[row.entrant] for row in table[:MOST_SEATS] if row.place <= cut]
