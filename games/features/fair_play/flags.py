"""When an assessment opens a report, and how that report reads. A flag does nothing else."""

from django.db.models import Max, QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import User
from games.models import Assessment, Game, GameStatus, Report

from .circumstances import Kind, Weight, kinds_of
from .queries import recent_assessments, total_foresight

_WAYS_TO_PEEK = {
    Kind.SCOUT: _("Another account at their browser or address ran through the stock first."),
    Kind.SAME_BROWSER: _("Another player in the race used their browser."),
    Kind.WATCHING: _("Their own browser watched the open boards."),
}


def way_to_peek(game: Game) -> Kind | None:
    """A circumstance that deserves a report, since foresight hardly shows peeking at the stock.

    A family may take turns at the daily deal on one computer.
    """
    kinds = [Kind.SCOUT] if game.race.is_daily_try else _WAYS_TO_PEEK
    weights = kinds_of([game])[game.pk]
    return next((kind for kind in kinds if weights.get(kind) == Weight.STRONG), None)


def flag_if_suspect(assessment: Assessment, peeking: Kind | None) -> None:
    """Call it in a transaction. A player has at most one open flag for each measure."""
    seat = assessment.game.seats.get()
    # Locked, since another worker may be assessing another of their games.
    player = User.objects.select_for_update(no_key=True).filter(pk=seat.user_id or 0).first()
    if player is None or assessment.game.status == GameStatus.VOIDED:
        return
    _flag_foresight(player)
    if assessment.is_too_fast and not seat.program:
        _flag_pace(player, assessment)
    if peeking:
        _flag_peeking(player, assessment, peeking)


def _flag_foresight(player: User) -> None:
    """The report is of the most telling game."""
    flags = _flags_of(player, Report.Source.FORESIGHT)
    if flags.filter(closed_at=None).exists():
        return
    evidence = _not_yet_judged(recent_assessments(player), flags)
    if (total := total_foresight(evidence)).is_flagged:
        max(evidence, key=lambda each: each.foresight.deviations).game.reports.create(
            source=Report.Source.FORESIGHT,
            figures={"games": len(evidence), "deviations": total.deviations},
        )


def _flag_pace(player: User, assessment: Assessment) -> None:
    """While a flag is open, it counts their other games that are too fast."""
    flags = _flags_of(player, Report.Source.PACE)
    was_flagged = flags.filter(game=assessment.game).exists()  # by an earlier release
    if was_flagged or not _not_yet_judged([assessment], flags):
        return
    if flag := flags.filter(closed_at=None).order_by("pk").first():
        flag.figures["others"] += 1
        flag.save(update_fields=["figures"])
    else:
        figures = {"decisions": assessment.decisions, "ms": assessment.decisions_ms, "others": 0}
        assessment.game.reports.create(source=Report.Source.PACE, figures=figures)


def _flag_peeking(player: User, assessment: Assessment, kind: Kind) -> None:
    flags = _flags_of(player, Report.Source.PEEKING)
    if not flags.filter(closed_at=None).exists() and _not_yet_judged([assessment], flags):
        assessment.game.reports.create(source=Report.Source.PEEKING, figures={"kind": kind})


def _flags_of(player: User, source: Report.Source) -> QuerySet[Report]:
    return Report.objects.filter(source=source, game__in=player.seats.values("game"))


def _not_yet_judged(assessments: list[Assessment], flags: QuerySet[Report]) -> list[Assessment]:
    """Closing a flag settles the games that had finished by then."""
    closed_at = flags.aggregate(at=Max("closed_at"))["at"]
    return [each for each in assessments if not closed_at or closed_at < each.game.race.finished_at]


def flag_in_words(report: Report) -> str:
    """The reason of a report that has `figures`, in the reader's language."""
    figures = report.figures
    if report.source == Report.Source.PEEKING:
        return str(_WAYS_TO_PEEK[figures["kind"]])
    if report.source == Report.Source.FORESIGHT:
        return ngettext(
            "Foresight had reached %(deviations)s after %(games)s game.",
            "Foresight had reached %(deviations)s after %(games)s games.",
            figures["games"],
        ) % {**figures, "deviations": number_format(round(figures["deviations"], 1), 1)}
    pace = ngettext(
        "%(count)s decision in the first %(seconds)s s.",
        "%(count)s decisions in the first %(seconds)s s.",
        figures["decisions"],
    ) % {"count": figures["decisions"], "seconds": number_format(round(figures["ms"] / 1000, 1), 1)}
    others = ngettext(
        "%(others)s more game of theirs was too fast as well.",
        "%(others)s more games of theirs were too fast as well.",
        figures["others"],
    ) % {"others": figures["others"]}
    return f"{pace} {others}" if figures["others"] else pace
