"""Reading a player's past: results that anyone may know, and no way into a private race.

Each query is about one user's seats, so other people's races add no cost.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import (
    BigIntegerField,
    Case,
    Count,
    Exists,
    F,
    Max,
    Min,
    OuterRef,
    Q,
    QuerySet,
    When,
)
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NotFound
from games.engine import places
from games.engine.cards import CARDS
from games.features.ratings.queries import earned_ratings
from games.models import (
    Absentee,
    Applicant,
    Exclusion,
    Game,
    GameStatus,
    Latecomer,
    Mute,
    Race,
    Rating,
    Seat,
)
from games.models.seat import PEOPLE
from games.races.reading import summarised, summary_of
from games.races.state import Summary
from games.races.visibility.races import standings

# What a race keeps of people, besides its seats and its chat.
LISTS = (Absentee, Applicant, Exclusion, Latecomer, Mute)
ROLES = ("host", "owner", "seed_chosen_by")  # the users that a race itself names
_AHEAD = 2**50  # of any id
_WON = Q(game__status=GameStatus.WON, game__best=len(CARDS))


class NoSuchPlayer(NotFound):
    text = _("There is no player of that name.")


class Career(NamedTuple):
    """What someone has done in one variant."""

    games: int
    wins: int
    best: int | None
    fastest_ms: int | None
    rating: Rating | None


class Score(NamedTuple):
    at: datetime
    variant: str
    best: int


class HeadToHead(NamedTuple):
    ahead: int
    tied: int
    behind: int


def find_player(key: str) -> User:
    """By their key, in any letter case. Someone who is suspended cannot be found."""
    try:
        user = User.objects.get_by_natural_key(key)
    except User.DoesNotExist:
        raise NoSuchPlayer from None
    if not user.is_active:
        raise NoSuchPlayer
    return user


def careers_of(user: User) -> dict[str, Career]:
    """For each variant in which `user` has a result."""
    totals = Seat.objects.filter(user=user).results().values_list("race__variant")
    records = Seat.objects.filter(user=user).counted().values_list("race__variant")
    bests = {
        variant: (best, fastest_ms)
        for variant, best, fastest_ms in records.annotate(
            best=Max("game__best"), fastest=Min("game__best_ms", filter=_WON)
        )
    }
    ratings = {rating.variant: rating for rating in earned_ratings().filter(user=user)}
    return {
        variant: Career(games, wins, *bests.get(variant, (None, None)), ratings.get(variant))
        for variant, games, wins in totals.annotate(
            games=Count("pk"), wins=Count("pk", filter=_WON)
        )
    }


def firsts_of(user: User) -> QuerySet[Seat]:
    """First places against other people. Those who share a board are not rivals."""
    others = Seat.objects.filter(race=OuterRef("race"), kind__in=PEOPLE).exclude(pk=OuterRef("pk"))
    best, best_ms = OuterRef("game__best"), OuterRef("game__best_ms")
    ahead = Game.objects.filter(
        Q(best__gt=best) | Q(best=best, best_ms__lt=best_ms), race=OuterRef("race")
    ).exclude(status=GameStatus.VOIDED)
    results = Seat.objects.filter(user=user, race__together=False).results()
    return results.filter(Exists(others), ~Exists(ahead))


def history_of(user: User) -> QuerySet[Seat, int]:
    """The ids of their finished races, latest first. `summaries_of` loads a page of them."""
    finished = Seat.objects.filter(user=user).finished()
    return finished.order_by("-race__finished_at", "-race").values_list("race", flat=True)


def races_in_order(user: User) -> QuerySet[Race]:
    """With a `rank`, which is highest for the newest of those that are unfinished."""
    # Left to itself, Django takes a sum for 32 bits on PostgreSQL, and drops a filter past that.
    rank = Case(
        When(finished_at=None, then=F("pk") + _AHEAD), default="pk", output_field=BigIntegerField()
    )
    return Race.objects.filter(seating__user=user).annotate(rank=rank)


def summaries_of(race_ids: Sequence[int]) -> list[Summary]:
    races = summarised(Race.objects.all()).in_bulk(race_ids)
    return [summary_of(races[pk]) for pk in race_ids if pk in races]


def latest_scores(user: User, count: int) -> list[Score]:
    """Oldest first. A sprint's score stops at its target, so it would look like a bad game."""
    results = Seat.objects.filter(user=user).results().of_whole_games()
    results = results.order_by("-race__finished_at", "-race")
    rows = results.values_list("race__finished_at", "race__variant", "game__best")[:count]
    return [Score(at, variant, best) for at, variant, best in rows if at][::-1]


def head_to_head(user: User, rival: User) -> HeadToHead:
    """How `user` was placed against `rival`, wherever both have a result on their own board."""
    own, theirs = _results_against(user, rival), _results_against(rival, user)
    outcomes = [places([own[race], theirs[race]]) for race in own.keys() & theirs.keys()]
    return HeadToHead(outcomes.count([1, 2]), outcomes.count([1, 1]), outcomes.count([2, 1]))


def _results_against(user: User, rival: User) -> dict[int, tuple[int, int]]:
    shared = Seat.objects.results().filter(race__together=False, race__seating__user=rival)
    rows = shared.filter(user=user).order_by().values_list("race", "game__best", "game__best_ms")
    return {race: (best, best_ms) for race, best, best_ms in rows}


def profile_of(user: User, careers: Mapping[str, Career]) -> Json:
    return {
        "player": user.player,
        "name": user.name,
        "games": sum(career.games for career in careers.values()),
        "wins": sum(career.wins for career in careers.values()),
        "firsts": firsts_of(user).count(),
        "bests": {key: career.best for key, career in careers.items() if career.best is not None},
        "ratings": {key: career.rating.points for key, career in careers.items() if career.rating},
    }


def past_game(summary: Summary, user: User, reader_id: int | None) -> Json:
    """A line of `user`'s history. A race's code lets its reader in, so most get no `url`."""
    race, seat = summary.race, summary.seat_of(user.pk)
    assert seat
    rows = standings(summary)
    own = next(row for row in rows if row["player"] == seat.player)
    placed = sum(row["place"] is not None for row in rows)
    may_enter = race.listed or summary.seat_of(reader_id)
    return {
        **{name: own[name] for name in ("status", "place", "best", "best_ms", "records", "rating")},
        "sprint_to": race.target if race.rules.is_sprint else None,
        "restarts": own["restarts"],
        "url": race.get_absolute_url() if may_enter else None,
        "at": race.finished_at,
        "variant": race.variant,
        "placed": placed,
        "daily": race.is_daily_try,
        "ghosts": any(one.is_ghost for one in summary.seats),
        "solo": len(rows) == 1,
        "rating_undone": race.rated and placed < len(rows),
        "rated": race.rated,
        "together": race.together,
        "practice": own["hinted"] or race.is_aided,
    }
