"""A round is an ordinary race, which tells its event how it ends."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Q
from rest_framework import serializers as s

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Entrant, Game, Race, Remark, Seat
from games.models.event import OVER
from games.races.hooks import Field, RaceHooks
from games.races.state import Summary

from . import accounts, admission, chat, no_shows, scoring
from .locking import lock_event
from .queries import coming_events_of
from .scoring import round_of

ON_THE_FRONT_PAGE = 3


def _event_code(summary: Summary) -> str | None:
    """A list of races is the same for all readers, and so leaves out a code that is private."""
    played = round_of(summary.race)
    is_withheld = summary.race.is_closed_to_strangers and "event" not in summary.private_links
    return played.event_id if played and not is_withheld else None


class Hooks(RaceHooks):
    read_with_a_race = ["round"]
    race_fields = {
        "event": Field(
            s.CharField(allow_null=True, help_text="The code of the event whose round it is."),
            _event_code,
        ),
        "round": Field(
            s.IntegerField(allow_null=True, help_text="Its number in that event's evening."),
            lambda summary: (played := round_of(summary.race)) and played.number,
        ),
    }

    def check_welcome(self, race: Race, user: User) -> None:
        if played := round_of(race):
            admission.require_may_talk(played.event, user)

    def check_rematch(self, race: Race) -> None:
        if round_of(race):
            raise NotAllowed("This is a round of an event. Join the event to play the next one.")

    def keep_time(self, race: Race, now: datetime) -> datetime | None:
        return no_shows.stop_no_shows(race, now) if round_of(race) else None

    def on_finish(self, race: Race, people: Sequence[Seat]) -> None:
        if played := round_of(race):
            scoring.finish_round(played, race, people)

    def on_cancel(self, race: Race) -> None:
        if played := round_of(race):
            scoring.cancel_round(played, race)

    def on_void(self, race: Race, game: Game) -> None:
        if played := round_of(race):
            scoring.rescore_round(played, race)

    def on_remark_removed(self, remark: Remark) -> None:
        played = remark.race and round_of(remark.race)
        if event := played.event if played else remark.event:
            chat.save_chat(lock_event(event.code))

    def on_hand_over(self, guest: User, member: User) -> None:
        accounts.hand_over(guest, member)

    def on_rename(self, guest: User) -> None:
        accounts.announce_new_name(guest)

    def on_withdraw(self, user: User) -> None:
        accounts.withdraw_from_all(user)

    def before_deletion(self, user: User) -> None:
        accounts.forget(user)

    def guests_to_keep(self) -> Q:
        expected = Entrant.objects.exclude(event__status__in=OVER).exclude(user=None)
        return Q(pk__in=expected.values("user"))

    def personal_data(self, user: User) -> dict[str, object]:
        return {"events.json": accounts.data_of(user)}

    def front_page(self, user: User) -> dict[str, object]:
        events = list(coming_events_of(user)[:ON_THE_FRONT_PAGE])
        return {"events/coming.html": events} if events else {}

    def load(self, summary: Summary) -> dict[str, Any]:
        if (played := round_of(summary.race)) is None:
            return {}
        loaded = chat.in_a_round(played.event, summary)
        if summary.race.is_closed_to_strangers:
            loaded["private_links"] = list({*summary.private_links, "event"})
            loaded["may_follow"] = admission.participants(played.event)
        return loaded
