"""A moderator's conflicts of interest. Each function returns a sentence, or "" for none."""

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import gettext as _

from accounts.models import User
from games.features.events.admission import organisers_of
from games.models import Race, Remark, Report, Seat


def in_race(race: Race, moderator: User) -> str:
    if race.seating.filter(user=moderator).exists():
        return _("You have a seat in that race.")
    this_race = Race.objects.filter(pk=race.pk)
    if _is_barred_from(this_race, moderator):
        return _("The host of that race has muted you, or keeps you out.")
    if not _competes_in(this_race, moderator):
        return ""
    if race.is_daily_try:
        return _("You have played in that daily deal.")
    if race.is_heat:
        return _("You have a seat in another heat of that round.")
    return _("You have played in that series.")


def in_races(races: QuerySet[Race], moderator: User) -> str:
    if _competes_in(races, moderator):
        return _("You have played in one of those races, or in its series, round or daily deal.")
    if _is_barred_from(races, moderator):
        return _("The host of one of those races has muted you, or keeps you out.")
    return ""


def in_report(report: Report, moderator: User) -> str:
    if report.game:
        return in_race(report.game.race, moderator)
    if report.kind == Report.Kind.MESSAGE:
        return in_message(Remark(user_id=report.author_id, race_id=report.race_id), moderator)
    if report.event and moderator.pk in organisers_of(report.event):
        return _("You organise that event.")
    if report.author_id == moderator.pk:
        return _("That name is your own.")
    return in_player(report.author, moderator) if report.author else ""


def in_message(message: Remark, moderator: User) -> str:
    if message.user_id == moderator.pk:
        return _("That message is your own.")
    is_seated = moderator.seats.filter(race=message.race_id).exists()
    return _("You have a seat in that race.") if is_seated else ""


def in_player(player: User, moderator: User) -> str:
    """Having once raced someone is no conflict: on a small site, everyone has."""
    under_way = Race.objects.filter(seating__user=player, finished_at=None)
    if _competes_in(under_way, moderator):
        return _("You are racing that player.")
    open_reports = Report.objects.filter(closed_at=None)
    if open_reports.filter(reporter=player, game__seats__user=moderator).exists():
        return _("That player has reported a game of yours.")
    if open_reports.filter(reporter=player, author=moderator).exists():
        return _("That player has reported your name, or a message of yours.")
    reported = open_reports.filter(game__seats__user=player).values("game__race")
    if _competes_in(Race.objects.filter(pk__in=reported), moderator):
        return _("You raced that player in a game that is reported.")
    return ""


def _is_barred_from(races: QuerySet[Race], moderator: User) -> bool:
    lists = (moderator.exclusions, moderator.mutes)
    return any(rows.filter(race__in=races).exists() for rows in lists)


def _competes_in(races: QuerySet[Race], moderator: User) -> bool:
    """A result also counts in its series of rematches, its round, and its daily deal's table."""
    firsts = races.values(first=Coalesce(NullIf("series", Value("")), "code"))
    dailies = Seat.objects.daily_tries().filter(race__in=races).values("race__daily")
    in_series = Q(race__code__in=firsts) | Q(race__series__in=firsts)
    in_round = Q(race__round__in=races.values("round"))
    own = Seat.objects.filter(user=moderator)
    return (
        own.filter(in_series | in_round) | own.daily_tries().filter(race__daily__in=dailies)
    ).exists()
