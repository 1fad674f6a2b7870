"""A race and its standings, which anyone with its code may see."""

from collections.abc import Sequence

from games.engine import places
from games.models import Race, RaceStatus, Seat
from games.models.person import Person
from games.state import Summary

from .formats import Json, moment
from .readers import deal_is_public

WAITING = "waiting"


def race(summary: Summary, site_url: str = "") -> Json:
    race = summary.race
    host = summary.seat_of(race.host_id)
    return {
        "code": race.code,
        "url": site_url + race.get_absolute_url(),
        "host": host.player if host else None,
        "status": race.status,
        **race.settings,
        "seed": race.deal.seed if deal_is_public(race) else None,
        "seed_chosen": race.seed_chosen,
        "commitment": race.deal.commitment,
        "starts_at": race.starts_at and moment(race.starts_at),
        "ends_at": race.ends_at and moment(race.ends_at),
        "standings": standings(summary),
        "rematch": race.rematch_id,
        "queue": _named(summary.queue),
        "muted": _named(summary.muted),
    }


def standings(summary: Summary) -> list[Json]:
    """A row for each seat, by place. Before the start, in the order that they were taken."""
    rows = [_row(summary, seat) for seat in summary.seats]
    if summary.race.status not in (RaceStatus.RUNNING, RaceStatus.FINISHED):
        return rows
    for row, place in zip(rows, places((r["best"], r["best_ms"]) for r in rows), strict=True):
        row["place"] = place
    return sorted(rows, key=lambda row: row["place"])


def series(chain: Sequence[Summary], seen_from: Summary) -> Json:
    """A chain of rematches, with its points: one a race, and one for each rival beaten."""
    people: dict[object, Json] = {}
    for index, summary in enumerate(chain):
        if not summary.race.is_finished:
            for seat in summary.seats:
                if known := people.get(seat.user_id):
                    known.update(player=seat.player, name=seat.name)
            continue
        rows = {row["player"]: row for row in standings(summary)}
        for seat in summary.seats:
            place = rows[seat.player]["place"]
            # By user, as a guest's key changes when they sign up.
            person = people.setdefault(
                seat.user_id or seat.player, {"by_race": [None] * len(chain)}
            )
            person.update(player=seat.player, name=seat.name)
            person["by_race"][index] = 1 + sum(row["place"] > place for row in rows.values())
    for person in people.values():
        person["points"] = sum(filter(None, person["by_race"]))
    for person, place in zip(
        people.values(), places((p["points"], 0) for p in people.values()), strict=True
    ):
        person["place"] = place

    def code(race: Race) -> str | None:
        # A race that anyone can find must not lead back to one that was private.
        hidden = race.pk < seen_from.race.pk and seen_from.race.listed and not race.listed
        return None if hidden else race.code

    return {
        "races": [{"code": code(s.race), "status": s.race.status} for s in chain],
        "standings": sorted(people.values(), key=lambda person: person["place"]),
    }


def _row(summary: Summary, seat: Seat) -> Json:
    tally = summary.tally(seat)
    foundations = tally.foundations if tally else [0] * 8
    return {
        "player": seat.player,
        "name": seat.name,
        "kind": seat.kind,
        "ready": seat.ready,
        "status": tally.status if tally else WAITING,
        "place": None,
        "seq": tally.seq if tally else 0,
        "score": sum(foundations),
        "best": tally.best if tally else 0,
        "best_ms": tally.best_ms if tally else 0,
        "foundations": foundations,
    }


def _named(people: Sequence[Person]) -> list[Json]:
    return [{"player": person.player, "name": person.name} for person in people]
