"""A person's place on the ladder, and how they came to it."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from emperor_site.common.json_data import Json
from games.models import LadderChange, LadderRating
from games.races.bots import BOT_PROFILES, Rung, rung_of

from .rating import Skill


class Step(NamedTuple):
    race: str  # its code
    at: datetime
    before: int
    after: int


def ladder_of(user_id: int | None) -> LadderRating | None:
    """It has `rating` and `races`. None before their first quick race."""
    return LadderRating.objects.filter(user=user_id, races__gt=0).first()


def skills_of(user_ids: Iterable[int]) -> dict[int, Skill]:
    """By user, in the order given. Whoever has not raced yet has the first rating."""
    skills = dict.fromkeys(user_ids, Skill())
    rows = LadderRating.objects.filter(pk__in=skills).values_list("pk", *Skill._fields)
    return skills | {user_id: Skill(*figures) for user_id, *figures in rows}


def changes_of(user_id: int) -> QuerySet[LadderChange]:
    return LadderChange.objects.filter(seat__user=user_id)


def history_of(user_id: int, latest: int | None = None) -> list[Step]:
    """All of their quick races, or the `latest` so many. Oldest first."""
    fields = ("seat__race__code", "seat__race__finished_at", "before", "after")
    newest_first = changes_of(user_id).order_by("-pk").values_list(*fields)[:latest]
    return [Step(*row) for row in newest_first][::-1]


def rating_and_races(user_id: int) -> Json | None:
    return {"rating": own.rating, "races": own.races} if (own := ladder_of(user_id)) else None


def rating_with_history(user_id: int) -> Json | None:
    if (own := ladder_of(user_id)) is None:
        return None
    changes = [step._asdict() for step in history_of(user_id)]
    return {"rating": own.rating, "races": own.races, "sigma": own.sigma, "changes": changes}


def next_bot(rating: int) -> Rung | None:
    """The weakest bot that is rated higher. None for someone who has passed them all."""
    return next(
        (rung_of(level) for level, bot in BOT_PROFILES.items() if bot.rating > rating), None
    )
