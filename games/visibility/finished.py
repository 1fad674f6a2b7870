"""What only a finished race gives: its record, and its replay."""

from collections.abc import Sequence
from itertools import pairwise

from emperor_site.refusals import NotFinished, NotFound
from games.engine import Move, Playthrough, Record
from games.models import RaceStatus
from games.state import Summary, record_of

from .cards import board
from .formats import Json
from .readers import deal_is_public


def record(summary: Summary) -> Json:
    return _record(summary).as_json()


def replay(summary: Summary) -> Json:
    """Every game, step by step, so that a client can show any moment without knowing the rules."""
    record = _record(summary)
    start = Playthrough.deal(record.rules, summary.race.deal.cards)
    games = {}
    for game in record.games:
        plays = [start]
        for ms, text in game.moves:
            plays.append(plays[-1].play(Move.parse(text), ms))
        games[game.player] = steps(plays)
    return {"board": board(start.position), "games": games}


def steps(plays: Sequence[Playthrough]) -> list[Json]:
    """Each move from one playthrough to the next, with the parts of the board that it changed."""
    found = []
    for play, (before, after) in zip(
        plays[1:], pairwise(board(p.position) for p in plays), strict=True
    ):
        changes = {part: value for part, value in after.items() if value != before[part]}
        if "columns" in changes:
            columns = enumerate(after["columns"])
            changes["columns"] = {n: pile for n, pile in columns if pile != before["columns"][n]}
        found.append({"ms": play.ms, "move": str(play.last_move), "changes": changes})
    return found


def _record(summary: Summary) -> Record:
    if summary.race.status == RaceStatus.CANCELLED:
        raise NotFound("A cancelled race has no record.")
    if not deal_is_public(summary.race):
        raise NotFinished
    return record_of(summary)
