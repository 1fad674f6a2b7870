"""A race and its standings, which anyone with its code may see."""

from collections.abc import Sequence

from games.engine import places
from games.models import GameStatus, Race, RaceStatus, Rating, Seat, SeatKind
from games.models.game import counts_as_dealt
from games.state import Summary

from .formats import Json, moment
from .namesakes import marks, named
from .readers import deal_is_public

WAITING = "waiting"


def race(summary: Summary, site_url: str = "") -> Json:
    race = summary.race
    host, marked = summary.seat_of(race.host_id), marks(summary.people)
    owner = summary.seat_of(race.owner_id) or race.owner
    chooser = summary.seat_of(race.seed_chosen_by_id) or race.seed_chosen_by
    return {
        "code": race.code,
        "url": site_url + race.get_absolute_url(),
        "host": host.player if host else None,
        "owner": owner.player if owner else None,
        "status": race.status,
        **race.settings,
        "seed": race.dealt.seed if deal_is_public(race) else None,
        "seed_chosen": race.seed_chosen,
        "seed_chosen_by": chooser and named(chooser, marks([*summary.people, chooser])),
        "commitment": race.deal and race.deal.commitment,
        "deal_grade": (race.deal and race.deal.grade) or None,
        "deals_tried": race.deals_tried,
        "ghosts": race.ghosts_id if race.is_finished else None,
        "daily": race.daily and race.daily.day.isoformat(),
        "starts_at": race.starts_at and moment(race.starts_at),
        "ends_at": race.ends_at and moment(race.ends_at),
        "standings": standings(summary),
        "rematch": race.rematch_id,
        "stopped_by": race.stopped_by or None,
        "queue": [named(person, marked) for person in summary.queue],
        "awaited": [named(person, marked) for person in summary.awaited],
        "muted": [named(person, marked) for person in summary.muted],
        "kept_out": [named(person, marked) for person in summary.kept_out],
    }


def standings(summary: Summary) -> list[Json]:
    """A row for each seat, by place. Before the start, in the order that they were taken."""
    marked = marks(summary.people)
    rows = [named(seat, marked) | _progress(summary, seat) for seat in summary.seats]
    if summary.race.status not in (RaceStatus.RUNNING, RaceStatus.FINISHED):
        return rows
    placed = [row for row in rows if row["status"] != GameStatus.VOIDED]
    for row, place in zip(placed, places((r["best"], r["best_ms"]) for r in placed), strict=True):
        row["place"] = place
    return sorted(rows, key=lambda row: row["place"] or len(rows) + 1)


def series(chain: Sequence[Summary], seen_from: Summary) -> Json:
    """A chain of rematches, with its points: one a race, and one for each rival beaten."""
    people: dict[object, Json] = {}
    latest: dict[object, Seat] = {}  # which has the key and the name that they go by now
    for index, summary in enumerate(chain):
        if not summary.race.is_finished:
            latest |= {seat.user_id: seat for seat in summary.seats if seat.user_id in people}
            continue
        rows = {row["player"]: row for row in standings(summary)}
        for seat in summary.seats:
            if seat.kind == SeatKind.GHOST:
                continue
            place = rows[seat.player]["place"]
            # By user, as a guest's key changes when they sign up.
            who: object = seat.user_id or seat.player
            person = people.setdefault(who, {"by_race": [None] * len(chain)})
            latest[who] = seat
            person["by_race"][index] = place and 1 + sum(
                (row["place"] or 0) > place for row in rows.values()
            )
    marked = marks([*latest.values(), *seen_from.people])
    for who, person in people.items():
        person.update(named(latest[who], marked), kind=latest[who].kind)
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


def _progress(summary: Summary, seat: Seat) -> Json:
    tally = summary.tally(seat)
    foundations = tally.foundations if tally else [0] * 8
    return {
        "kind": seat.kind,
        "ready": seat.ready,
        "status": tally.status if tally else WAITING,
        "place": None,
        "seq": tally.seq if tally else 0,
        "score": sum(foundations),
        "best": tally.best if tally else 0,
        "best_ms": tally.best_ms if tally else 0,
        "foundations": foundations,
        **(
            {"stock": tally.stock, "hidden": tally.hidden}
            if tally
            else counts_as_dealt(summary.race)
        ),
        "restarts": 0,  # no move starts a game over
        "hinted": bool(seat.game and seat.game.hinted),
        "records": seat.records,
        "rating": _rating(seat) if summary.race.rated else None,
    }


def _rating(seat: Seat) -> Json | None:
    if (change := getattr(seat, "rating_change", None)) is None:
        return None
    before, after = change.mu_before, change.mu_before + change.mu_gain
    return {"before": Rating.points_of(before), "after": Rating.points_of(after)}
