"""Starting a try at a daily deal, or practice on a past one."""

from datetime import date
from typing import Any

from django.db import transaction
from django.forms import model_to_dict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.refusals import NotAllowed, Sealed
from games.models import Daily, Race, Seat, Watch
from games.models.race import PRACTICE
from games.races.dealing import grades_for, take_from_pool
from games.races.formats import FORMATS
from games.races.lobby import start_race
from games.races.settings import create_race

from .days import first_day
from .queries import new_daily

_TRY: dict[str, Any] = {"seats": 1, "countdown": 3, "watch": Watch.PROGRESS}


@transaction.atomic
def play_daily(
    user: User, variant: str, format_name: str = Daily.Format.FULL, day: date | None = None
) -> Race:
    """Start or return the user's one try at today's deal. A `day` that is over is refused."""
    today = Daily.today()
    if day not in (None, today):
        raise NotAllowed(_("A new day has begun, so nothing was started. Here are today's deals."))
    daily, is_first = _lock_daily(today, variant, format_name)
    if earlier := user.seats.daily_tries().filter(race__daily=daily).order_by("race").first():
        return earlier.race
    race = _create_race(user, daily, time_limit=daily.time_limit, **_TRY)
    race.seating.update(deal_known=not is_first)
    return start_race(race.code, user)


@transaction.atomic
def practise_daily(user: User, variant: str, format_name: str, day: date) -> Race:
    """Start practice on a past day's deal, or return the user's that is under way."""
    if day > Daily.today():
        raise NotAllowed(_("That day has not come yet."))
    if day == Daily.today():
        raise Sealed(_("Today's deal can be practised once the day is over (UTC)."))
    if day < (first := first_day()):
        raise NotAllowed(_("The daily deals go back to %(day)s."), day=first.isoformat())
    daily, _is_first = _lock_daily(day, variant, format_name)
    # A try that is still waiting for its deal has not yet prolonged the seal.
    tries = Seat.objects.daily_tries().filter(race__daily=daily, race__finished_at=None)
    if steady.now() < daily.sealed_until or tries.exists():
        raise Sealed(
            _("A try may run past midnight, so this deal is still sealed. Come back soon.")
        )
    own = user.seats.filter(race__daily=daily, race__head_start=0, race__finished_at=None)
    if earlier := own.unfinished().first():
        return earlier.race
    race = _create_race(user, daily, head_start=0, restarts=True, **PRACTICE)
    return start_race(race.code, user)


def _lock_daily(day: date, variant: str, format_name: str) -> tuple[Daily, bool]:
    """Also says whether it is new."""
    terms = model_to_dict(
        new_daily(day, variant, format_name), ["target", "time_limit", "sealed_until"]
    )
    return Daily.objects.select_for_update().get_or_create(
        terms, day=day, variant=variant, format=format_name
    )


def _create_race(user: User, daily: Daily, **settings: Any) -> Race:
    """If the day has no deal yet and the pool has none, the race waits for one."""
    grade = FORMATS[daily.format].settings["grade"]
    settings.update(variant=daily.variant, target=daily.target, winnable=True, grade=grade)
    if daily.deal is None:
        daily.deal = take_from_pool(daily.variant, daily.target, grades_for(Race(**settings)))
        daily.save(update_fields=["deal"])
    return create_race(user, daily=daily, deal=daily.deal, **settings)
