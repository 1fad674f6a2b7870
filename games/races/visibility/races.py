"""A race's public fields and standings, and the snapshot that one reader gets of it."""

from collections.abc import Mapping

from emperor_site.common import steady
from emperor_site.common.json_data import Json, moment
from games.engine import places
from games.models import Game, GameStatus, RaceStatus, Seat
from games.models.game import Tally
from games.models.seat import PersonalBest
from games.models.settings import USUAL_GRACE
from games.races.bots import BOT_PROFILES
from games.races.formats import format_of
from games.races.idle import stop_time
from games.races.namesakes import marks, named
from games.races.state import RaceState, Summary

from .cards import boards, game
from .chat import chat
from .readers import Reader, Sight, deal_is_public, reader

WAITING, _PLAYING, _VOIDED = "waiting", GameStatus.PLAYING.value, GameStatus.VOIDED.value

_FULL_GAME_BESTS = (PersonalBest.BEST, PersonalBest.FASTEST)


def race(summary: Summary, site_url: str = "", *, with_private_links: bool = False) -> Json:
    shown = race_without_standings(summary, site_url, with_private_links=with_private_links)
    return shown | {"standings": standings(summary)}


def race_without_standings(
    summary: Summary, site_url: str = "", *, with_private_links: bool = False
) -> Json:
    race = summary.race
    host = summary.seat_of(race.host_id)
    owner = summary.seat_of(race.owner_id) or race.owner
    chooser = summary.seat_of(race.seed_chosen_by_id) or race.seed_chosen_by
    played = race.round
    # A list of races does not load who may see a private event's code, so it shows that to nobody.
    hides_event = race.is_closed_to_strangers and "event" not in summary.private_links
    shown: Json = {
        "code": race.code,
        "url": site_url + race.get_absolute_url(),
        "host": host.player if host else None,
        "owner": owner.player if owner else None,
        "status": race.status,
        "format": format_of(race),
        **race.settings,
        "grace": race.seconds_after_a_win,
        "grace_chosen": race.grace != USUAL_GRACE,
        "seed": race.dealt.seed if deal_is_public(race) else None,
        "seed_chosen": race.seed_chosen,
        "seed_chosen_by": chooser and named(chooser, marks([*summary.people, chooser])),
        "commitment": race.deal and race.deal.commitment,
        "deal_grade": (race.deal and race.deal.grade) or None,
        "deals_tried": race.deals_tried,
        "starts_at": race.starts_at and moment(race.starts_at),
        "waits_for_players": race.waits_for_players,
        "ends_at": race.ends_at and moment(race.ends_at),
        "resumed_at": race.resumed_at and moment(race.resumed_at),
        "lost_ms": race.lost_ms,
        "stopped_by": race.stopped_by or None,
        "approval": race.approval,
        **{
            name: [named(person, summary.marks) for person in getattr(summary, name)]
            for name in ("kept_out", "applicants", "muted", "queue", "awaited")
        },
        "ghosts": race.ghosts_id if race.is_finished else None,
        "rematch": race.rematch_id,
        "daily": race.daily and race.daily.day.isoformat(),
        "quick": race.is_quick,
        "open_to": race.open_to,
        "gathers_until": race.gathers_until and moment(race.gathers_until),
        "ladder": summary.ladder,
        "aided": race.is_aided,
        "head_start": race.head_start,
        "event": played.event_id if played and not hides_event else None,
        "round": played and played.number,
        "heats": played and played.heats,
        "is_final": bool(played and played.is_final),
    }
    return shown if with_private_links else shown | dict.fromkeys(summary.private_links)


def snapshot(state: RaceState, user_id: int | None, site_url: str) -> Json:
    seat, who = state.seat_of(user_id), reader(state, user_id)
    own = state.game_of(seat)
    return shared_snapshot(state, who, site_url) | {
        "you": seat and seat.player,
        "game": own and game(own),
        "boards": boards(state, who.sight),
    }


def shared_snapshot(state: RaceState, who: Reader, site_url: str) -> Json:
    """The part of a snapshot that is the same for everyone with this `Reader`, without boards."""
    return {
        "now": moment(steady.now()),
        "race": race(state, site_url, with_private_links=who.gets_private_links),
        "sees_boards": who.sight is not Sight.NONE,
        "sealed": who.is_sealed_out,
        "away": list(state.away),
        **chat(state, who),
    }


def standings(summary: Summary) -> list[Json]:
    """A row for each seat, by place. Before the start, in the order of joining."""
    rows = [named(seat, summary.marks) | _standing(summary, seat) for seat in summary.seats]
    return _by_place(summary, rows)


def standings_after_moves(
    state: RaceState, before: RaceState, rows: Mapping[str, Json]
) -> list[Json]:
    """`standings`, from the `rows` of an earlier state. Only those who moved are worked out."""
    copies = []
    for seat in state.seats:
        row, game_id = rows[seat.player].copy(), seat.game_id or 0
        if (own := state.games.get(game_id)) and own is not before.games.get(game_id):
            row |= _progress(seat, own.status, Tally.of(own.play))
        copies.append(row)
    return _by_place(state, copies)


def _standing(summary: Summary, seat: Seat) -> Json:
    game, user = seat.game, seat.user
    status = summary.games.get(game.pk, game).status if game else WAITING
    rating = getattr(seat, "rating_change", None) if summary.race.rated else None
    return {
        "kind": seat.kind,
        "program": seat.program,
        "level": seat.level or None,
        "bot_rating": BOT_PROFILES[seat.level].rating if seat.level else None,
        "ready": seat.ready,
        "place": None,  # `_by_place` sets it
        "status": status,
        **_progress(seat, status, summary.tally(seat)),
        "hinted": bool(game and game.hinted),
        "stop_reason": (game and game.stop_reason) or None,
        "rating": rating and rating.in_points,
        "records": [record for record in seat.records if record in _FULL_GAME_BESTS],
        "fastest_sprint": PersonalBest.SPRINT in seat.records,
        "notable_best": PersonalBest.NOTABLE in seat.records,
        # Not `seat.player`: the user may have been renamed, and someone else may have that key now.
        "profile": user.player if user and user.is_active and not user.is_guest else None,
    }


def _progress(seat: Seat, status: str, tally: Game | Tally) -> Json:
    """The fields of a standing that a move changes."""
    stops_at = stop_time(seat, tally.ms) if status == _PLAYING else None
    return {
        "seq": tally.seq,
        "score": sum(tally.foundations),
        "best": tally.best,
        "best_ms": tally.best_ms,
        "foundations": tally.foundations,
        "stock": tally.stock,
        "hidden": tally.hidden,
        "restarts": tally.restarts,
        "stuck": status == _PLAYING and tally.stuck,
        "stops_at": stops_at and moment(stops_at),
    }


def _by_place(summary: Summary, rows: list[Json]) -> list[Json]:
    if summary.race.status not in (RaceStatus.RUNNING, RaceStatus.FINISHED):
        return rows
    placed = [row for row in rows if row["status"] != _VOIDED]
    for row, place in zip(placed, places((r["best"], r["best_ms"]) for r in placed), strict=True):
        row["place"] = place
    return sorted(rows, key=lambda row: row["place"] or len(rows) + 1)
