"""The table of points over a chain of rematches."""

from collections import defaultdict
from collections.abc import Sequence

from emperor_site.common.json_data import Json
from games.engine import places
from games.models import Race, Seat
from games.models.race import chain_of

from .namesakes import marks, named
from .participants import newest_known_to, private_before
from .reading import summarised, summary_of
from .visibility import standings


def points_for(place: int, field: Sequence[int]) -> int:
    """One point for taking part, and one for each player of the `field` who placed lower."""
    return 1 + sum(other > place for other in field)


def series_table(race: Race, user_id: int | None) -> Json:
    """The chain that a race is in, as far as this reader may follow it."""
    known = chain_of(race).filter(pk__lte=newest_known_to(race, user_id).pk)
    chain = [summary_of(one) for one in summarised(known)]
    # Both are keyed by user id if there is one, as a guest's key changes when they sign up.
    points: dict[int | str, list[int | None]] = defaultdict(lambda: [None] * len(chain))
    latest: dict[int | str, Seat] = {}  # the newest seat has their current key and name
    for index, summary in enumerate(chain):
        place_of = {row["player"]: row["place"] for row in standings(summary)}
        field = list(filter(None, place_of.values()))
        for seat in summary.seats:
            who, place = seat.user_id or seat.player, place_of[seat.player]
            if summary.race.is_finished and not seat.is_ghost:
                points[who][index] = place and points_for(place, field)
            if who in points:
                latest[who] = seat

    seen_from = next(summary for summary in chain if summary.race == race)
    marked = marks([*latest.values(), *seen_from.people])
    totals = {who: sum(filter(None, by_race)) for who, by_race in points.items()}
    rows = [
        named(latest[who], marked)
        | {"kind": latest[who].kind, "by_race": points[who], "points": totals[who], "place": place}
        for who, place in zip(totals, places((total, 0) for total in totals.values()), strict=True)
    ]
    private = set(private_before(race).values_list("pk", flat=True))
    return {
        "races": [
            {"code": None if one.pk in private else one.code, "status": one.status}
            for one in (summary.race for summary in chain)
        ],
        "standings": sorted(rows, key=lambda row: row["place"]),
    }
