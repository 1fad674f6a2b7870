"""Starting a try at the daily deal."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.refusals import NotAllowed
from games.engine.cards import CARDS
from games.models import Daily, Race, Watch
from games.races.dealing import take_from_pool
from games.races.lobby import start_race
from games.races.settings import create_race
from games.solver import Grade

RACE_SETTINGS: dict[str, Any] = {
    "seats": 1,
    "time_limit": 30 * 60,
    "countdown": 3,
    "watch": Watch.PROGRESS,
    "winnable": True,
}


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


@transaction.atomic
def play_daily(user: User, variant: str, day: date | None = None) -> Race:
    """Start or return the user's one try at today's deal. A `day` that is over is refused."""
    today = steady.now().astimezone(UTC).date()
    if day not in (None, today):
        raise NotAllowed(_("A new day has begun, so nothing was started. Here are today's deals."))
    daily, is_first = Daily.objects.select_for_update().get_or_create(
        day=today, variant=variant, defaults={"sealed_until": end_of(today)}
    )
    if earlier := user.seats.daily_tries().filter(race__daily=daily).order_by("race").first():
        return earlier.race
    if daily.deal is None:
        daily.deal = take_from_pool(variant, len(CARDS), Grade)
        daily.save(update_fields=["deal"])
    race = create_race(user, variant=variant, daily=daily, deal=daily.deal, **RACE_SETTINGS)
    race.seating.update(deal_known=not is_first)
    return start_race(race.code, user)
