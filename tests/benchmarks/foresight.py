"""Whom the measure of foresight flags: cheats, and honest players of several styles.

    python -m tests.benchmarks.foresight [--honest 1000] [--deals 400] [--variant V] [--seeds WORD]

The deals are chosen as on the server. A player has ten of one kind, and is counted as flagged if
their total reaches the flag after any of those games. Players share deals, so with few deals their
flags come in clusters.
"""
# ruff: noqa: E402

import argparse
import os
from collections import defaultdict
from functools import partial
from itertools import accumulate, count, islice
from random import Random
from statistics import fmean, pstdev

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

GAMES, LONG_RUN, CHEATS_SAMPLED = 10, 30, 1000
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


def measure(rules, seeds, honest, random):
    """Each player's games. A cheat plays every deal. It goes by deal, to reuse the panel's work."""
    players = [(style, 0, seeds) for style in CHEATS]
    styles = list(HONEST)
    players += [(styles[n % len(styles)], n, random.sample(seeds, GAMES)) for n in range(honest)]
    games = defaultdict(lambda: defaultdict(list))
    for seed in seeds:
        dealt = Playthrough.deal(rules, deal_cards(seed))
        for style, number, deals in players:
            if seed in deals and (moves := (HONEST | CHEATS)[style](dealt, random)):
                games[style][number].append(assess(rules, seed, list(map(str, moves))).foresight)
    return {style: list(each.values()) for style, each in games.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--honest", type=int, default=1000)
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
        players = measure(rules, seeds, asked.honest // len(KINDS), random)
        print(kind)
        for style in filter(players.get, HONEST):
            totals = [Foresight.total(games).deviations for games in players[style]]
            flagged = sum(map(is_ever_flagged, players[style]))
            spread = f"{fmean(totals):+.2f} ± {pstdev(totals):.2f}, at most {max(totals):.2f}"
            print(f"  {style}: {flagged} of {len(totals)} flagged; totals {spread}")
        for style in CHEATS:
            [games] = players[style]
            line = (
                f"  {style}: {fmean(game.deviations for game in games):+.2f} in {len(games)} games"
            )
            for length in (GAMES, min(LONG_RUN, len(games))):
                runs = [random.sample(games, length) for _ in range(CHEATS_SAMPLED)]
                line += f"; {fmean(map(is_ever_flagged, runs)):.0%} flagged within {length}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
