from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.engine import pace
from games.models import Race, Report, Seat
from games.races.signals import race_finished


@receiver(race_finished)
def report_inhuman_pace(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    """A game that was played too fast for a person is reported."""
    for seat in () if race.together else people:
        _flag_if_inhuman(seat, race.head_start or 0)


def _flag_if_inhuman(seat: Seat, head_start: int) -> None:
    game = seat.game
    if game and game.seq >= pace.FEWEST_DECISIONS:
        own_moves = game.moves.filter(seq__gt=head_start).order_by("seq")
        decisions, ms = pace.decisions(own_moves.values_list("ms", "text"))
        if pace.is_inhuman(decisions, ms):
            reason = f"{decisions} decisions in the first {ms / 1000:.1f} s."
            game.reports.create(source=Report.Source.PACE, reason=reason)
