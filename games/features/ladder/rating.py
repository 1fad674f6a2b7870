"""How a quick race changes a rating: it is a duel with each rival, rated as a rated race is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.features.ratings.actions import FEWEST_MOVES, gains
from games.features.ratings.weights import NEWCOMER_WEIGHT
from games.models.ladder import FIRST_RATING, FIRST_SIGMA
from games.models.rating import PROVISIONAL_RACES
from games.races.bots import BOT_PROFILES

POINTS_A_MU = 15  # of openskill's. So 200 points, about a rung, are odds of ten to one
LOWEST_RATING = 100
LOWEST_SIGMA = 70.0  # people learn, so a rating never stops moving
FAR_WEAKER = 300  # beating someone who is rated more than this lower gains nothing
MOST_DUELS = 2  # a race is one game of luck, however many rivals it has

WON, TIED, LOST = 1, 0, -1


class Skill(NamedTuple):
    rating: int = FIRST_RATING
    sigma: float = FIRST_SIGMA
    races: int = 0

    @classmethod
    def of_bot(cls, level: str) -> "Skill":
        return cls(BOT_PROFILES[level].rating, sigma=0, races=PROVISIONAL_RACES)


class Finisher(NamedTuple):
    skill: Skill
    place: int
    moves: int


class Duel(NamedTuple):
    """A result against one rival, with the rating that they had then."""

    rating: int
    sigma: float
    outcome: int
    weight: float


def duels_of(own: Finisher, rivals: Sequence[Finisher]) -> list[Duel]:
    """Whoever did not play loses to all whom they did not beat, and nobody gains from them."""
    share, duels = min(1, MOST_DUELS / max(len(rivals), 1)), []
    for rival in rivals:
        if own.place == rival.place:
            outcome = TIED if own.moves >= FEWEST_MOVES else LOST
        else:
            outcome = WON if own.place < rival.place else LOST
        if outcome == LOST or rival.moves >= FEWEST_MOVES:
            weight = 1 if rival.skill.races >= PROVISIONAL_RACES else NEWCOMER_WEIGHT
            duels.append(Duel(rival.skill.rating, rival.skill.sigma, outcome, share * weight))
    return duels


def after_race(skill: Skill, duels: Iterable[Duel]) -> Skill:
    rating, sigma = float(skill.rating), skill.sigma
    for duel in duels:
        if duel.outcome == WON and duel.rating < skill.rating - FAR_WEAKER:
            continue
        both = [(one.rating / POINTS_A_MU, one.sigma / POINTS_A_MU) for one in (skill, duel)]
        [(mu_gain, sigma_gain), _] = gains(both, ranks=[0, duel.outcome])
        rating += duel.weight * mu_gain * POINTS_A_MU
        sigma += duel.weight * sigma_gain * POINTS_A_MU
    return Skill(max(round(rating), LOWEST_RATING), max(sigma, LOWEST_SIGMA), skill.races + 1)
