"""A player's past results, which anyone may read. None of it leads into a private race.

Each query is about one user's seats, so other people's races add no cost.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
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
from games.features.ladder.queries import rating_and_races
from games.features.ratings.queries import earned_ratings
from games.models import Game, GameStatus, Race, Score, Seat
from games.models.seat import PEOPLE
from games.races.emblems import emblem_of
from games.races.reading import summarised, summary_of
from games.races.visibility.races import standings

from .bests import sprint_lines

_RIVALS_SHOWN = 3
LATEST_FIRST = ("-race__finished_at", "-race")
_ABOVE_ANY_ID = 2**50

_REACHED_THE_LINE = Q(game__status=GameStatus.WON)
_ALL_HOME = _REACHED_THE_LINE & Q(race__target=len(CARDS))
_RIVALS_GAMES = Game.objects.filter(race=OuterRef("race")).exclude(pk=OuterRef("game"))
# Heats are ranked as one field, once the last of them is over.
_ONLY_IN_A_HEAT = Score.objects.filter(seat=OuterRef("pk"), round__heats__gt=1).exclude(place=1)
_IS_FIRST = ~Exists(_ONLY_IN_A_HEAT) & ~Exists(
    _RIVALS_GAMES.exclude(status=GameStatus.VOIDED).filter(
        Q(best__gt=OuterRef("game__best"))
        | Q(best=OuterRef("game__best"), best_ms__lt=OuterRef("game__best_ms"))
    )
)
_SCORED_AGAINST_RIVALS = Q(Exists(_RIVALS_GAMES), game__best__gt=0)
# A win, wherever a page counts them. Bots and ghosts are rivals too.
IS_WIN = _ALL_HOME | Q(_REACHED_THE_LINE | _SCORED_AGAINST_RIVALS, _IS_FIRST)


class FastestSprint(NamedTuple):
    variant: str
    target: int
    ms: int
    sprints: int  # how many it is the fastest of


class NoSuchPlayer(NotFound):
    text = _("There is no player of that name.")


def find_player(key: str) -> User:
    """The user with this player key, in any letter case, unless they are suspended."""
    with suppress(User.DoesNotExist):
        if (user := User.objects.get_by_natural_key(key)).is_active:
            return user
    raise NoSuchPlayer


def careers_of(user: User) -> dict[str, Json]:
    """Their totals, records and rating in each variant in which they have a result."""
    seats = Seat.objects.filter(user=user)
    may_set_records = Q(pk__in=seats.counted().of_whole_games())
    totals = (
        seats.results()
        .values(variant=F("race__variant"))
        .annotate(
            games=Count("pk"),
            won=Count("pk", filter=IS_WIN),
            all_home=Count("pk", filter=_ALL_HOME),
            best=Max("game__best", filter=may_set_records),
            fastest_ms=Min("game__best_ms", filter=may_set_records & _ALL_HOME),
        )
    )
    ratings = {rating.variant: rating for rating in earned_ratings().filter(user=user)}
    return {row["variant"]: {**row, "rating": ratings.get(row["variant"])} for row in totals}


def timed_sprints(user: User) -> QuerySet[Seat]:
    """The sprints whose times may be compared, within a variant and a line."""
    return user.seats.counted().filter(_REACHED_THE_LINE, race__target__in=sprint_lines())


def fastest_sprints(user: User) -> list[FastestSprint]:
    """One for each variant and line: the longer line first, and then the variant most played."""
    rows = timed_sprints(user).values_list("race__variant", "race__target")
    fastest = rows.annotate(ms=Min("game__best_ms"), sprints=Count("pk"))
    in_order = fastest.order_by("-race__target", "-sprints", "race__variant")
    return [FastestSprint(*row) for row in in_order]


def first_places(user: User) -> QuerySet[Seat]:
    """First places against other people. Those who share a board are not rivals."""
    others = Seat.objects.filter(race=OuterRef("race"), kind__in=PEOPLE).exclude(pk=OuterRef("pk"))
    results = Seat.objects.filter(user=user, race__together=False).results()
    return results.filter(Exists(others), _IS_FIRST)


def races_in_order(user: User) -> QuerySet[Race]:
    """The user's races, with a `rank` to page by: unfinished ones first, then the newest."""
    # Without `output_field`, Django assumes 32 bits on PostgreSQL, and drops larger filters.
    rank = Case(
        When(finished_at=None, then=F("pk") + _ABOVE_ANY_ID),
        default="pk",
        output_field=BigIntegerField(),
    )
    return Race.objects.filter(seating__user=user).annotate(rank=rank)


