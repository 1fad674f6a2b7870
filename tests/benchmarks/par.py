"""How short par is beside other lines, and whether a costly choice stands up to a wider search.

python -m tests.benchmarks.par [--sprints 30]
"""
# ruff: noqa: E402

import argparse
import os
import time
from collections import Counter, defaultdict
from itertools import count, islice
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from games.engine import Playthrough, Rules, deal_cards
from games.features.reviews.choice import REAL_SLIP, Kind, conclude
from games.features.reviews.search import ROUNDS, Bounds, Win
from games.features.reviews.tries import PlayedGame
from games.races.formats import SPRINT
from games.solver import Grade, Level, bot_game, prove
from games.solver.lines import wins
from games.solver.par import par_line, short_line
from games.solver.search import explore

RULES = Rules(target=SPRINT.settings["target"])
WIDER_SEARCH = 40_000  # tables
BOTS = (Level.FAIR, Level.STRONG)


def sprints():
    for seed in map("par {}".format, count()):
        if proof := prove(RULES.variant, seed, RULES.target, [Grade(SPRINT.settings["grade"])]):
            yield seed, proof.line


def timed(times, function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    times.append(time.process_time() - began)
    return result


def facts_about_the_choice(seed, line, par, times):
    moves, par = list(map(str, line)), list(map(str, par))
    won = Bounds(Win(len(moves), []), rounds=len(ROUNDS))
    _, choice = timed(times, conclude, PlayedGame(RULES, seed, moves), won, par)
    yield choice.kind.value
    if choice.kind == Kind.COSTLY:
        dealt = Playthrough.deal(RULES, deal_cards(seed))
        after = dealt.replay(enumerate(moves[: choice.seq + 1])).position
        wider = short_line(after, WIDER_SEARCH)
        if not wider or 1 + len(wider) - len(choice.line) >= REAL_SLIP:
            yield "still a slip after a wider search"
        if choice.seq + len(choice.line) < len(par):
            yield "its better line beats par"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sprints", type=int, default=30)
    lengths, times, facts = defaultdict(list), defaultdict(list), Counter()
    for seed, proof in islice(sprints(), parser.parse_args().sprints):
        deal = Playthrough.deal(RULES, deal_cards(seed)).position
        par = timed(times["par"], par_line, deal, proof)
        lines = {"par": par, "any line": explore(deal, 50_000).line}
        lines |= {level.value: bot_game(RULES, deal_cards(seed), level, 0) for level in BOTS}
        for name, line in lines.items():
            if line and wins(deal, line):
                lengths[name].append((len(line), len(line) - len(par)))
        if wins(deal, lines["fair"]):
            facts.update(facts_about_the_choice(seed, lines["fair"], par, times["choice"]))
    print(f"To {RULES.target} cards")
    for name, pairs in lengths.items():
        moves, over = zip(*pairs, strict=True)
        spread = f"{min(moves)} to {max(moves)}, at least {min(over)} over par"
        print(f"{name}: {len(moves)} reach the line, in a median of {median(moves)} ({spread})")
    print(f"The choice in the fair bot's finishes: {dict(facts)}")
    for name, seconds in times.items():
        print(f"CPU time for {name}: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
