"""A game that was played too fast for a person is reported at the finish."""

from collections.abc import Sequence

from django.db.models import F

from accounts.models import User
from games.engine import pace
from games.models import Race, Report, Seat
from games.models.report import MAX_REASON_LENGTH
from games.races.hooks import RaceHooks


class Hooks(RaceHooks):
    page_context = {"longest_report": MAX_REASON_LENGTH}

    def on_finish(self, race: Race, people: Sequence[Seat]) -> None:
        for seat in () if race.together else people:
            _flag_if_inhuman(seat, race.head_start or 0)

    def personal_data(self, user: User) -> dict[str, object]:
        made = Report.objects.filter(reporter=user).order_by("pk")
        columns = ("reason", "created_at", "closed_at", "upheld")
        return {"reports.json": list(made.values(*columns, race=F("game__race__code")))}


def _flag_if_inhuman(seat: Seat, head_start: int) -> None:
    game = seat.game
    if game and game.seq >= pace.ENOUGH_TO_TELL:
        own_moves = game.moves.filter(seq__gt=head_start).order_by("seq")
        decisions, ms = pace.decisions(own_moves.values_list("ms", "text"))
        if pace.is_inhuman(decisions, ms):
            reason = f"{decisions} decisions in the first {ms / 1000:.1f} s."
            game.reports.create(source=Report.Source.PACE, reason=reason)
