"""What the home page says of reports and races. None of it grows with the site's past."""

from datetime import date, timedelta
from typing import NamedTuple, cast

from django.contrib import admin
from django.db.models import Count, Max, Min, Prefetch
from django.http import HttpRequest

from emperor_site.common import steady
from games.admin import display
from games.admin.lists import ListAdmin, MoreThan
from games.admin.search import Days
from games.models import Race, RaceStatus, Report, Seat

DAYS = 14
MOST_COUNTED = 5000
REPORTS_LISTED, RACES_LISTED, PLAYERS_LISTED = 5, 10, 6
SEEN_WITHIN = timedelta(minutes=1)


class OpenReports(NamedTuple):
    total: int
    oldest: list[tuple[Report, str]]  # each with its description


class LiveRace(NamedTuple):
    race: Race
    players: list[tuple[Seat, str]]  # each with their name
    more_players: int


class Playing(NamedTuple):
    races: int
    players: int
    newest: list[LiveRace]


class Day(NamedTuple):
    day: date
    races: int
    players: int


class RecentDays(NamedTuple):
    rows: list[Day]
    most: int  # of any figure, which the bars are scaled to


def open_reports(request: HttpRequest) -> OpenReports:
    """The reports' own admin words them, and keeps their secrets."""
    queue = cast(ListAdmin, admin.site.get_model_admin(Report))
    reports = queue.get_queryset(request).filter(closed_at=None).order_by("id")
    total = reports.order_by()[: MOST_COUNTED + 1].count()
    return OpenReports(
        MoreThan(MOST_COUNTED) if total > MOST_COUNTED else total,
        [(report, queue.describe(report)) for report in reports[:REPORTS_LISTED]],
    )


def playing_now() -> Playing:
    """A game with no clock runs until it is resigned, so only players who are there count."""
    under_way = Race.objects.filter(status__in=[RaceStatus.COUNTDOWN, RaceStatus.RUNNING])
    there = Seat.objects.unfinished().filter(seen_at__gt=steady.now() - SEEN_WITHIN)
    seats = there.filter(race__in=under_way.order_by("-id")[:MOST_COUNTED])
    seated = list(seats.order_by().values_list("race", "user"))
    race_ids = sorted({race for race, _ in seated}, reverse=True)
    newest = Race.objects.filter(pk__in=race_ids[:RACES_LISTED]).order_by("-id")
    players = Prefetch("seating", there.select_related("user"))
    listed = [_with_players(race) for race in newest.prefetch_related(players)]
    return Playing(len(race_ids), len({user for _, user in seated}), listed)


def _with_players(race: Race) -> LiveRace:
    players = display.with_names(race.seating.all())
    return LiveRace(race, players[:PLAYERS_LISTED], len(players[PLAYERS_LISTED:]))


def recent_days() -> RecentDays:
    today = steady.now().date()
    rows = [_count(today - timedelta(days=ago)) for ago in range(DAYS)]
    return RecentDays(rows, max(max(row.races, row.players) for row in rows))


def _count(day: date) -> Day:
    started = Race.objects.filter(Days(day, day).contain("created_at"), starts_at__isnull=False)
    counted = started.order_by("created_at")[: MOST_COUNTED + 1]
    races = counted.aggregate(count=Count("pk"), first=Min("pk"), last=Max("pk"))
    if not races["count"]:
        return Day(day, 0, 0)
    # Without the range, PostgreSQL reads all seats for a busy day.
    seats = Seat.objects.filter(race__in=counted, race__pk__range=(races["first"], races["last"]))
    players = seats.aggregate(count=Count("user", distinct=True))["count"]
    if races["count"] > MOST_COUNTED:
        return Day(day, MoreThan(MOST_COUNTED), MoreThan(players))
    return Day(day, races["count"], players)
