"""Changing ladder ratings: after a quick race, a void, and a guest's signing in."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from accounts.models import User
from games.engine import places
from games.models import Game, LadderChange, LadderRating, Race, Seat

from .queries import changes_of
from .rating import Duel, Finisher, Skill, after_race, duels_of

_MOST_RECOUNTED = 100  # races. By then a rating has forgotten the earlier ones


def rate_quick_race(race: Race) -> None:
    """Everyone who started is rated by their place, however early they stopped."""
    games = {seat: seat.game for seat in race.seating.select_related("game") if seat.game}
    ratings = _lock_ratings(seat.user_id for seat in games)
    placed = places((game.best, game.best_ms) for game in games.values())
    field = {
        seat: Finisher(_skill_of(seat, ratings), place, game.seq)
        for (seat, game), place in zip(games.items(), placed, strict=True)
    }
    changes = []
    for seat, own in field.items():
        if seat.user_id:
            duels = duels_of(own, [field[other] for other in field if _is_rival(other, seat)])
            changes.append(LadderChange(seat=seat, duels=duels))
            _save(ratings[seat.user_id], _apply(changes[-1], own.skill))
    LadderChange.objects.bulk_create(changes)


def _is_rival(other: Seat, seat: Seat) -> bool:
    """A program and a person meet here only if the account was switched after the lobby."""
    return other != seat and (not other.is_person or other.program == seat.program)


def _skill_of(seat: Seat, ratings: Mapping[int, LadderRating]) -> Skill:
    """Someone who has deleted their account since the start counts as a newcomer."""
    if seat.user_id:
        own = ratings[seat.user_id]
        return Skill(own.rating, own.sigma, own.races)
    return Skill() if seat.is_person else Skill.of_bot(seat.level)


def take_back_ladder_changes(game: Game) -> None:
    """The ratings that it bears on become what they would be without its race."""
    changes = LadderChange.objects.filter(seat__in=Seat.objects.rated_with(game))
    ratings = _lock_ratings(changes.values_list("seat__user", flat=True))
    changes.delete()
    for rating in ratings.values():
        _recount(rating)


@transaction.atomic
def merge_ladders(guest: User, member: User) -> None:
    """Called once the member has the guest's seats. It is as if they had been signed in."""
    if LadderRating.objects.filter(user=guest).exists():
        for rating in _lock_ratings([guest.pk, member.pk]).values():
            _recount(rating)


def _recount(rating: LadderRating) -> None:
    """Work a locked rating out again, from the duels of its races."""
    theirs = changes_of(rating.pk)
    changes = list(theirs.order_by("-pk")[:_MOST_RECOUNTED])[::-1]
    earlier = theirs.count() - len(changes)
    skill = Skill(changes[0].before, changes[0].sigma_before, earlier) if earlier else Skill()
    for change in changes:
        skill = _apply(change, skill)
    LadderChange.objects.bulk_update(changes, ["before", "after", "sigma_before"])
    _save(rating, skill)


def _apply(change: LadderChange, skill: Skill) -> Skill:
    after = after_race(skill, map(Duel._make, change.duels))
    change.before, change.sigma_before, change.after = skill.rating, skill.sigma, after.rating
    return after


def _save(rating: LadderRating, skill: Skill) -> None:
    rating.rating, rating.sigma, rating.races = skill
    rating.save()


def _lock_ratings(user_ids: Iterable[int | None]) -> dict[int, LadderRating]:
    """By user, and in that order, against deadlocks. Whoever has no row yet gets one."""
    users = sorted(filter(None, user_ids))
    LadderRating.objects.bulk_create((LadderRating(pk=one) for one in users), ignore_conflicts=True)
    theirs = LadderRating.objects.filter(pk__in=users).select_for_update().order_by("pk")
    return {rating.pk: rating for rating in theirs}
