"""The table of points over a chain of rematches."""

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
    """One for the race, and one for each of the field's places that is lower."""
    return 1 + sum(other > place for other in field)


def series_table(race: Race, user_id: int | None) -> Json:
    """The chain that a race is in, as far as this reader may follow it."""
    known = chain_of(race).filter(pk__lte=newest_known_to(race, user_id).pk)
    chain = [summary_of(one) for one in summarised(known)]
    seen_from = next(summary for summary in chain if summary.race == race)
    people: dict[object, Json] = {}
    latest: dict[object, Seat] = {}  # which has the key and the name that they go by now
    for index, summary in enumerate(chain):
        if not summary.race.is_finished:
            latest |= {seat.user_id: seat for seat in summary.seats if seat.user_id in people}
            continue
        rows = {row["player"]: row for row in standings(summary)}
        field = [row["place"] for row in rows.values() if row["place"]]
        for seat in summary.seats:
            if seat.is_ghost:
                continue
            place = rows[seat.player]["place"]
            # By user, as a guest's key changes when they sign up.
            who: object = seat.user_id or seat.player
            person = people.setdefault(who, {"by_race": [None] * len(chain)})
            latest[who] = seat
            person["by_race"][index] = place and points_for(place, field)
    marked = marks([*latest.values(), *seen_from.people])
    for who, person in people.items():
        person.update(named(latest[who], marked), kind=latest[who].kind)
        person["points"] = sum(filter(None, person["by_race"]))
    for person, place in zip(
        people.values(), places((p["points"], 0) for p in people.values()), strict=True
    ):
        person["place"] = place

    private = set(private_before(seen_from.race).values_list("pk", flat=True))

    def code(race: Race) -> str | None:
        return None if race.pk in private else race.code

    return {
        "races": [{"code": code(s.race), "status": s.race.status} for s in chain],
        "standings": sorted(people.values(), key=lambda person: person["place"]),
    }
