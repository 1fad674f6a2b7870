"""How well the solver, the bots and the grades do, on deals that nothing was tuned on.

    python -m tests.benchmarks.solver [--deals 200] [--variant V ...] [--only PART ...]

All times are CPU time, in one process.
"""

import argparse
import resource
from functools import cache, partial
from statistics import fmean, median
from time import process_time

from games.engine import VARIANTS, Position, Rules, deal_cards
from games.solver import Grade, Level, bot_game, solve
from games.solver.grades import grade_of
from games.solver.lines import replay
from games.solver.proofs import SEARCH_SECONDS

SECONDS = 5
report = partial(print, flush=True)


def timed(function, *args):
    start = process_time()
    return function(*args), process_time() - start


def share(outcomes):
    outcomes = list(outcomes)
    return f"{sum(outcomes)}/{len(outcomes)} ({fmean(outcomes or [0]):.1%})"


def cards(number):
    return deal_cards(f"benchmark {number}")


def deal(rules, number):
    return Position.deal(rules, cards(number))


@cache
def solved(rules, number):
    return timed(solve, deal(rules, number), SECONDS, process_time)


@cache
def played(rules, number, level):
    """A bot's moves, its best score and the time it took."""
    moves, seconds = timed(bot_game, rules, cards(number), level, number)
    return moves, max(position.score for position in replay(deal(rules, number), moves)), seconds


def bots(rules, deals):
    for level in (Level.EASY, Level.FAIR, Level.STRONG):
        _, scores, times = zip(*(played(rules, number, level) for number in deals), strict=True)
        report(
            f"  {level} bot: wins {share(score == 104 for score in scores)},",
            f"mean score {fmean(scores):.1f}, {fmean(times):.2f} s a game, most {max(times):.2f} s",
        )


def solver(rules, deals):
    results = []
    for number in deals:
        results.append(solved(rules, number))
        if len(results) % 25 == 0 or len(results) == len(deals):
            lengths = [len(line) for line, _ in results if line]
            report(
                f"  solved in {SECONDS} s: {share(bool(line) for line, _ in results)},",
                f"median {median(seconds for _, seconds in results):.2f} s,",
                f"median line {median(lengths or [0]):.0f} moves,",
                f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB",
            )


def grades(rules, deals):
    """`prove` makes the same search with less time, so the searches above stand in for its own."""
    wins, spent = {grade: [] for grade in Grade}, 0
    for number in deals:
        line, seconds = solved(rules, number)
        spent += min(seconds, SEARCH_SECONDS)
        if line and seconds <= SEARCH_SECONDS:
            grade, seconds = timed(grade_of, deal(rules, number))
            wins[grade].append(played(rules, number, Level.STRONG)[1] == 104)
            spent += seconds
    proven = sum(map(len, wins.values()))
    report(f"  proven: {proven}/{len(deals)}, {spent / max(proven, 1):.2f} s a proven deal")
    for grade, outcomes in wins.items():
        report(f"  {grade} deals: {len(outcomes)}, and the strong bot wins {share(outcomes)}")


PARTS = {part.__name__: part for part in (bots, solver, grades)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--variant", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--worry-back", action="store_true")
    options = parser.parse_args()
    for key in options.variant:
        report(VARIANTS[key].name)
        for part in options.only:
            PARTS[part](Rules(VARIANTS[key], options.worry_back), range(options.deals))
    report(f"{process_time():.0f} s in all")


if __name__ == "__main__":
    main()
