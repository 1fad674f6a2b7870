"""Logs of the same moves, as a script or a quick person would time them."""

import math

from games.engine import Move
from games.engine.assists import autoplay, finish, shifts
from games.engine.moves import DRAW

TAP_MS, ROUND_TRIP_MS, SPREAD = 130, 20, 0.4


def by_a_script(moves, seconds):
    return [(round(1000 * seconds * n / len(moves)), move) for n, move in enumerate(moves, start=1)]


def by_a_person(play, moves, random, ms_a_move):
    """They tap through the stock, take every assist, and tap out what they have played before.

    Each gesture's time varies about its mean, as reaction times do.
    """
    log, ms, left, met = [], 0, list(map(Move.parse, moves)), set()
    while left:
        position, safe = play.position, autoplay(play)
        offers = [finish(position), *map(list, shifts(position).values())]
        line = max((each for each in offers if each == left[: len(each)]), key=len, default=[])
        if left[0] in safe:
            mean = ROUND_TRIP_MS
        else:
            mean = TAP_MS if left[0] is DRAW or (position, left[0]) in met else ms_a_move
        met.add((position, left[0]))
        ms += round(random.lognormvariate(math.log(mean) - SPREAD**2 / 2, SPREAD))
        for _ in line or left[:1]:
            play = play.play(move := left.pop(0))
            log.append((ms, move.text))
    return log


def starting_over(moves, times=5, opening=40):
    return [*moves[: min(opening, len(moves) - 1)], "restart"] * times + list(moves)


def with_an_outage(log, share=0.8):
    """All that was played in the first `share` of the game arrives at once."""
    mended = round(share * log[-1][0])
    return [(max(ms, mended), move) for ms, move in log]
