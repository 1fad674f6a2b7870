"""How often a beginner beats a bot in their first quick races.

    python -m tests.benchmarks.beginners [--deals 60] [--keep FILE]

No people took part. The beginner is a program that never looks ahead and never starts over.
"""

from random import Random
from statistics import fmean

from games.solver.careless import obvious_move, one_try
from tests.benchmarks.quick_races import Racer, Track

SECONDS_A_MOVE = (3, 4, 5, 6)
CAREERS, FIRST_RACES = 500, 5


def obvious_moves(dealt, seed):
    return [move for move, _ in one_try(dealt.position, obvious_move, Random(seed))]


def main():
    track = Track.from_arguments(__doc__)
    for seconds in SECONDS_A_MOVE:
        beginner = Racer("beginner", obvious_moves, seconds)
        careers = [track.career(beginner, FIRST_RACES, seed) for seed in range(CAREERS)]
        first = fmean(career[0].beat_a_bot for career in careers)
        overall = fmean(race.beat_a_bot for career in careers for race in career)
        print(
            f"At {seconds} s a move: beats a bot in {first:.0%} of first races,",
            f"and in {overall:.0%} of the first {FIRST_RACES}",
        )


if __name__ == "__main__":
    main()
