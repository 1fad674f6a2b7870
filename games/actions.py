"""The Python API, as for `emperor shell`: every write, a function each. Nothing of ours imports it.

Actions take a race's code as it was typed, return the `Race`, and raise a `Refusal`.
"""
# ruff: noqa: F401

from collections.abc import Sequence as _Sequence

from games.bots.actions import add_bot
from games.chat.actions import remove_remark, say, set_muted
from games.daily.actions import play_daily
from games.hints.actions import take_hint
from games.moderation.actions import cancel_race, close_reports, report_game, suspend, void_game
from games.players.actions import claim_races, delete_account, reinstate, withdraw
from games.players.jobs import clear_away
from games.races.lobby import join_race, leave_race, let_in, remove_player, set_ready, start_race
from games.races.locking import advance_due_races as settle_due_races
from games.races.moves import SentMoves as Run
from games.races.moves import Turn, Verdict, resign
from games.races.moves import play_moves as _play_moves
from games.races.reading import current_race
from games.races.seating import check_on_host, stamp_seats
from games.races.settings import change_settings, create_race
from games.reviews.jobs import request_review
from games.series.actions import rematch, set_queued


def play_runs(runs: _Sequence[Run]) -> list[Verdict]:
    return _play_moves(runs)


__all__ = [name for name in dir() if not name.startswith("_")]
