from typing import Any

from django.dispatch import receiver

from games.models import Race
from games.races.signals import quick_race_finished, race_loaded
from games.races.state import Summary

from .actions import rate_quick_race
from .stakes import stakes_of


@receiver(quick_race_finished)
def rate(race: Race, **kwargs: Any) -> None:
    rate_quick_race(race)


@receiver(race_loaded)
def add_stakes(race: Race, summary: Summary, **kwargs: Any) -> dict[str, Any]:
    return {"ladder": stakes_of(summary)} if race.is_quick else {}
