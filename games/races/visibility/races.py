"""A race and its standings, which anyone with its code may see."""

from django.utils import timezone

from emperor_site.common.json_data import Json, moment
from games.chat.visibility import chat_of, earlier_chat
from games.engine import places
from games.models import GameStatus, RaceStatus, Rating, Seat
from games.models.game import counts_as_dealt
from games.races.namesakes import marks, named
from games.races.state import RaceState, Summary

from .cards import boards, game
from .readers import deal_is_public, hears_asides, sight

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


def snapshot(state: RaceState, user_id: int | None, site_url: str) -> Json:
    seat = state.seat_of(user_id)
    own = state.game_of(seat)
    return {
        "now": moment(timezone.now()),
        "you": seat and seat.player,
        "race": race(state, site_url),
        "game": own and game(own),
        "boards": boards(state, sight(state, user_id)),
        "chat": chat_of(state, hears_asides(state, user_id)),
        "earlier_chat": earlier_chat(state),
        "sealed": state.is_sealed_to(user_id),
        "away": list(state.away),
    }
