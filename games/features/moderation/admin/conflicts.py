"""A moderator's conflicts of interest. Each function returns a sentence, or "" for none."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Race, Remark, Report, Seat


def in_race(race: Race, moderator: User) -> str:
    if race.seating.filter(user=moderator).exists():
        return _("You have a seat in that race.")
    this_race = Race.objects.filter(pk=race.pk)
    if this_race.filter(Q(kept_out__user=moderator) | Q(mutes__user=moderator)).exists():
        return _("The host of that race has muted you, or keeps you out.")
    if not _competes_in([race], moderator):
        return ""
    if race.is_daily_try:
        return _("You have played in that daily deal.")
    return _("You have played in that series.")


def in_message(message: Remark, moderator: User) -> str:
    if message.user_id == moderator.pk:
        return _("That remark is your own.")
    is_seated = moderator.seats.filter(race=message.race).exists()
    return _("You have a seat in that race.") if is_seated else ""


def in_player(player: User, moderator: User) -> str:
    """Having once raced someone is no conflict: on a small site, everyone has."""
    under_way = Race.objects.filter(seating__user=player, finished_at=None)
    if _competes_in(list(under_way), moderator):
        return _("You are racing that player.")
    open_reports = Report.objects.filter(closed_at=None)
    if open_reports.filter(reporter=player, game__seats__user=moderator).exists():
        return _("That player has reported a game of yours.")
    reported = open_reports.filter(game__seats__user=player).values("game__race")
    if _competes_in(list(Race.objects.filter(pk__in=reported)), moderator):
        return _("You raced that player in a game that is reported.")
    return ""


def _competes_in(races: Collection[Race], moderator: User) -> bool:
    """A result also counts in its series of rematches, and in the table of its daily deal."""
    firsts = {race.first_code for race in races}
    dailies = {race.daily_id for race in races if race.is_daily_try}
    in_series = Q(race__code__in=firsts) | Q(race__series__in=firsts)
    own = Seat.objects.filter(user=moderator)
    return (own.filter(in_series) | own.daily_tries().filter(race__daily__in=dailies)).exists()
