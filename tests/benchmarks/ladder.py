"""The bots' ratings, and how soon simulated players find their places among them.

    python -m tests.benchmarks.ladder [--deals 60] [--keep FILE]

No people took part. A player thinks as some bot does, in a style and at a pace of their own.
"""

import math
from itertools import combinations, pairwise
from random import Random
from statistics import fmean, median, quantiles

from tests.benchmarks.quick_races import BOTS, Track, like_bot  # first: it sets Django up

# isort: split
from games.features.ladder.field import LAST_GENTLE_BOT
from games.features.ladder.rating import POINTS_A_MU
from games.races.bots import BOT_PROFILES
from games.races.formats import GENTLE, SPRINT
from games.solver import Level

LEVELS = list(Level)
# The gap at which the ladder's model expects odds of e to 1. openskill's beta is 25 / 6.
SCALE = math.sqrt(2) * 25 / 6 * POINTS_A_MU
PLAYERS = [
    like_bot("weak player", Level.EASY, 3.5),
    like_bot("middling player", Level.FAIR, 2.2),
    like_bot("strong player", Level.STRONG, 1.3),
]
CAREERS, RACES, SETTLED_BY, NEAR = 200, 60, 15, 100


def share_won(track, weaker, stronger):
    """By the stronger bot, in the format in which a person meets the two. A tie is half a win."""
    is_gentle = LEVELS.index(stronger) <= LEVELS.index(LAST_GENTLE_BOT)
    settings, random = GENTLE if is_gentle else SPRINT.settings, Random(0)

    def won(deal):
        results = (track.result(BOTS[one], settings, deal, random) for one in (stronger, weaker))
        own, other = ((best, -seconds) for best, seconds in results)
        return 0.5 if own == other else own > other

    return fmean(map(won, range(track.deals)))


def fitted_ratings(shares, deals):
    """Those at which each bot is expected to win as much as it did. The novice's is given.

    Neighbours are allowed one tie more, or a clean sweep would put them infinitely far apart.
    """
    shares = shares | {
        pair: (shares[pair] * deals + 0.5) / (deals + 1) for pair in pairwise(LEVELS)
    }
    ratings = dict.fromkeys(LEVELS, 0.0)
    for _ in range(20_000):
        for (weaker, stronger), share in shares.items():
            expected = 1 / (1 + math.exp((ratings[weaker] - ratings[stronger]) / SCALE))
            ratings[stronger] += share - expected
            ratings[weaker] -= share - expected
    shift = BOT_PROFILES[Level.NOVICE].rating - ratings[Level.NOVICE]
    return {level: round(rating + shift) for level, rating in ratings.items()}


def report_bots(track):
    shares = {pair: share_won(track, *pair) for pair in combinations(LEVELS, 2)}
    ratings = fitted_ratings(shares, track.deals)
    for below, level in pairwise([None, *LEVELS]):
        beats = f", beats {below} in {shares[below, level]:.0%}" if below else ""
        print(f"{level}: measured {ratings[level]}, set to {BOT_PROFILES[level].rating}{beats}")


def report_players(track):
    """A player's level is where their rating is in the long run: in the last half of the races."""
    reached = []
    for player in PLAYERS:
        careers = [track.career(player, RACES, f"{player.name} {n}") for n in range(CAREERS)]
        level = median(race.rating for career in careers for race in career[RACES // 2 :])
        reached.append([career[SETTLED_BY - 1].rating for career in careers])
        low, *_, high = quantiles(reached[-1], n=10)
        near = fmean(abs(rating - level) <= NEAR for rating in reached[-1])
        print(
            f"{player.name}: level {level:.0f}. After {SETTLED_BY} races, a median of",
            f"{median(reached[-1]):.0f}, eight in ten from {low:.0f} to {high:.0f},",
            f"and {near:.0%} within {NEAR}",
        )
    in_order = fmean(a < b < c for a, b, c in zip(*reached, strict=True))
    print(f"All three are in the right order in {in_order:.0%} of {CAREERS} careers")


def main():
    track = Track.from_arguments(__doc__)
    report_bots(track)
    report_players(track)


if __name__ == "__main__":
    main()
