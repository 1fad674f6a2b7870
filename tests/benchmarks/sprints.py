"""How many sprints of four bots end with someone at the line, and how long they take.

    python -m tests.benchmarks.sprints [--sprints 100]

The deals are proven, and the bots think and keep pace, as on the server. No clock is waited for.
"""

import argparse
from datetime import timedelta
from itertools import count, islice
from statistics import median

from games.engine import Position, Rules, deal_cards
from games.races.bots import move_times
from games.races.formats import SPRINT
from games.solver import Level, bot_game, prove
from games.solver.lines import replay

RULES = Rules(target=SPRINT.settings["target"], restarts=SPRINT.settings["restarts"])
FIELDS = {
    "one easy, two fair, one strong": [Level.EASY, Level.FAIR, Level.FAIR, Level.STRONG],
    **{f"four {level}": [level] * 4 for level in Level},
}


def would_be_dealt(seed):
    proof = prove(RULES.variant, seed)
    return proof and proof.grade.suits(RULES)


def seconds_to_the_line(seed, level, style_seed):
    """None for a bot that does not get there in time."""
    cards = deal_cards(seed)
    moves = bot_game(RULES, cards, level, style_seed)
    *_, last = replay(Position.deal(RULES, cards), moves)
    if last.score < RULES.target:
        return None
    seconds = move_times(level, style_seed, len(moves))[-1] / 1000
    return seconds if seconds <= SPRINT.settings["time_limit"] else None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sprints", type=int, default=100)
    seeds = (f"sprint {number}" for number in count())
    deals = list(islice(filter(would_be_dealt, seeds), parser.parse_args().sprints))
    for name, levels in FIELDS.items():
        style_seeds = count()
        races = [
            [seconds_to_the_line(seed, level, next(style_seeds)) for level in levels]
            for seed in deals
        ]
        wins = [min(filter(None, race)) for race in races if any(race)]
        print(
            f"{name}: {len(wins)} of {len(races)} won at the line,",
            f"after a median of {timedelta(seconds=round(median(wins or [0])))}",
            flush=True,
        )


if __name__ == "__main__":
    main()
