"""The daily deal."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Daily, Race, Watch

from .dealing import take_from_pool
from .lobby import start_race
from .settings import create_race

_TRY: dict[str, Any] = {
    "seats": 1,
    "time_limit": 30 * 60,
    "countdown": 3,
    "watch": Watch.PROGRESS,
    "winnable": True,
}


@transaction.atomic
def play_daily(user: User, variant: str) -> Race:
    """The user's one try at today's deal, started now unless it was before."""
    today = timezone.now().astimezone(UTC).date()
    midnight = datetime.combine(today + timedelta(days=1), time(), UTC)
    daily, _ = Daily.objects.select_for_update().get_or_create(
        day=today, variant=variant, defaults={"sealed_until": midnight}
    )
    if earlier := daily.races.filter(ghosts=None, seating__user=user).order_by("id").first():
        return earlier
    if daily.deal is None:
        daily.deal = take_from_pool(variant, grade=None)
        daily.save(update_fields=["deal"])
    race = create_race(user, variant=variant, daily=daily, deal=daily.deal, **_TRY)
    return start_race(race.code, user)
