"""A large event for one reader: of each long list, only the rows that concern them.

Whole, the lists of a thousand entrants would send each of them 300 kB after every round.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from emperor_site.common.json_data import Json
from games.models import RaceStatus

LONGEST_WHOLE = 64
LEADERS, NEWEST, NEIGHBOURS = 10, 24, 2

Shortener = Callable[[str | None], Json]  # from the reader's key
RowsFor = Callable[[str | None], Sequence[Json]]


def short_lists(fields: Json) -> Shortener:
    """The lists among an event's fields. Those that are the same for all are the same objects."""
    standings = fields["standings"]
    finalists = [index for index, row in enumerate(standings) if row["finalist"]]
    at_the_cut = _around(finalists[-1]) if finalists else ()
    lists = {
        "entrants": _short_entrants(fields),
        "waiting": _shortened(fields["waiting"], (), 0),
        "kept_out": _shortened(fields["kept_out"], (), 0),
        "standings": _shortened(standings, [*range(LEADERS), *finalists, *at_the_cut]),
        "season": _shortened(fields["season"], range(LEADERS)),
    }
    return cache(lambda you: {name: rows_for(you) for name, rows_for in lists.items()})


def short_field(field: Json | None) -> Shortener:
    if field is None:
        return lambda you: {"field": None}
    rows_for = _shortened(field["standings"], range(LEADERS))
    return cache(lambda you: {"field": field | {"standings": rows_for(you)}})


def _short_entrants(fields: Json) -> RowsFor:
    """Whoever is in a round gets only their own row. The others' change as their games end."""
    rows = fields["entrants"]
    is_on = fields["race_status"] in (RaceStatus.COUNTDOWN, RaceStatus.RUNNING)
    seated = {row["player"] for row in rows if is_on and row["race"]}
    alone = _shortened(rows, (), 0)
    with_the_newest = _shortened(rows, range(len(rows) - NEWEST, len(rows)), 0)
    return lambda you: alone(you) if you in seated else with_the_newest(you)


def _shortened(
    rows: Sequence[Json], for_all: Iterable[int], neighbours: int = NEIGHBOURS
) -> RowsFor:
    if len(rows) <= LONGEST_WHOLE:
        return lambda you: rows
    shared, index_of = set(for_all), {row["player"]: index for index, row in enumerate(rows)}

    def pick(indexes: Iterable[int]) -> list[Json]:
        return [rows[index] for index in sorted(indexes) if 0 <= index < len(rows)]

    for_others = pick(shared)
    return lambda you: (
        pick({*shared, *_around(index_of[you], neighbours)}) if you in index_of else for_others
    )


def _around(index: int, neighbours: int = NEIGHBOURS) -> range:
    return range(index - neighbours, index + neighbours + 1)
