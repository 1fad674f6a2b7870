"""When a moderator has something to gain from an action. Each answer says what, or is empty."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import User
from games.admin.moderating import SEATED
from games.models import Race, Report, Seat


def in_race(race: Race, moderator: User) -> str:
    if race.seating.filter(user=moderator).exists():
        return SEATED
    this_race = Race.objects.filter(pk=race.pk)
    if this_race.filter(Q(kept_out__user=moderator) | Q(mutes__user=moderator)).exists():
        return "The host of that race has muted you, or keeps you out."
    if _competes_in([race], moderator):
        return f"You have played in that {'daily deal' if race.is_daily_try else 'series'}."
    return ""


def in_player(player: User, moderator: User) -> str:
    """Having once raced someone is no stake: on a small site, everyone has."""
    under_way = Race.objects.filter(seating__user=player, finished_at=None)
    if _competes_in(list(under_way), moderator):
        return "You are racing that player."
    open_reports = Report.objects.filter(closed_at=None)
    if open_reports.filter(reporter=player, game__seats__user=moderator).exists():
        return "That player has reported a game of yours."
    reported = open_reports.filter(game__seats__user=player).values("game__race")
    if _competes_in(list(Race.objects.filter(pk__in=reported)), moderator):
        return "You raced that player in a game that is reported."
    return ""


def _competes_in(races: Collection[Race], moderator: User) -> bool:
    """A result also counts in its series of rematches, and in the table of its daily deal."""
    firsts = {race.first_code for race in races}
    dailies = {race.daily_id for race in races if race.is_daily_try}
    in_series = Q(race__code__in=firsts) | Q(race__series__in=firsts)
    in_table = Q(race__daily__in=dailies, race__ghosts=None)
    return Seat.objects.filter(in_series | in_table, user=moderator).exists()
