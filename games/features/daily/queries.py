"""Reading tries at the daily deals. Only scores and times are loaded, which give no card away."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, Max, Min, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from accounts.names import username_key
from emperor_site.common.refusals import NotFound
from games.engine import VARIANTS, places
from games.models import Daily, Game, GameStatus, Seat
from games.models.seat import SeatQuerySet, ahead_of
from games.races.formats import SPRINT

from .days import end_of

LONGEST_GAP = timedelta(days=2)  # between two days of a streak
MAIN_VARIANT = next(iter(VARIANTS))


class DailyDeal(NamedTuple):
    daily: Daily  # not saved, if nobody has begun it
    finishers: int  # in its table
    own: Seat | None  # the reader's try, finished or not

    @property
    def result(self) -> Game | None:
        """The reader's game, once it is finished, unless it was voided."""
        game = self.own.game if self.own and self.own.race.is_finished else None
        return game if game and game.status != GameStatus.VOIDED else None

    @property
    def is_programs(self) -> bool:
        """Whether the reader's try is left out of the table as a program's."""
        return bool(self.own and (self.own.program or (self.own.user and self.own.user.program)))


class Row(NamedTuple):
    """A line of a day's table. It has no race code, as a try is an unlisted race."""

    place: int
    best: int
    best_ms: int
    status: str
    user_id: int | None
    has_profile: bool | None
    # These three come from the account, or from the seat if the account was deleted.
    username: str
    name: str
    kind: str
    colour: str | None
    emblem: str | None
    program: bool = False  # never in a table

    @property
    def player(self) -> str:
        return self.username.lower()


def _in_tables() -> SeatQuerySet:
    """An account that becomes a program's leaves the tables, with its earlier tries."""
    return Seat.objects.daily_tries().of_people().exclude(user__program=True).results().unaided()


def _tries_of(user_id: int | None) -> SeatQuerySet:
    return Seat.objects.daily_tries().filter(user=user_id) if user_id else Seat.objects.none()


def new_daily(day: date, variant: str, format_name: str) -> Daily:
    """Not yet saved. A sprint gets the line and the clock that its format has now."""
    daily = Daily(day=day, variant=variant, format=format_name, sealed_until=end_of(day))
    if daily.is_sprint:
        daily.target, daily.time_limit = SPRINT.settings["target"], SPRINT.settings["time_limit"]
    return daily


def deals_of(day: date, user_id: int | None) -> dict[tuple[str, str], DailyDeal]:
    """All of a day's deals by variant and format, the sprints first."""
    deals = {
        (variant, format_name): DailyDeal(new_daily(day, variant, format_name), 0, None)
        for format_name in Daily.Format.values
        for variant in VARIANTS
    }
    seats = _tries_of(user_id).filter(race__daily__day=day).select_related("race", "game", "user")
    tries = {seat.race.daily_id: seat for seat in seats}
    table = _in_tables().filter(race__daily=OuterRef("pk")).order_by().values("race__daily")
    size = Subquery(table.annotate(size=Count("pk")).values("size"))
    for daily in Daily.objects.filter(day=day).annotate(size=Coalesce(size, 0)):
        deals[daily.variant, daily.format] = DailyDeal(daily, daily.size, tries.get(daily.pk))
    return deals


def table_of(daily: Daily) -> list[Row]:
    """Its results, best first."""
    if daily.pk is None:
        return []
    seats = _in_tables().filter(race__daily=daily)
    rows = seats.order_by("-game__best", "game__best_ms", "pk").values_list(
        *("game__best", "game__best_ms", "game__status", "user", "user__is_active"),
        Coalesce("user__username", "player"),
        Coalesce("user__name", "name"),
        Coalesce("user__kind", "kind"),
        *("user__colour", "user__emblem"),
    )
    ranked = zip(places(row[:2] for row in rows), rows, strict=True)
    return [Row(place, *row) for place, row in ranked]


def game_in_table(day: date, variant: str, format_name: str, player: str) -> Game:
    """By the key that the table shows, which is the account's, or else a former player's."""
    seats = _in_tables().filter(
        Q(user__username_key=username_key(player)) | Q(user=None, player=player),
        race__daily__in=Daily.objects.filter(day=day, variant=variant, format=format_name),
    )
    if (game := Game.objects.filter(pk__in=seats.values("game")).first()) is None:
        raise NotFound(_("That player has no game in this table."))
    return game


def place_of(game: Game, daily: Daily) -> int:
    """The place of a try that is in its table, without loading that."""
    return _in_tables().filter(ahead_of(game), race__daily=daily).count() + 1


def days_played(user_id: int | None) -> dict[date, bool]:
    """The days on which the user finished a try, and whether they won one."""
    days = _tries_of(user_id).results().order_by().values_list("race__daily__day")
    wins = Count("pk", filter=Q(game__status=GameStatus.WON))
    return {day: bool(count) for day, count in days.annotate(wins=wins)}


def streak_of(user_id: int | None, today: date) -> int:
    return streak_in(days_played(user_id), today)


def streak_in(played: Iterable[date], today: date) -> int:
    """How many days were `played`, since last missing two days in a row.

    One may be missed because days are in UTC: in California, Monday morning and Tuesday evening
    are two days apart. Today is not missed until it is over.
    """
    streak, later = 0, today
    for day in sorted(played, reverse=True):
        if later - day > LONGEST_GAP:
            break
        streak, later = streak + 1, day
    return streak


def days_around(day: date) -> dict[str, date | None]:
    """The nearest `earlier` and `later` days on which a person had a try."""
    tries = Seat.objects.daily_tries().of_people().filter(race__daily=OuterRef("pk"))
    return Daily.objects.filter(Exists(tries)).aggregate(
        earlier=Max("day", filter=Q(day__lt=day)), later=Min("day", filter=Q(day__gt=day))
    )