def head_to_head(user: User, rival: User) -> dict[str, int]:
    """How `user` was placed against `rival`, wherever both have a result on their own board."""
    own, theirs = _results_against(user, rival), _results_against(rival, user)
    pairs = [places([own[race], theirs[race]]) for race in own.keys() & theirs.keys()]
    return {
        "ahead": pairs.count([1, 2]),
        "tied": pairs.count([1, 1]),
        "behind": pairs.count([2, 1]),
    }


def _results_against(user: User, rival: User) -> dict[object, tuple[int, int]]:
    """By race, or by round, since its heats are one field."""
    theirs = rival.seats.order_by()
    is_shared = Q(race__in=theirs.values("race")) | Q(race__round__in=theirs.values("race__round"))
    shared = user.seats.results().filter(is_shared, race__together=False).order_by()
    rows = shared.values_list("race", "race__round", "game__best", "game__best_ms")
    return {("round", played) if played else race: (best, ms) for race, played, best, ms in rows}


def totals_of(careers: Mapping[str, Json]) -> dict[str, int]:
    return {key: sum(one[key] for one in careers.values()) for key in ("games", "won", "all_home")}


def profile_of(user: User) -> Json:
    """For the API, whose `wins` are only the games with every card home."""
    careers = careers_of(user)
    totals = totals_of(careers)
    return {
        "player": user.player,
        "name": user.name,
        **emblem_of(user),
        "program": user.program,
        "games": totals["games"],
        "races_won": totals["won"],
        "wins": totals["all_home"],
        "firsts": first_places(user).count(),
        "bests": {key: one["best"] for key, one in careers.items() if one["best"] is not None},
        "ratings": {key: one["rating"].points for key, one in careers.items() if one["rating"]},
        "fastest_sprints": [sprint._asdict() for sprint in fastest_sprints(user)],
        "ladder": rating_and_races(user.pk),
    }


def history_of(user: User) -> QuerySet[Seat, int]:
    """The ids of their finished races, latest first. `past_games` loads a page of them."""
    finished = Seat.objects.filter(user=user).finished()
    return finished.order_by(*LATEST_FIRST).values_list("race", flat=True)


def past_games(user: User, race_ids: Sequence[int], reader_id: int | None) -> Iterator[Json]:
    """The user's row of each race's standings. An unlisted race's `url` is only for its players."""
    races = list(summarised(Race.objects.filter(pk__in=race_ids)).order_by("-finished_at", "-pk"))
    in_fields = _places_in_fields(user, [race for race in races if race.is_heat])
    for race in races:
        summary = summary_of(race)
        seat, rows = summary.seat_of(user.pk), standings(summary)
        assert seat
        placed = sum(row["place"] is not None for row in rows)
        is_open = race.listed or summary.seat_of(reader_id)
        rivals = [row for row in rows if row["player"] != seat.player]
        yield next(row for row in rows if row["player"] == seat.player) | {
            "race": race,
            "url": race.get_absolute_url() if is_open else None,
            "rivals": rivals[:_RIVALS_SHOWN] if is_open and not race.is_heat else [],
            "players": len(rows),
            "placed": placed,
            "has_voids": placed < len(rows),
            "has_ghosts": any(one.is_ghost for one in summary.seats),
            **in_fields.get(race.pk, {}),
        }


def _places_in_fields(user: User, heats: Sequence[Race]) -> dict[int, Json]:
    """By heat, their place in its whole round. They have none while that is on, or as a no-show."""
    if not heats:
        return {}
    scores = Score.objects.filter(round__in=[heat.round_id for heat in heats])
    sizes = scores.values("round").annotate(players=Count("pk"), placed=Count("place"))
    by_round = {size["round"]: size for size in sizes}
    own = scores.filter(seat__user=user).values_list("seat__race", "round", "place")
    return {
        race: {"place": place, **{key: by_round[played][key] for key in ("players", "placed")}}
        for race, played, place in own
    }
