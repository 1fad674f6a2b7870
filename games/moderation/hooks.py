"""A game that was played too fast for a person is reported at the finish."""

from games.engine import pace
from games.models import Report, Seat


def _flag_if_inhuman(seat: Seat) -> None:
    game = seat.game
    if game and game.seq >= pace.ENOUGH_TO_TELL:
        decisions, ms = pace.decisions(game.moves.order_by("seq").values_list("ms", "text"))
        if pace.is_inhuman(decisions, ms):
            reason = f"{decisions} decisions in the first {ms / 1000:.1f} s."
            game.reports.create(source=Report.Source.PACE, reason=reason)
