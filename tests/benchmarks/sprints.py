"""Who gets to the line of a default sprint, and who beats whom.

    python -m tests.benchmarks.sprints [--sprints 200] [--target 24] [--variant V] [--seeds WORD]

The deals are chosen, and the bots think and keep pace, as on the server. No clock is waited for.
"""
# ruff: noqa: E402

import argparse
import os
import time
from datetime import timedelta
from itertools import count, islice, pairwise
from random import Random
from statistics import fmean, median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from games.engine import VARIANTS, Playthrough, Rules, deal_cards, places
from games.engine.moves import RESTART
from games.races.bots import BOT_PROFILES, move_times
from games.races.formats import SPRINT
from games.solver import Level, prove
from games.solver.bots import race_on
from games.solver.careless import obvious_move, one_try, random_move

LIMIT_MS = 1000 * SPRINT.settings["time_limit"]
CARELESS = {"random": (random_move, 0.5), "obvious": (obvious_move, 0.8)}  # and seconds a move
SHARED_PACE = Level.FAIR


def careless_moves(deal, mover, random):
    """Without end, unless it wins."""
    while True:
        for move, position in one_try(deal, mover, random):
            yield move
            if position.is_won:
                return
        yield RESTART


def raced(dealt, moves, times):
    """The playthrough when the moves, or the time, have run out."""
    play = dealt
    for move, ms in zip(moves, times, strict=False):
        if ms >= LIMIT_MS:
            break
        play = play.play(move, ms)
    return play


def beats(one, other):
    return places([(one.best, one.best_ms), (other.best, other.best_ms)]) == [1, 2]


def share(outcomes):
    outcomes = list(outcomes)
    return f"{sum(outcomes) / len(outcomes):.1%}"


def default_sprints(rules, word, number):
    began, grades = time.process_time(), [SPRINT.settings["grade"]]
    seeds = ((n, f"{word} {n}") for n in count())
    chosen = ((n, seed) for n, seed in seeds if prove(rules.variant, seed, rules.target, grades))
    found = list(islice(chosen, number))
    seconds = (time.process_time() - began) / number
    print(f"{number} of {found[-1][0] + 1} deals were chosen, in {seconds:.2f} s each", flush=True)
    return [Playthrough.deal(rules, deal_cards(seed)) for _, seed in found]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sprints", type=int, default=200)
    parser.add_argument("--target", type=int, default=SPRINT.settings["target"])
    parser.add_argument("--variant", choices=VARIANTS, default="emperor")
    parser.add_argument("--seeds", default="sprint")
    asked = parser.parse_args()
    rules = Rules(VARIANTS[asked.variant], target=asked.target, restarts=True)
    deals = default_sprints(rules, asked.seeds, asked.sprints)

    own_pace, one_pace, styles = {}, {}, count()
    for name, (mover, seconds) in CARELESS.items():
        ms = round(1000 * seconds)
        own_pace[name] = [
            raced(deal, careless_moves(deal.position, mover, Random(next(styles))), count(ms, ms))
            for deal in deals
        ]
    for level in Level:
        own_pace[level], one_pace[level] = [], []
        for deal, style in zip(deals, styles, strict=False):
            moves = race_on(deal, level, style)
            own_pace[level].append(raced(deal, moves, move_times(level, style, len(moves))))
            one_pace[level].append(raced(deal, moves, move_times(SHARED_PACE, style, len(moves))))

    def in_one_try(play):
        return play.position.is_won and not play.restarts

    print("player | s a move | first try | moves | extra | in time | time | v fair | v strong")
    for name, plays in own_pace.items():
        unhurried = one_pace.get(name, plays)
        moves = [play.seq for play in unhurried if in_one_try(play)]
        pairs = zip(unhurried, one_pace[Level.MASTER], strict=True)
        extra = [own.seq - best.seq for own, best in pairs if in_one_try(own) and in_one_try(best)]
        seconds = [play.best_ms / 1000 for play in plays if play.position.is_won]
        print(
            name,
            CARELESS[name][1] if name in CARELESS else BOT_PROFILES[name].seconds_a_move,
            share(map(in_one_try, unhurried)),
            median(moves or [0]),
            f"{fmean(extra or [0]):+.1f}",
            share(play.position.is_won for play in plays),
            timedelta(seconds=round(median(seconds or [0]))),
            *(share(map(beats, plays, own_pace[rival])) for rival in (Level.FAIR, Level.STRONG)),
            sep=" | ",
        )
    for weak, strong in [*pairwise(Level), *pairwise([Level.EASY, Level.FAIR, Level.STRONG])]:
        print(f"At one pace, {strong} beats {weak}:", end=" ")
        print(share(map(beats, one_pace[strong], one_pace[weak])))


if __name__ == "__main__":
    main()
