from typing import Any

from django.dispatch import receiver

from games.models import Race
from games.races.signals import quick_lobby_changed, quick_lobby_closing

from .actions import fill_with_bots, suit_format_to_people, wait_for_more


@receiver(quick_lobby_changed)
def refit_lobby(race: Race, **kwargs: Any) -> None:
    wait_for_more(race)
    suit_format_to_people(race)


@receiver(quick_lobby_closing)
def make_field(race: Race, **kwargs: Any) -> None:
    suit_format_to_people(race)  # a rating may have changed, by signing in or in another race
    fill_with_bots(race)
