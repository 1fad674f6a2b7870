"""An audited game as its page shows it, light enough for a log of thousands of moves."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import format_html_join

from games import visibility
from games.engine import Playthrough
from games.models import Game, RaceStatus

from . import pauses
from .audit import Audit, audit_game
from .display import clock, players

_GROUP = 50  # admin.css reserves the height of this many
_ROW = '<tr class="{}"><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>'


def review(game: Game) -> dict[str, Any]:
    """For review.html."""
    race = game.race
    if visibility.deal_is_public(race):
        audit = audit_game(game, players(game.seats.all()))
        return {
            "faults": audit.faults,
            "row_groups": row_groups(audit),
            "boards": steps(audit.plays) if audit.plays else None,
            "pauses": pauses.chart(audit.log),
        }
    if race.status == RaceStatus.CANCELLED:
        return {"secret": "for good, as the race was cancelled"}
    until = "the daily deal's day is over" if race.is_sealed else "the race is finished"
    return {"secret": f"until {until}, because admins race too"}


def row_groups(audit: Audit) -> list[str]:
    """A table row for each move, in groups that a browser lays out only as they come into view."""
    rows, before = [], 0
    for step, (seq, ms, text) in enumerate(audit.log, start=1):
        replays = step < len(audit.plays)
        score = audit.plays[step].position.score if replays else ""
        pause = f"{(ms - before) / 1000:.3f}"
        rows.append(("replays" if replays else "broken", seq, text, clock(ms), pause, score))
        before = ms
    groups = (rows[i : i + _GROUP] for i in range(0, len(rows), _GROUP))
    return [format_html_join("", _ROW, group) for group in groups]


def steps(plays: Sequence[Playthrough]) -> visibility.Json:
    """The first board and what each move changed, for replay.js."""
    return {"board": visibility.board(plays[0].position), "steps": visibility.steps(plays)}
