"""The table of points over a chain of rematches.

Whatever changes a race's seats or results also changes its version. So each race's points are
cached under its version, and a whole table under the versions of the races that it shows.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

import orjson
from cachetools import LRUCache, cached

from accounts.models import User
from emperor_site.common.json_data import Json
from games.engine import places
from games.models import GameStatus, Race, RaceStatus, Seat, SeatKind
from games.models.race import chain_of

from .boards import Packed
from .namesakes import marks, named
from .participants import newest_known_to, private_before
from .reading import summarised, summary_of


class _Link(NamedTuple):
    """A race of a chain, at one version."""

    code: str
    version: int
    status: str


class _Result(NamedTuple):
    who: int | str  # their user id if they have one, as a guest's key changes when they sign up
    player: str
    name: str
    kind: str
    program: bool
    points: int | None
    colour: str | None = None
    emblem: str | None = None


_results: LRUCache[_Link, list[_Result]] = LRUCache(40_000, lambda results: 1 + len(results))
_results_lock = Lock()
_tables: LRUCache[object, Packed] = LRUCache(4_000_000, lambda table: 2000 + 2 * len(table.plain))


def points_for(field: Sequence[int]) -> list[int]:
    """For each place, one point for taking part, and one for each player who placed lower."""
    in_order = sorted(field)
    return [1 + len(field) - bisect(in_order, place) for place in field]


def series_file(race: Race, user_id: int | None) -> Packed:
    """The chain that a race is in, as far as this reader may follow it."""
    known = chain_of(race).filter(pk__lte=newest_known_to(race, user_id).pk)
    return _packed_table(race, tuple(map(_Link._make, known.values_list(*_Link._fields))))


@cached(_tables, lambda race, chain: (race.code, chain), Lock())
def _packed_table(race: Race, chain: Sequence[_Link]) -> Packed:
    private = set(private_before(race).values_list("code", flat=True))
    races = [{"code": None if c in private else c, "status": status} for c, _, status in chain]
    return Packed.of(orjson.dumps({"races": races, "standings": _standings(race, chain)}))


def _standings(seen_from: Race, chain: Sequence[_Link]) -> list[Json]:
    points: dict[int | str, list[int | None]] = defaultdict(lambda: [None] * len(chain))
    latest: dict[int | str, _Result] = {}  # the newest seat has their current key and name
    for index, (link, results) in enumerate(zip(chain, _results_of(chain), strict=True)):
        is_finished = link.status == RaceStatus.FINISHED
        for result in results:
            if is_finished or result.who in points:
                points[result.who][index], latest[result.who] = result.points, result

    # Not with a race's points, which stay cached while their owner changes emblem.
    users = User.objects.filter(pk__in=[who for who in latest if isinstance(who, int)])
    for pk, colour, emblem in users.values_list("pk", "colour", "emblem"):
        latest[pk] = latest[pk]._replace(colour=colour, emblem=emblem)

    people = [
        person
        for race in summarised(Race.objects.filter(pk=seen_from.pk))
        for person in summary_of(race).people
    ]
    marked = marks([*latest.values(), *people])
    totals = {who: sum(filter(None, by_race)) for who, by_race in points.items()}
    rows = [
        named(latest[who], marked)
        | {"kind": latest[who].kind, "program": latest[who].program}
        | {"by_race": points[who], "points": totals[who], "place": place}
        for who, place in zip(totals, places((total, 0) for total in totals.values()), strict=True)
    ]
    return sorted(rows, key=lambda row: row["place"])


def _results_of(chain: Sequence[_Link]) -> list[list[_Result]]:
    with _results_lock:
        known = {link: _results[link] for link in chain if link in _results}
    new = _read_results([link for link in chain if link not in known])
    with _results_lock:
        _results.update(new)
    return [known[link] if link in known else new[link] for link in chain]


def _read_results(links: Sequence[_Link]) -> dict[_Link, list[_Result]]:
    """In one query. Ghosts get no points, but whoever places above one gets a point for it."""
    seats_of: dict[str, list[Any]] = {link.code: [] for link in links}
    who = ("user", "player", "name", "kind", "program")
    columns = (*who, "game__status", "game__best", "game__best_ms")
    rows = Seat.objects.filter(race__code__in=seats_of)
    for row in rows.values_list("race__code", *columns, named=True):
        seats_of[row.race__code].append(row)
    results = {}
    for link, seats in zip(links, seats_of.values(), strict=True):
        finishers = seats if link.status == RaceStatus.FINISHED else []
        placed = [seat for seat in finishers if seat.game__status != GameStatus.VOIDED]
        field = places((seat.game__best, seat.game__best_ms) for seat in placed)
        points = dict(zip(placed, points_for(field), strict=True))
        results[link] = [
            _Result(
                seat.user or seat.player,
                seat.player,
                seat.name,
                seat.kind,
                seat.program,
                points.get(seat),
            )
            for seat in seats
            if seat.kind != SeatKind.GHOST
        ]
    return results
