import re
from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils.translation import ngettext

from games.engine import pace
from games.models import Race, Report, Seat
from games.races.signals import race_finished


@receiver(race_finished)
def report_inhuman_pace(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    """A game that was played too fast for a person is reported."""
    for game in () if race.together else (seat.game for seat in people):
        if game and game.seq >= pace.FEWEST_DECISIONS:
            own_moves = game.moves.filter(seq__gt=race.head_start or 0).order_by("seq")
            decisions, ms = pace.decisions(own_moves.values_list("ms", "text"))
            if pace.is_inhuman(decisions, ms):
                reason = f"{decisions} decisions in the first {ms / 1000:.1f} s."
                game.reports.create(source=Report.Source.PACE, reason=reason)


def pace_in_words(reason: str) -> str:
    """Such a report's reason is stored in English. This gives it in the reader's language."""
    count, seconds = re.findall(r"\d[\d.]*", reason)
    return ngettext(
        "%(count)s decision in the first %(seconds)s s.",
        "%(count)s decisions in the first %(seconds)s s.",
        int(count),
    ) % {"count": count, "seconds": seconds}
