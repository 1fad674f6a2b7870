"""The one door by which a race leaves the server: for the API, the socket and the pages alike.

Everyone races one deal, so one player's turned card is another's secret. Each function here names
what it sends, so that a new column or attribute stays private until it is added on purpose.
"""

from collections.abc import Set
from datetime import UTC, datetime
from enum import Enum, auto
from typing import Any

from emperor_site.refusals import NotFinished, NotFound
from games.engine import Card, Playthrough, Position, assists, places
from games.models import Race, RaceStatus, Seat, Watch
from games.state import GameState, RaceState, Summary, record_of

Json = dict[str, Any]

MASK = "??"
WAITING = "waiting"


class Sight(Enum):
    """How much a reader sees of everyone's boards."""

    NONE = auto()
    MASKED = auto()
    FULL = auto()


_SPECTATORS: dict[str, Sight] = {
    Watch.MASKED: Sight.MASKED,
    Watch.OPEN: Sight.FULL,
    Watch.PROGRESS: Sight.NONE,
}


def sight(state: RaceState, seat: Seat | None) -> Sight:
    """What the reader in `seat` sees. A spectator has no seat."""
    if state.race.is_finished:
        return Sight.FULL
    if state.race.status != RaceStatus.RUNNING:
        return Sight.NONE
    if own := state.game_of(seat):
        return Sight.NONE if own.is_playing else Sight.FULL
    return _SPECTATORS[state.race.watch]


def deal_is_public(race: Race) -> bool:
    """Whether anyone, an admin included, may see the seed, the logs and all the cards."""
    return race.is_finished


def race(summary: Summary, site_url: str = "") -> Json:
    race = summary.race
    host = summary.seat_of(race.host_id)
    return {
        "code": race.code,
        "url": site_url + race.get_absolute_url(),
        "host": host.player if host else None,
        "status": race.status,
        **{name: getattr(race, name) for name in Race.SETTINGS},
        "seed": race.deal.seed if deal_is_public(race) else None,
        "seed_chosen": race.seed_chosen,
        "commitment": race.deal.commitment,
        "starts_at": race.starts_at and moment(race.starts_at),
        "ends_at": race.ends_at and moment(race.ends_at),
        "standings": standings(summary),
    }


def standings(summary: Summary) -> list[Json]:
    """A row for each seat, by place. Before the start, in the order that they were taken."""
    rows = [_row(summary, seat) for seat in summary.seats]
    if summary.race.status not in (RaceStatus.RUNNING, RaceStatus.FINISHED):
        return rows
    for row, place in zip(rows, places((r["best"], r["best_ms"]) for r in rows), strict=True):
        row["place"] = place
    return sorted(rows, key=lambda row: row["place"])


def game(own: GameState) -> Json:
    """A game, for its player."""
    return {
        "seq": own.seq,
        "status": own.status,
        "legal": sorted(move.text for move in own.play.legal_moves()) if own.is_playing else [],
        "board": board(own.play.position),
        "offers": _offers(own.play) if own.is_playing else {},
    }


def boards(state: RaceState, sight: Sight) -> dict[str, Json]:
    if sight is Sight.NONE:
        return {}
    unseen: set[Card] = set()
    if sight is Sight.MASKED:
        unseen.update(*(g.play.position.face_down for g in state.games.values() if g.is_playing))
    games = ((seat.player, state.game_of(seat)) for seat in state.seats)
    return {player: board(game.play.position, unseen) for player, game in games if game}


def board(position: Position, masked: Set[Card] = frozenset()) -> Json:
    def texts(pile: tuple[Card, ...]) -> list[str]:
        return [MASK if card in masked else card.text for card in pile]

    return {
        "columns": [{"hidden": len(down), "cards": texts(up)} for down, up in position.columns],
        "foundations": position.heights,
        "waste": texts(position.waste),
        "stock": len(position.stock),
    }


def record(summary: Summary) -> Json:
    if summary.race.status == RaceStatus.CANCELLED:
        raise NotFound("A cancelled race has no record.")
    if not deal_is_public(summary.race):
        raise NotFinished
    return record_of(summary).as_json()


def moment(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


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


def _offers(play: Playthrough) -> Json:
    """The assists that apply. Most often, none does."""
    shifts = assists.shifts(play.position)
    offers = {
        "shifts": {run.text: [move.text for move in line] for run, line in shifts.items()},
        "autoplay": [move.text for move in assists.autoplay(play)],
        "finish": [move.text for move in assists.finish(play.position)],
        "dead_end": assists.dead_end(play),
    }
    return {name: offer for name, offer in offers.items() if offer}
