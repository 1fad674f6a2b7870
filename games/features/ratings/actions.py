"""Ratings: openskill's Plackett-Luce model, over the places of a race.

A player's changes form a chain in the order of their history: each begins where the one before it
ended, and the last ends at their rating.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from openskill.models import PlackettLuce

from games.engine import places
from games.models import Game, Race, Rating, RatingChange, Seat
from games.models.rating import LOWEST_TARGET

from .weights import weights

FEWEST_MOVES = 10  # someone who made fewer counts as not having played
_MODEL = PlackettLuce()

Skill = tuple[float, float]  # mu and sigma, or what is added to them


def rate_race(race: Race, seats: Sequence[Seat]) -> None:
    """Everyone who started is rated by their place, however early they stopped.

    `seats` are its people, or its programs. Whoever has deleted their account counts as a newcomer.
    """
    if len(seats) < 2:
        return
    seats = sorted(seats, key=lambda seat: seat.user_id or 0)
    users = [seat.user_id for seat in seats if seat.user_id]
    initial = (Rating(user_id=user_id, variant=race.variant) for user_id in users)
    Rating.objects.bulk_create(initial, ignore_conflicts=True)
    locked = _lock_ratings(users, race.variant)
    ratings = [locked[seat.user_id] if seat.user_id else Rating() for seat in seats]
    games = [seat.game for seat in seats if seat.game]
    gained = earned_gains(
        [(rating.mu, rating.sigma) for rating in ratings],
        places((game.best, game.best_ms) for game in games),
        [game.seq >= FEWEST_MOVES and race.target >= LOWEST_TARGET for game in games],
        weights(race, seats),
    )
    # A race whose time ran out while the server was down may be rated after a later one.
    later = _changes_after(race, *users).values_list("seat__user").annotate(Sum("mu_gain"))
    gained_since = dict(later.order_by())

    changes = []
    for seat, rating, (mu, sigma) in zip(seats, ratings, gained, strict=True):
        if not seat.user_id:
            continue
        if seat.user_id in gained_since:
            _changes_after(race, seat.user_id).update(mu_before=F("mu_before") + mu)
        before = rating.mu - gained_since.get(seat.user_id, 0)
        changes.append(RatingChange(seat=seat, mu_before=before, mu_gain=mu, sigma_gain=sigma))
        rating.mu += mu
        rating.sigma += sigma
        rating.races += changes[-1].counts
    RatingChange.objects.bulk_create(changes)
    _save_ratings(locked.values())


def _lock_ratings(user_ids: Sequence[int], variant: str) -> dict[int | None, Rating]:
    """By user, and in that order, against deadlocks."""
    theirs = Rating.objects.filter(user__in=user_ids, variant=variant)
    return {rating.user_id: rating for rating in theirs.select_for_update().order_by("user")}


def _save_ratings(ratings: Iterable[Rating]) -> None:
    Rating.objects.bulk_create(  # as an update, since `bulk_update` is slow to compile
        ratings, update_conflicts=True, unique_fields=["id"], update_fields=["mu", "sigma", "races"]
    )


def take_back_rating_changes(game: Game) -> dict[int, int]:
    """Undo those that it bears on. Later races keep their gains, from the corrected rating.

    Returns by user the points that they get back.
    """
    race = game.race
    changes = RatingChange.objects.filter(seat__in=Seat.objects.rated_with(game))
    users = list(changes.exclude(seat__user=None).values_list("seat__user", flat=True))
    ratings = _lock_ratings(users, race.variant)
    before = {rating.user_id: rating.points for rating in ratings.values()}
    for change in changes.filter(seat__user__in=ratings).select_related("seat"):
        rating = ratings[change.seat.user_id]
        rating.mu -= change.mu_gain
        rating.sigma -= change.sigma_gain
        rating.races -= change.counts
    _save_ratings(ratings.values())
    own_seat = race.seating.filter(user__seats=OuterRef("seat"))
    gain = Subquery(own_seat.values("rating_change__mu_gain"))
    _changes_after(race, *users).update(mu_before=F("mu_before") - gain)
    changes.delete()
    return {user: ratings[user].points - points for user, points in before.items()}


def earned_gains(
    skills: Sequence[Skill],
    ranks: Sequence[int],
    played: Sequence[bool],
    weights: Sequence[Sequence[float]],
) -> list[Skill]:
    """`gains`, each scaled by the weights of the rivals that it came from.

    Whoever did not play loses as anyone in their place would, and nobody gains from them.
    """
    everyone = range(len(skills))
    if not any(played):
        return [(0, 0)] * len(skills)
    # The last of those who played is rated as last, even if others who did not play are behind.
    last = max(ranks[one] for one in everyone if played[one])
    up_to_last = [one for one in everyone if ranks[one] <= last]
    gained = dict(enumerate(gains(skills, ranks)))
    if len(up_to_last) < len(skills):
        among_them = gains([skills[i] for i in up_to_last], [ranks[i] for i in up_to_last])
        gained.update(zip(up_to_last, among_them, strict=True))

    def earned(one: int) -> Skill:
        mu, sigma = gained[one]
        if round(mu, 9) < 0:
            ahead = (rival for rival in everyone if ranks[rival] <= ranks[one])
            shares = [weights[one][rival] for rival in ahead if rival != one]
        else:
            behind = (rival for rival in up_to_last if ranks[rival] >= ranks[one] and played[one])
            shares = [weights[one][rival] * played[rival] for rival in behind if rival != one]
        share = fmean(shares or [0])
        return mu * share, sigma * share

    return list(map(earned, everyone))


def gains(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """What a race adds to each player's skill.

    The model rates a shared place below the next one, so it is never told of a tie. Instead, tied
    players are rotated through the places that they fill, and get the average.
    """
    order = sorted(range(len(skills)), key=lambda player: (ranks[player], skills[player]))
    untied = _gains_in(order, skills)
    mus = {player: mu for player, (mu, _) in untied.items()}
    sigmas = {player: sigma for player, (_, sigma) in untied.items()}
    for _, group in groupby(order, key=ranks.__getitem__):
        tied = list(group)
        first = order.index(tied[0])
        ahead, behind = order[:first], order[first + len(tied) :]
        are_equals = len({skills[player] for player in tied}) == 1  # so rotating changes nothing
        for shift in () if are_equals else range(1, len(tied)):
            rotated = _gains_in([*ahead, *tied[shift:], *tied[:shift], *behind], skills)
            for player, (mu, sigma) in rotated.items():
                mus[player] += (mu - untied[player][0]) / len(tied)
                sigmas[player] += (sigma - untied[player][1]) / len(tied)

    # Rotating gives equals different neighbours, which must not set them apart.
    equals = defaultdict(list)
    for player in order:
        equals[ranks[player], skills[player]].append(player)
    alike = (equals[key] for key in zip(ranks, skills, strict=True))
    return [(fmean(mus[p] for p in some), fmean(sigmas[p] for p in some)) for some in alike]


def _gains_in(order: Sequence[int], skills: Sequence[Skill]) -> dict[int, Skill]:
    """By player, if they finished in this order."""
    if len(order) == 1:
        return {order[0]: (0, 0)}
    outcome = _MODEL.rate([[_MODEL.rating(*skills[player])] for player in order])
    return {
        player: (new.mu - skills[player][0], new.sigma - skills[player][1])
        for player, [new] in zip(order, outcome, strict=True)
    }


def _changes_after(race: Race, *user_ids: int) -> QuerySet[RatingChange]:
    seats = Seat.objects.after(race).filter(user__in=user_ids)
    return RatingChange.objects.filter(seat__in=seats.values("pk"))
