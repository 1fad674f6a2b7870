"""Ratings: openskill's Plackett-Luce model, over the places of a race.

A player's changes form a chain in the order of their history: each begins where the one before it
ended, and the last ends at their rating.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from django.db.models import F, QuerySet, Sum
from openskill.models import PlackettLuce

from games.engine import places
from games.models import Race, Rating, RatingChange, Seat

_MODEL = PlackettLuce()

Skill = tuple[float, float]  # mu and sigma, or what is added to them


def rate_race(race: Race, seats: Sequence[Seat]) -> None:
    """Everyone who started is rated by their place, however early they stopped.

    Someone who has deleted their account since counts as a newcomer.
    """
    if len(seats) < 2:
        return
    seats = sorted(seats, key=lambda seat: seat.user_id or 0)
    locked = Rating.objects.select_for_update()  # in order of user, against deadlocks
    ratings = [
        locked.get_or_create(user_id=s.user_id, variant=race.variant)[0] if s.user_id else Rating()
        for s in seats
    ]
    ranks = places((seat.game.best, seat.game.best_ms) for seat in seats if seat.game)
    gained = gains([(rating.mu, rating.sigma) for rating in ratings], ranks)

    for seat, rating, (mu, sigma) in zip(seats, ratings, gained, strict=True):
        if not seat.user_id:
            continue
        # A race whose time ran out while the server was down may be rated after a later one.
        later = _changes_after(race, seat.user_id)
        is_late = later.update(mu_before=F("mu_before") + mu)
        since = later.aggregate(gain=Sum("mu_gain"))["gain"] if is_late else 0
        RatingChange.objects.create(
            seat=seat, mu_before=rating.mu - since, mu_gain=mu, sigma_gain=sigma
        )
        rating.mu += mu
        rating.sigma += sigma
        rating.races += 1
        rating.save()


def take_back_rating_changes(race: Race) -> None:
    """Take back what a race did to each rating. Later races keep their gains, from a new start."""
    changes = RatingChange.objects.filter(seat__race=race)
    for change in changes.select_related("seat").order_by("seat__user"):
        if (user_id := change.seat.user_id) is None:
            continue
        Rating.objects.filter(user=user_id, variant=race.variant).update(
            mu=F("mu") - change.mu_gain, sigma=F("sigma") - change.sigma_gain, races=F("races") - 1
        )
        _changes_after(race, user_id).update(mu_before=F("mu_before") - change.mu_gain)
    changes.delete()


def gains(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """What a race adds to each player's skill.

    The model rates a shared place below the next one, so it is never told of a tie. Instead, tied
    players take turns in each of the places that they fill, and get the average.
    """
    order = sorted(range(len(skills)), key=lambda player: (ranks[player], skills[player]))
    untied = _gains_in(order, skills)
    mus = {player: mu for player, (mu, _) in untied.items()}
    sigmas = {player: sigma for player, (_, sigma) in untied.items()}
    for _, group in groupby(order, key=ranks.__getitem__):
        tied = list(group)
        first = order.index(tied[0])
        ahead, behind = order[:first], order[first + len(tied) :]
        for turn in range(1, len(tied)):
            turned = _gains_in([*ahead, *tied[turn:], *tied[:turn], *behind], skills)
            for player, (mu, sigma) in turned.items():
                mus[player] += (mu - untied[player][0]) / len(tied)
                sigmas[player] += (sigma - untied[player][1]) / len(tied)

    # Taking turns gives equals different neighbours, which must not set them apart.
    equals = defaultdict(list)
    for player in order:
        equals[ranks[player], skills[player]].append(player)
    alike = (equals[key] for key in zip(ranks, skills, strict=True))
    return [(fmean(mus[p] for p in some), fmean(sigmas[p] for p in some)) for some in alike]


def _gains_in(order: Sequence[int], skills: Sequence[Skill]) -> dict[int, Skill]:
    """By player, if they finished in this order."""
    outcome = _MODEL.rate([[_MODEL.rating(*skills[player])] for player in order])
    return {
        player: (new.mu - skills[player][0], new.sigma - skills[player][1])
        for player, [new] in zip(order, outcome, strict=True)
    }


def _changes_after(race: Race, user_id: int) -> QuerySet[RatingChange]:
    seats = Seat.objects.after(race).filter(user=user_id)
    return RatingChange.objects.filter(seat__in=seats.values("pk"))
