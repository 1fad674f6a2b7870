"""How often a beginner beats the slowest bot of a quick race.

    python -m tests.benchmarks.beginners [--races 60]

No people took part. The beginner is a program that never looks ahead and never starts over.
"""

import argparse
from functools import reduce
from itertools import count, islice

from games.engine import Playthrough, deal_cards, places
from games.engine.moves import DRAW, FOUNDATION, WASTE
from games.races.bots import move_times
from games.races.formats import SPRINT
from games.solver import Grade, Level, bot_game, prove
from tests.benchmarks.sprints import RULES

SECONDS_A_MOVE = (3, 4, 5, 6)


def obvious_move(position):
    """A card home, a card off one that it does not build on, the waste's card, or else a draw."""

    def rank(move):
        if move is DRAW:
            return 3
        if move.target == FOUNDATION:
            return 0
        if move.source == WASTE:
            return 2
        cards = position.face_up(move.source)
        is_loose = RULES.variant.run_length(cards) == 1
        return 1 if is_loose and position.face_up(move.target) else None

    moves = [move for move in position.legal_moves() if rank(move) is not None]
    return min(moves, key=rank, default=None)


def beginners_moves(position):
    while not position.is_won and (move := obvious_move(position)):
        yield move
        position = position.play(move)


def result(dealt, moves, times):
    in_time = (
        (move, ms)
        for move, ms in zip(moves, times, strict=False)
        if ms < 1000 * SPRINT.settings["time_limit"]
    )
    end = reduce(lambda play, step: play.play(*step), in_time, dealt)
    return end.best, end.best_ms


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--races", type=int, default=60)
    races = parser.parse_args().races
    seeds = (f"quick {number}" for number in count())
    easy = (s for s in seeds if (p := prove(RULES.variant, s)) and p.grade == Grade.EASY)
    ahead = dict.fromkeys(SECONDS_A_MOVE, 0)
    for number, seed in enumerate(islice(easy, races)):
        dealt = Playthrough.deal(RULES, deal_cards(seed))
        moves = bot_game(RULES, deal_cards(seed), Level.NOVICE, number)
        bot = result(dealt, moves, move_times(Level.NOVICE, number, len(moves)))
        for seconds in ahead:
            times = count(1000 * seconds, 1000 * seconds)
            own = result(dealt, beginners_moves(dealt.position), times)
            ahead[seconds] += places([own, bot]) == [1, 2]
    for seconds, won in ahead.items():
        print(f"At {seconds} s a move: ahead of the novice bot in {won} of {races}")


if __name__ == "__main__":
    main()
