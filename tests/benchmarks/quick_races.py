"""Quick races without a server or a clock, for the benchmarks of the ladder.

The formats, the fields and the ratings are the site's own. Each game is played only once.
"""
# ruff: noqa: E402

import argparse
import os
import shelve
from collections.abc import Callable
from itertools import accumulate, count, islice
from random import Random
from typing import NamedTuple

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games.engine import Playthrough, Rules, deal_cards, places
from games.features.ladder.field import bots_for, format_for
from games.features.ladder.rating import Finisher, Skill, after_race, duels_of
from games.races.bots import BOT_PROFILES
from games.solver import Grade, Level, prove
from games.solver.bots import race_on


class Racer(NamedTuple):
    name: str  # racers of one name make the same moves
    play: Callable  # gives the moves, from the game as dealt and a seed
    seconds_a_move: float


def like_bot(name, level, seconds_a_move):
    return Racer(name, lambda dealt, seed: race_on(dealt, level, seed), seconds_a_move)


BOTS = {level: like_bot(level.value, level, BOT_PROFILES[level].seconds_a_move) for level in Level}


class Track:
    """So many deals of each format, and the games that have been played on them."""

    def __init__(self, deals, kept):
        self.deals, self._kept, self._loaded = deals, kept, {}

    @classmethod
    def from_arguments(cls, description):
        parser = argparse.ArgumentParser(description=description.splitlines()[0])
        parser.add_argument("--deals", type=int, default=60, help="of each format")
        parser.add_argument("--keep", metavar="FILE", help="the deals and games, for another run")
        arguments = parser.parse_args()
        return cls(arguments.deals, shelve.open(arguments.keep) if arguments.keep else {})

    def result(self, racer, settings, deal, random):
        """The racer's best score, and when they reached it. Their pace varies as a bot's does."""
        key = f"{settings['target']} {deal} {racer.name}"
        scoring = self._once(key, lambda: self._scoring_moves(racer, settings, deal, key))
        moves = range(scoring[-1] + 1 if scoring else 0)
        times = list(accumulate(racer.seconds_a_move * random.uniform(0.5, 1.5) for _ in moves))
        in_time = [times[move] for move in scoring if times[move] < settings["time_limit"]]
        return len(in_time), max(in_time, default=0)

    def _scoring_moves(self, racer, settings, deal, key):
        rules = Rules(target=settings["target"], restarts=settings["restarts"])
        cards = deal_cards(self._seed(rules, Grade(settings["grade"]), deal))
        play, scoring = Playthrough.deal(rules, cards), []
        for number, move in enumerate(racer.play(play, Random(key).getrandbits(32))):
            play = play.play(move, number)
            scoring += [number] * (play.best - len(scoring))
        return scoring

    def _seed(self, rules, grade, deal):
        seeds = (f"ladder {deal} {number}" for number in count())
        dealt = (seed for seed in seeds if prove(rules.variant, seed, rules.target, [grade]))
        return self._once(f"{rules.target} {deal}", lambda: next(dealt))

    def _once(self, key, make):
        if key not in self._loaded:
            self._loaded[key] = self._kept[key] = self._kept[key] if key in self._kept else make()
        return self._loaded[key]

    def career(self, racer, races, seed):
        """The outcome of each race, for someone who is alone on the site."""
        return list(islice(self._races_of(racer, Random(seed)), races))

    def _races_of(self, racer, random):
        skill = Skill()
        while True:
            settings, levels = format_for([skill]), bots_for([skill])
            deal = random.randrange(self.deals)
            field = [racer, *(BOTS[level] for level in levels)]
            placed = places(self.result(one, settings, deal, random) for one in field)
            skills = [skill, *map(Skill.of_bot, levels)]
            own, *rivals = (Finisher(*each, moves=100) for each in zip(skills, placed, strict=True))
            skill = after_race(skill, duels_of(own, rivals))
            yield Outcome(max(placed) > own.place, skill.rating)


class Outcome(NamedTuple):
    beat_a_bot: bool
    rating: int
