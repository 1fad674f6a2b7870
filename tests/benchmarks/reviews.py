"""In how many lost games a review names a move, and whether a far longer search clears that move.

    python -m tests.benchmarks.reviews [--games 100] [--seeds WORD] [--verbose]

Easy bots, some with careless moves, lose deals that can be won. The games go round the variants,
sprints and full games, and plain play, undoing and starting over.
"""

import argparse
import gc
import time
from collections import Counter, defaultdict
from functools import reduce
from itertools import count, product
from random import Random
from statistics import median
from unittest.mock import patch

from games.engine import VARIANTS, Playthrough, Position, Rules, Undo, deal_cards
from games.engine.moves import RESTART, UNDO
from games.features.reviews.findings import findings
from games.features.reviews.search import TABLES_TO_CONFIRM, Bounds, search_a_round
from games.features.reviews.tries import PlayedGame
from games.solver import Level, search
from games.solver.bots import SKILLS, play_out
from games.solver.piles import Pile, key_of
from games.solver.tables import AT_WASTE, Stepper

KINDS = list(product(("plain", "undo", "restart"), (104, 20), VARIANTS))
# The search that blamed a move ran out of steps. Only its last check can run out of budget.
TABLES_TO_CHECK = 10 * TABLES_TO_CONFIRM


def played_out(position, random, is_careless):
    """An easy bot's moves until it gives up. If it is careless, about one in ten is random."""
    moves = []
    while more := play_out(position, SKILLS[Level.EASY], random, enough=8).moves:
        position = reduce(Position.play, more, position)
        if is_careless and position.stock and not position.is_won:
            more.append(random.choice(list(position.legal_moves())))
            position = position.play(more[-1])
        moves += more
    return moves


def log_of(dealt, manner, random, is_careless):
    moves = played_out(dealt, random, is_careless)
    if manner == "undo":
        kept = random.randrange(len(moves))
        back = reduce(Position.play, moves[:kept], dealt)
        return [*moves, *[UNDO] * (len(moves) - kept), *played_out(back, random, is_careless)]
    if manner == "restart":
        again = played_out(dealt, random, is_careless)
        return [*moves, RESTART, *again[: random.choice([4, None])]]
    return moves


def lost_game(word, number):
    """The game, and a line that wins its deal."""
    manner, target, variant = KINDS[number % len(KINDS)]
    is_careless = target < 104 or number // len(KINDS) % 2 == 0  # a careful sprint is seldom lost
    rules = Rules(VARIANTS[variant], number % 7 == 6, Undo.FREE, target, restarts=True)
    attempts = count()
    while True:
        seed = f"{word} {number} {next(attempts)}"
        dealt = Playthrough.deal(rules, deal_cards(seed))
        play = dealt
        moves = log_of(dealt.position, manner, Random(seed), is_careless)
        for move in moves:
            if (play := play.play(move)).position.is_won:
                break
        else:
            whole = Position.deal(Rules(rules.variant), deal_cards(seed))
            if proof := search.explore(whole, 12_000).line:
                return PlayedGame(rules, seed, list(map(str, moves))), list(map(str, proof))


def review_of(game, proof):
    bounds = Bounds()
    while not bounds.is_final:
        bounds = search_a_round(game, bounds, proof)
    return findings(game, bounds)


class EveryBuild(Stepper):
    """It adds every legal move between columns, by a rule of its own."""

    def _builds(self, table, gaps):
        yield from super()._builds(table, gaps)
        columns = table.piles[:AT_WASTE]
        for source, pile in enumerate(columns):
            for lifted in range(1, pile.run if self._rules.variant.moves_runs else 2):
                for target, base in enumerate(columns):
                    if pile.size and (base.takes == pile.kind or not base.size):
                        yield source, target, lifted
                pile = pile.below


def wider_search(position, tables):
    """It tells a heart from a diamond throughout, which the review does only for a while."""

    def by_suit(pile, top):
        return key_of(pile.key, top.card.rank, top.card.suit, top.run)

    with patch.object(search, "Stepper", EveryBuild), patch.object(Pile, "_key_with", by_suit):
        gc.disable()  # it would go through millions of tables again and again
        found = search.explore(position, tables)
        gc.enable()
    return found


def faults_of(game, review):
    """What is wrong with the blame, and whether the wider search ran out of steps too."""
    seq = review["turning_point"]["seq"]
    rest = [*game.moves[seq + 1 :], "restart"]
    rest = rest[: rest.index("restart")]
    depth = 0
    if any((depth := depth + (-1 if move == "undo" else 1)) < 0 for move in rest):
        yield "blames a move that was undone"
    dealt = Playthrough.deal(game.rules, deal_cards(game.seed))
    after = dealt.replay((0, move) for move in game.moves[: seq + 1]).position
    wider = wider_search(after, TABLES_TO_CHECK)
    if wider.line:
        yield "blames a move after which a win was found"
    if wider.is_exhausted:
        yield "the wider search runs out of steps too"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seeds", default="lost", help="The word that the seeds begin with.")
    parser.add_argument("--verbose", action="store_true", help="Print a line for each game.")
    arguments = parser.parse_args()
    counts, times = defaultdict(Counter), []
    for number in range(arguments.games):
        game, proof = lost_game(arguments.seeds, number)
        began = time.process_time()
        review = review_of(game, proof)
        times.append(time.process_time() - began)
        line = [*game.moves[: review["winnable_at"]], *(step["move"] for step in review["steps"])]
        end = Playthrough.deal(game.rules, deal_cards(game.seed)).replay((0, m) for m in line)
        facts = ["games", review["verdict"], *["the line wins"] * end.position.is_won]
        if review["turning_point"]:
            facts += ["names a move", *faults_of(game, review)]
        for group in ("all", *KINDS[number % len(KINDS)]):
            counts[group].update(facts)
        if arguments.verbose:
            bounds = review["winnable_at"], review["lost_at"]
            print(
                number, *KINDS[number % len(KINDS)], bounds, f"{times[-1]:.1f} s", facts, flush=True
            )
    for group, counted in counts.items():
        print(f"{group}: {dict(counted)}")
    print(f"A review's CPU time: median {median(times):.1f} s, longest {max(times):.1f} s")


if __name__ == "__main__":
    main()
