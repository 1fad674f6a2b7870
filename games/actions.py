"""The Python API, as for `emperor shell`: every write, a function each. Nothing of ours imports it.

Actions take a race's code as it was typed, return the `Race`, and raise a `Refusal`.
"""
# ruff: noqa: F401

from collections.abc import Sequence as _Sequence
from datetime import datetime as _datetime
from typing import NamedTuple as _NamedTuple

from emperor_site.common import steady as _steady
from games.bots.actions import add_bot
from games.chat.actions import remove_remark, say, set_muted
from games.daily.actions import play_daily
from games.hints.actions import take_hint
from games.moderation.actions import cancel_race, close_reports, report_game, suspend, void_game
from games.players.actions import claim_races, delete_account, reinstate, withdraw
from games.players.jobs import clear_away
from games.races import locking as _locking
from games.races import moves as _moves
from games.races.lobby import join_race, leave_race, let_in, remove_player, set_ready, start_race
from games.races.moves import Turn, Verdict, resign
from games.races.reading import current_race
from games.races.seating import check_on_host, stamp_seats
from games.races.settings import change_settings, create_race
from games.reviews.jobs import request_review
from games.series.actions import rematch, set_queued


class Run(_NamedTuple):
    """Turns that one player sends in a row."""

    code: str
    user_id: int
    turns: _Sequence[Turn]


def play_runs(runs: _Sequence[Run]) -> list[Verdict]:
    now = _steady.now()
    verdicts = _moves.play_moves([_moves.SentMoves(*run, [now] * len(run.turns)) for run in runs])
    for code in {run.code for run in runs}:
        _locking.catch_up(code)
    return verdicts


def settle_due_races() -> _datetime | None:
    """Move on the races whose time has come. Returns when the next is due."""
    for code in _locking.due_races()[0]:
        _locking.catch_up(code)
    return _locking.due_races()[1]


__all__ = [name for name in dir() if not name.startswith("_")]
