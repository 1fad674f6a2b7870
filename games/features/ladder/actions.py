"""Changing ladder ratings: after a quick race, a void, and a guest's signing in."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from accounts.models import User
from games.engine import places
from games.models import Game, LadderChange, LadderRating, Race, Seat

from .queries import changes_of
from .rating import Duel, Finisher, Skill, after_race, duels_of

_MOST_MERGED = 100  # races. By then a rating has forgotten the earlier ones
_RECOUNTED_AT_ONCE = 25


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


def take_back_ladder_changes(game: Game) -> list[int]:
    """Drop those that it bears on. Returns their users, whose ratings now await `recount_some`."""
    changes = LadderChange.objects.filter(seat__in=Seat.objects.rated_with(game))
    dropped = dict(changes.values_list("seat__user", "pk"))
    ratings = _lock_ratings(dropped)
    changes.delete()
    for user_id, rating in ratings.items():
        _ask_for_recount(rating, dropped[user_id])
    return list(ratings)


@transaction.atomic
def merge_ladders(guest: User, member: User) -> None:
    """Called once the member has the guest's seats. It is as if they had been signed in."""
    if LadderRating.objects.filter(user=guest).exists():
        for user_id, rating in _lock_ratings([guest.pk, member.pk]).items():
            latest = changes_of(user_id).order_by("-pk").values_list("pk", flat=True)
            _ask_for_recount(rating, min(latest[:_MOST_MERGED], default=0))
            recount_some(user_id, _MOST_MERGED)


def _ask_for_recount(rating: LadderRating, first: int) -> None:
    if rating.recount_from is None or first < rating.recount_from:
        rating.recount_from = first
        rating.save(update_fields=["recount_from"])


def recount_some(user_id: int, most: int = _RECOUNTED_AT_ONCE) -> int:
    """Work out again, from their duels, the next few races of a rating that awaits a recount.

    After the last, it is what it would be without the dropped ones. Returns what it gained then.
    """
    due = LadderRating.objects.filter(pk=user_id, recount_from__isnull=False)
    if (rating := due.select_for_update().first()) is None:
        return 0
    theirs = changes_of(user_id).order_by("pk")
    sound, skill = theirs.filter(pk__lt=rating.recount_from), Skill()
    if last := sound.last():
        skill = _apply(last, Skill(last.before, last.sigma_before, sound.count() - 1))
    changes = list(theirs.filter(pk__gte=rating.recount_from)[: most + 1])
    rating.recount_from = changes.pop().pk if len(changes) > most else None
    for change in changes:
        skill = _apply(change, skill)
    LadderChange.objects.bulk_update(changes, ["before", "after", "sigma_before"])
    if rating.recount_from:
        rating.save(update_fields=["recount_from"])
        return 0
    gained = skill.rating - rating.rating
    _save(rating, skill)
    return gained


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
