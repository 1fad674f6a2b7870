"""Ratings: openskill's Plackett-Luce model, over the places of a race."""

from collections.abc import Sequence

from django.db.models import F
from openskill.models import PlackettLuce

from games.engine import places
from games.models import Race, Rating, RatingChange, Seat

_MODEL = PlackettLuce()


def rate(race: Race, seats: Sequence[Seat]) -> None:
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
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    outcome = _MODEL.rate(teams, ranks=list(map(float, ranks)))

    for seat, rating, [new] in zip(seats, ratings, outcome, strict=True):
        if not seat.user_id:
            continue
        RatingChange.objects.create(
            seat=seat,
            mu_before=rating.mu,
            mu_gain=new.mu - rating.mu,
            sigma_gain=new.sigma - rating.sigma,
        )
        rating.mu, rating.sigma, rating.races = new.mu, new.sigma, rating.races + 1
        rating.save()


def reverse(race: Race) -> None:
    """Take back what a race did to each rating, and leave what later races did."""
    changes = RatingChange.objects.filter(seat__race=race)
    for change in changes.select_related("seat").order_by("seat__user"):
        Rating.objects.filter(user=change.seat.user_id or 0, variant=race.variant).update(
            mu=F("mu") - change.mu_gain, sigma=F("sigma") - change.sigma_gain, races=F("races") - 1
        )
    changes.delete()
