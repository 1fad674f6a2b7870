"""Reporting games that were played too fast for a person."""

import re

from django.db import transaction
from django.utils.translation import ngettext

from games.background.jobs import Job
from games.engine import pace
from games.models import Game, Report


def check_a_pace() -> bool:
    """Read the log of one game that awaits the check. Returns whether there was one."""
    waiting = Game.objects.filter(awaits_pace_check=True)
    if (game := waiting.select_related("race").first()) is None:
        return False
    own_moves = game.moves.filter(seq__gt=game.race.head_start or 0).order_by("seq")
    decisions, ms = pace.decisions(own_moves.values_list("ms", "text"))
    with transaction.atomic():
        is_first = waiting.filter(pk=game.pk).update(awaits_pace_check=False)  # of the workers
        if is_first and pace.is_inhuman(decisions, ms):
            reason = f"{decisions} decisions in the first {ms / 1000:.1f} s."
            game.reports.create(source=Report.Source.PACE, reason=reason)
    return True


def pace_in_words(reason: str) -> str:
    """Such a report's reason is stored in English. This gives it in the reader's language."""
    count, seconds = re.findall(r"\d[\d.]*", reason)
    return ngettext(
        "%(count)s decision in the first %(seconds)s s.",
        "%(count)s decisions in the first %(seconds)s s.",
        int(count),
    ) % {"count": count, "seconds": seconds}


JOBS = [Job(check_a_pace)]
