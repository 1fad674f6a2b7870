"""Whether a player acted as if they knew cards that they had not seen.

Whatever an honest player does, the card that they turn is equally likely to be any that they have
not seen. So its usefulness, less the mean over those cards, adds up to nothing but noise.

That holds for a random deal. One that was chosen as easy is kind to everyone, so what counts is
how much more useful a card was to this player than to a panel of honest bots on the same deal.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.engine import Card, Move, Playthrough, Rules, Variant
from games.engine.deal import cards_of

from .bots import SKILLS, Level, play_out
from .careless import obvious_move, one_try
from .usefulness import usefulness

FLAGGED_FROM = 3.5  # standard deviations
TELLING_MOVES = 5
_TELLS = 1  # the least excess of such a move
PANEL = (Level.EASY, Level.STEADY, Level.FAIR)  # and two players of obvious moves
# The panel stands for an honest player only roughly, so this share of their own variance is added.
DOUBT = 0.15
# A sprint's deal is chosen to suit one style of play, which then does better than the mixed panel.
SPRINT_ALLOWANCE = 0.025  # for each card
# Over a few cards, luck has no bell curve: one ace would be a flag. This is about an honest game's.
LEAST_VARIANCE = 100


class Foresight(NamedTuple):
    """How much better the cards suited a player than chance explains. Games add up."""

    excess: float = 0
    variance: float = 0

    @classmethod
    def total(cls, parts: Iterable["Foresight"]) -> "Foresight":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def deviations(self) -> float:
        return self.excess / math.sqrt(max(self.variance, LEAST_VARIANCE))

    @property
    def is_flagged(self) -> bool:
        return self.deviations >= FLAGGED_FROM


class Sight(NamedTuple):
    """A move that turned a card for the first time."""

    seq: int
    card: str
    chance: float  # that an unseen card would have suited the player as well


class Assessment(NamedTuple):
    foresight: Foresight
    telling: list[Sight]  # the most telling first


class _Turned(NamedTuple):
    seq: int
    card: Card
    unseen: list[int]  # the numbers of the cards that it could have been
    excesses: list[float]  # by number: a card's usefulness, less the mean over those


def assess(rules: Rules, seed: str, moves: Sequence[str]) -> Assessment:
    """For a whole log, which must be legal."""
    panel = _panel_excesses(rules.variant, rules.target, seed)
    dealt = Playthrough.deal(rules, cards_of(seed))
    allowance = SPRINT_ALLOWANCE if rules.is_sprint else 0
    sights: dict[Sight, Foresight] = {}
    for seq, card, unseen, own in _first_sights(dealt, map(Move.parse, moves)):
        gains = list(map(sub, own, panel[card])) if card in panel else own
        chance = fmean([own[other] >= own[card.number] for other in unseen])
        variance = _variance(gains, unseen) + DOUBT * _variance(own, unseen)
        sights[Sight(seq, card.text, chance)] = Foresight(gains[card.number] - allowance, variance)
    lucky = [
        sight for sight, luck in sights.items() if luck.excess >= _TELLS and sight.chance < 0.5
    ]
    lucky.sort(key=lambda sight: -sights[sight].excess)
    return Assessment(Foresight.total(sights.values()), lucky[:TELLING_MOVES])


def _first_sights(play: Playthrough, moves: Iterable[Move]) -> Iterator[_Turned]:
    """A card that comes up again, after an undo or in a later try, is no news."""
    unseen = set(play.unseen)
    for move in moves:
        before, play = play.position, play.play(move)
        if play.position.turned_a_card_since(before):
            for card in unseen.difference(play.position.face_down):
                numbers, scores = [other.number for other in unseen], usefulness(before, move)
                mean = fmean([scores[number] for number in numbers])
                yield _Turned(play.seq, card, numbers, [score - mean for score in scores])
                unseen.remove(card)


@lru_cache(maxsize=16)  # all the games of a race, or of a daily deal, need the same
def _panel_excesses(variant: Variant, target: int, seed: str) -> dict[Card, list[float]]:
    """For each face-down card that any of the panel turned, their mean excesses at that moment."""
    dealt = Playthrough.deal(Rules(variant, target=target), cards_of(seed))
    random = Random(f"panel/{seed}")
    games = [play_out(dealt.position, SKILLS[level], random).moves for level in PANEL]
    games += [[move for move, _ in one_try(dealt.position, obvious_move, random)] for _ in range(2)]
    excesses = defaultdict(list)
    for moves in games:
        for turned in _first_sights(dealt, moves):
            excesses[turned.card].append(turned.excesses)
    return {card: list(map(fmean, zip(*each, strict=True))) for card, each in excesses.items()}


def _variance(by_number: list[float], numbers: list[int]) -> float:
    """`statistics.pvariance` works in exact fractions, and takes far longer."""
    values = [by_number[number] for number in numbers]
    mean = fmean(values)
    return fmean([(value - mean) ** 2 for value in values])
