"""An audited game as its page shows it, light enough for a log of thousands of moves."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import format_html_join

from games import visibility
from games.engine import Playthrough

from .audit import Audit
from .display import clock

_ROW = '<tr class="{}"><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>'


def move_rows(audit: Audit) -> str:
    """A table row for each move. A template's loop takes several times as long."""
    rows, before = [], 0
    for step, (seq, ms, text) in enumerate(audit.log, start=1):
        replays = step < len(audit.plays)
        score = audit.plays[step].position.score if replays else ""
        pause = f"{(ms - before) / 1000:.3f}"
        rows.append(("replays" if replays else "broken", seq, text, clock(ms), pause, score))
        before = ms
    return format_html_join("", _ROW, rows)


def packed_boards(plays: Sequence[Playthrough]) -> dict[str, Any]:
    """Every board, as indexes into a list of parts, since a move leaves most piles as they were.

    replay.js unpacks them.
    """
    parts: dict[str, tuple[int, Any]] = {}
    steps = []
    for play in plays:
        board = visibility.board(play.position)
        piles = [board["stock"], board["waste"], board["foundations"], *board["columns"]]
        steps.append([parts.setdefault(repr(pile), (len(parts), pile))[0] for pile in piles])
    return {"parts": [pile for _, pile in parts.values()], "steps": steps}
