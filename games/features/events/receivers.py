"""A round is an ordinary race. These receivers connect it to its event."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.models import Race
from games.races.signals import race_ended, race_loaded, taking_part, times_moved
from games.races.state import Summary

from . import admission, chat, lifecycle, scoring


@receiver(taking_part)
def require_admitted_to_the_event(race: Race, user: User, **kwargs: Any) -> None:
    if played := race.round:
        admission.require_may_talk(played.event, user)
        chat.require_own_heat(race, user)


@receiver(race_ended)
def score_the_round(race: Race, **kwargs: Any) -> None:
    if race.round:
        scoring.end_race(race)


@receiver(times_moved)
def move_the_events_times(gap: timedelta, lost: timedelta, **kwargs: Any) -> None:
    lifecycle.move_times(gap, lost)


@receiver(race_loaded)
def add_the_events_chat(race: Race, summary: Summary, **kwargs: Any) -> dict[str, Any]:
    if (played := race.round) is None:
        return {}
    loaded = chat.round_chat_fields(played.event, summary)
    if race.is_closed_to_strangers:
        loaded["private_links"] = list({*summary.private_links, "event"})
        loaded["may_follow"] = admission.participants(played.event)
    return loaded
