"""Whom the measure of foresight flags: cheats, and honest players of several styles.

    python -m tests.benchmarks.foresight [--deals 400] [--variant V] [--seeds WORD]

The deals are chosen as on the server, and each style plays each once. A player is a sample of one
style's games, and is counted as flagged if their total reaches the flag after any of them.
"""
# ruff: noqa: E402

import argparse
import os
from collections import defaultdict
from functools import partial
from itertools import accumulate, count, islice
from random import Random
from statistics import fmean

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from games.engine import VARIANTS, Playthrough, Rules, deal_cards
from games.engine.moves import DRAW, RESTART
from games.races.formats import GENTLE, SPRINT
from games.solver import Grade, Level, prove
from games.solver.bots import MOST_RESTARTS, race_on
from games.solver.careless import obvious_move, one_try, random_move
from games.solver.foresight import Foresight, assess
from tests.cheats import follows_the_solver, peeks_at_the_stock

GAMES, LONG_RUN = 10, 30
PLAYERS = 10_000  # of each style, since an honest one is flagged so seldom
KINDS = {  # the line, and the grades of a winnable deal
    "full, any deal": (104, None),
    "full, winnable": (104, list(Grade)),
    "full, easy": (104, [Grade.EASY]),
    "sprint": (SPRINT.settings["target"], [SPRINT.settings["grade"]]),
    "newcomers' sprint": (GENTLE["target"], [GENTLE["grade"]]),
}


def careless(mover, dealt, random):
    moves = []
    for _ in range(1 + MOST_RESTARTS * dealt.position.rules.restarts):
        steps = list(one_try(dealt.position, mover, random))
        moves += [*(move for move, _ in steps), RESTART]
        if steps[-1][1].is_won:
            break
    return moves[:-1]


def bot(level, dealt, random):
    return race_on(dealt, level, random.getrandbits(32))


LEVELS = Level.NOVICE, Level.EASY, Level.FAIR, Level.SHARP, Level.STRONG
HONEST = {
    "only draws": lambda dealt, random: [DRAW] * len(dealt.position.stock),
    "random": partial(careless, random_move),
    "obvious": partial(careless, obvious_move),
    **{level.value: partial(bot, level) for level in LEVELS},
}
CHEATS = {
    "follows the solver": lambda dealt, random: follows_the_solver(dealt.position),
    "peeks at the stock": lambda dealt, random: peeks_at_the_stock(dealt.position, random),
}


def seeds_of(rules, grades, word, number):
    seeds = (f"{word} {n}" for n in count())
    chosen = (
        seed for seed in seeds if not grades or prove(rules.variant, seed, rules.target, grades)
    )
    return list(islice(chosen, number))


def is_ever_flagged(games):
    totals = accumulate(games, lambda total, game: Foresight.total([total, game]))
    return any(total.is_flagged for total in totals)


def share_flagged(games, length, random):
    length = min(length, len(games))
    return fmean(is_ever_flagged(random.sample(games, length)) for _ in range(PLAYERS))


def measure(rules, seeds, random):
    """Each style's games. It goes by deal, to reuse the panel's work."""
    games = defaultdict(list)
    for seed in seeds:
        dealt = Playthrough.deal(rules, deal_cards(seed))
        for style, play in (HONEST | CHEATS).items():
            if moves := play(dealt, random):
                games[style].append(assess(rules, seed, list(map(str, moves))).foresight)
    return games


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=400, help="Of each kind.")
    parser.add_argument("--variant", choices=VARIANTS, default="emperor")
    parser.add_argument("--seeds", default="foresight")
    parser.add_argument("--kind", choices=KINDS, action="append", help="Default: all.")
    asked = parser.parse_args()

    for kind in asked.kind or KINDS:
        target, grades = KINDS[kind]
        rules = Rules(VARIANTS[asked.variant], target=target, restarts=target < 104)
        word = f"{asked.seeds} {kind}"
        seeds, random = seeds_of(rules, grades, word, asked.deals), Random(word)
        print(kind)
        for style, games in measure(rules, seeds, random).items():
            mean = fmean(game.deviations for game in games)
            soon, later = (1000 * share_flagged(games, n, random) for n in (GAMES, LONG_RUN))
            flagged = f"of 1,000, {soon:.1f} flagged within {GAMES}, {later:.1f} within {LONG_RUN}"
            print(f"  {style}: {mean:+.2f} in {len(games)} games; {flagged}", flush=True)


if __name__ == "__main__":
    main()
