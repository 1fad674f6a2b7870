"""Whether a player acted as if they knew cards that they had not seen."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from games.engine import Card, Move, Playthrough, Position, Rules
from games.engine.deal import cards_of
from games.engine.position import foundation_for

FLAGGED_FROM = 3.5  # standard deviations
TELLING_MOVES = 5


class Foresight(NamedTuple):
    """How much better the cards suited a player than chance explains. Games add up."""

    excess: float = 0
    variance: float = 0

    @classmethod
    def total(cls, parts: Iterable["Foresight"]) -> "Foresight":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def deviations(self) -> float:
        return self.excess / math.sqrt(self.variance) if self.variance else 0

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


def assess(rules: Rules, seed: str, moves: Sequence[str]) -> Assessment:
    """For a whole log, which must be legal."""
    play, parts, sights = Playthrough.deal(rules, cards_of(seed)), [], []
    for text in moves:
        before, play = play, play.play(Move.parse(text))
        for card in before.unseen - play.unseen:
            scores = [_suits(each, before.position) for each in before.unseen]
            score = _suits(card, before.position)
            parts.append(Foresight(score - fmean(scores), pvariance(scores)))
            sights.append(Sight(play.seq, card.text, fmean(each >= score for each in scores)))
    telling = sorted((each for each in sights if each.chance < 0.5), key=lambda each: each.chance)
    return Assessment(Foresight.total(parts), telling[:TELLING_MOVES])


def _suits(card: Card, position: Position) -> float:
    goes_home = foundation_for(card, position.heights) is not None
    return float(goes_home or position.rules.variant.needs[card.number] in position.bases()[0])
