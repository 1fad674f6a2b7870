"""A game checked against its log and its seed, for a page that stays light with 3,000 moves."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import Any

from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from games import engine
from games.admin.display import clock, players
from games.engine.cards import CARDS
from games.engine_words import explain
from games.models import Deal, Game
from games.models.game import Tally
from games.races import visibility
from games.races.boards import board, steps

_GROUP = 50  # admin.css reserves the height of this many
_ROW = '<tr class="{}"><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>'
WIDTH, HEIGHT = 1000, 100
# The scale is logarithmic, since a script pauses for hundredths and a person for up to minutes.
_SHORTEST_MS, _LONGEST_MS = 10, 100_000
_WIDEST_BAR, _LOWEST_BAR = 20, 4
_CHECKED_COLUMNS = ("seq", "ms", "best_ms", "foundations", "stock", "hidden", "restarts")

LogLines = Sequence[tuple[int, int, str]]  # each move's number, time and text


def audit_of(game: Game) -> dict[str, Any]:
    """For audit.html."""
    race = game.race
    if not race.is_finished:
        return {"is_secret": True}
    log = list(game.moves.order_by("seq").values_list("seq", "ms", "text"))
    if not visibility.deal_is_public(race):
        return {"is_secret": True, "pauses": _pauses(log)}  # times name no card
    faults, plays, boards = deal_faults(race.dealt), [], None
    if cards := stored_cards(race.dealt):
        # Only the moves before the first gap in the log.
        moves = [(ms, text) for expected, (seq, ms, text) in enumerate(log, 1) if seq == expected]
        if len(moves) < max(len(log), game.seq):
            faults.append(_("Move %(seq)d is missing from the log.") % {"seq": len(moves) + 1})
        else:
            faults += _result_faults(game, moves, cards)
        plays = [engine.Playthrough.deal(race.rules, cards)]
        with suppress(engine.EngineError):  # it is among the faults
            for move in moves:
                plays.append(plays[-1].replay([move]))
        dealt = plays[0].position
        boards = {"board": board(dealt), "steps": steps(plays), "face_down": _face_down(dealt)}
    return {"faults": faults, "boards": boards, "rows": _rows(log, plays), "pauses": _pauses(log)}


def deal_faults(deal: Deal) -> list[str]:
    try:
        dealt = Deal.of(deal.seed)
    except engine.InvalidSeed as error:
        return [" ".join([_("The stored seed cannot be dealt."), explain(error)])]
    faults = {
        "order": _("The stored order of the cards does not belong to the seed."),
        "commitment": _("The stored commitment does not belong to the seed."),
        "version": _("The stored version does not belong to the seed."),
    }
    return [fault for name, fault in faults.items() if getattr(deal, name) != getattr(dealt, name)]


def stored_cards(deal: Deal) -> list[engine.Card]:
    """The deal's cards. Empty unless they are two whole decks."""
    with suppress(TypeError, IndexError):
        if len(deal.cards) == len(set(deal.cards)) == len(CARDS):
            return deal.cards
    return []


def _face_down(dealt: engine.Position) -> dict[str, Any]:
    """What is face down at any later time is a part of this, in the same order."""
    columns = [[card.text for card in column.hidden] for column in dealt.columns]
    return {"columns": columns, "stock": [card.text for card in dealt.stock]}


def _result_faults(game: Game, moves: list[tuple[int, str]], cards: list[engine.Card]) -> list[str]:
    record = engine.RecordedGame(players(game.seats.all()), game.status, game.best, moves)
    try:
        replayed = Tally.of(record.verify(game.race.rules, cards))
    except engine.BadRecord as error:
        return [explain(error)]
    text = _("The log gives %(replayed)s for the column “%(column)s”, but %(stored)s is stored.")
    return [
        text % {"column": name, "replayed": getattr(replayed, name), "stored": getattr(game, name)}
        for name in _CHECKED_COLUMNS
        if getattr(game, name) != getattr(replayed, name)
    ]


def _rows(log: LogLines, plays: Sequence[engine.Playthrough]) -> list[str]:
    """A table row for each move, in groups that a browser lays out only as they come into view."""
    rows, before = [], 0
    for step, (seq, ms, text) in enumerate(log, start=1):
        replays = step < len(plays)
        score = plays[step].position.score if replays else ""
        pause = f"{(ms - before) / 1000:.3f}"
        rows.append(("replays" if replays else "broken", seq, text, clock(ms), pause, score))
        before = ms
    groups = (rows[i : i + _GROUP] for i in range(0, len(rows), _GROUP))
    return [format_html_join("", _ROW, group) for group in groups]


def _pauses(log: LogLines) -> dict[str, Any] | None:
    """A chart of the time before each move, as one SVG path."""
    pauses = [after - before for before, after in pairwise([0, *(line[1] for line in log)])]
    if not pauses:
        return None
    step = min(WIDTH / len(pauses), _WIDEST_BAR)
    bars = (f"M{(n + 0.5) * step:.1f} {HEIGHT}v-{_height(ms):.1f}" for n, ms in enumerate(pauses))
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "bars": "".join(bars),
        "bar_width": f"{0.8 * step:.2f}",
        "moves": len(pauses),
        "median": median(pauses) / 1000,
        "longest": max(pauses) / 1000,
    }


def _height(ms: int) -> float:
    """A bar's height. It is never zero, so that moves made at once can still be seen."""
    share = math.log(max(ms, _SHORTEST_MS) / _SHORTEST_MS, _LONGEST_MS / _SHORTEST_MS)
    return min(max(share * HEIGHT, _LOWEST_BAR), HEIGHT)
