"""The leaderboard, and the history of a rating."""

from django.db.models import F, QuerySet, Window
from django.db.models.functions import Rank
from django.db.models.lookups import GreaterThan

from emperor_site.common.json_data import Json
from games.models import Rating, RatingChange


def leaderboard_of(variant: str, programs: bool = False) -> QuerySet[Rating]:
    """People's or programs' ratings, from the top. Each has a `place`, which equal points share."""
    listed = earned_ratings().filter(user__is_active=True, user__program=programs)
    ratings = listed.filter(variant=variant).select_related("user")
    place = Window(Rank(), order_by=Rating.points_in_sql().desc())
    return ratings.annotate(place=place).order_by("-mu", "id")


def own_rating(user_id: int | None, variant: str, programs: bool) -> Json | None:
    """Someone's rating and place, on whichever page of that leaderboard they are."""
    own = earned_ratings().filter(variant=variant, user=user_id, user__program=programs)
    if (rating := own.first()) is None:
        return None
    board = leaderboard_of(variant, programs)
    above = board.filter(GreaterThan(Rating.points_in_sql(), rating.points))
    return {"rating": rating, "place": above.count() + 1}


def earned_ratings() -> QuerySet[Rating]:
    # Voiding someone's only rated race leaves them a row with no races.
    return Rating.objects.filter(races__gt=0)


def rating_with_history(rating: Rating) -> Json:
    changes = RatingChange.objects.filter(
        seat__user=rating.user_id, seat__race__variant=rating.variant
    )
    in_order = changes.annotate(code=F("seat__race__code")).order_by(
        "seat__race__finished_at", "seat__race"
    )
    return {
        **{name: getattr(rating, name) for name in ("variant", "points", "races", "mu", "sigma")},
        "changes": [{"race": change.code, **change.in_points} for change in in_order],
    }
