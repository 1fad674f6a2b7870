"""The points in a race's life at which features take part.

A hook that checks raises a `Refusal`. One that may write gets its race locked, in the transaction
of the step. Add a point only when a feature needs it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from datetime import datetime
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Q
from rest_framework import serializers

from accounts.models import User
from emperor_site.common.json_data import Json
from games.models import Deal, Game, Race, Remark, Seat

from .state import RaceState, Summary

if TYPE_CHECKING:
    from .visibility import Reader


class Field(NamedTuple):
    """A field of an answer: its shape for the API's schema, and how its value is found."""

    shape: "serializers.Field[Any, Any, Any, Any]"
    value: Callable[..., object]


class RaceHooks:
    # Making a race

    def complete_settings(self, host: User, settings: dict[str, Any]) -> None:
        """Add to the settings that were asked for, of a new race or of a change.

        For a new race it comes before the transaction, so slow reading belongs here.
        """

    def on_created(self, race: Race) -> None:
        """It is stored, with its host seated."""

    def before_change(self, race: Race, changed: Set[str]) -> None:
        """Whether these settings may be changed at all."""

    def check_change(self, race: Race, host: User, changed: Set[str]) -> None:
        """`race` has the new settings, and is not yet saved."""

    def shared_deal(self, race: Race) -> Deal | None:
        """The deal that a race must have, if it is waiting for a winnable one."""
        return None

    # The lobby

    def enter(self, race: Race, user: User, form: Mapping[str, Any]) -> Race | None:
        """The race that the page's button takes `user` into, if it may do more than join."""
        return None

    def before_joining(self, race: Race, user: User) -> None:
        """Before the free seats are counted."""

    def check_welcome(self, race: Race, user: User) -> None:
        """Whether `user` may take any part in it, if only in its chat."""

    def check_seat(self, race: Race, user: User) -> None:
        """Whether `user` may sit in it."""

    def reason_to_wait(self, race: Race) -> str:
        """Why, for now, only its owner may start it or keep people out."""
        return ""

    def before_countdown(self, race: Race) -> None:
        """The lobby is closing. It may still have no deal."""

    # From the start on

    def on_countdown(self, race: Race) -> None:
        """It has its deal, its start and its deadline."""

    def keep_time(self, race: Race, now: datetime) -> datetime | None:
        """After any game ends, and at the time that this returns. It may end games."""
        return None

    def on_finish(self, race: Race, people: Sequence[Seat]) -> None:
        """Every game has ended. This happens once."""

    def on_cancel(self, race: Race) -> None:
        """It is over, and has no results."""

    def on_void(self, race: Race, game: Game) -> None:
        """A moderator has struck out one of its results."""

    def check_rematch(self, race: Race) -> None:
        """Whether it may have a rematch at all."""

    def on_rematch(self, race: Race, following: Race) -> None:
        """The next race has been made, and only its host is seated."""

    def on_remark_removed(self, remark: Remark) -> None:
        """By a moderator."""

    # When an account changes. Its races are locked first.

    def kept_by_guest(self, races: Iterable[Race], member: User) -> Iterable[Race]:
        """Of a guest's races, those that cannot pass to the member whom they sign in as."""
        return ()

    def on_hand_over(self, guest: User, member: User) -> None:
        """The guest's seats have passed to the member. After signing up, the two are one user."""

    def on_rename(self, guest: User) -> None:
        """They have a new name."""

    def on_withdraw(self, user: User) -> None:
        """They are being suspended or deleted, and nobody should wait for them."""

    def before_deletion(self, user: User) -> None:
        """Their rows still name them."""

    def guests_to_keep(self) -> Q:
        """The guests who are not tidied away, although they have never played."""
        return Q()

    def personal_data(self, user: User) -> dict[str, object]:
        """JSON for the download of their data, by the names of its files."""
        return {}

    # What readers get

    race_fields: Mapping[str, Field] = {}  # each from the race's `Summary`
    standing_fields: Mapping[str, Field] = {}  # each from a `Seat` and its `Game` or `GameState`
    read_with_a_race: Sequence[str] = ()  # relations that `race_fields` need, as they cannot query
    page_context: Mapping[str, object] = {}

    def front_page(self, user: User) -> dict[str, object]:
        """The contexts of its sections at the top of the front page, by their templates."""
        return {}

    def load(self, summary: Summary) -> dict[str, Any]:
        """Fields of its `RaceState`. The hooks below run on the event loop, and cannot query."""
        return {}

    def snapshot_fields(self, state: RaceState, who: "Reader") -> Json:
        return {}

    def frames(self, before: RaceState, after: RaceState, who: "Reader") -> dict[str, Json]:
        """By type, the frames that tell a socket of changes in what `load` brought."""
        return {}


@cache
def feature_hooks() -> list[RaceHooks]:
    apps = "races.ghosts features.daily features.ratings features.players features.quick races.bots"
    apps += " races.chat races.rematches features.events features.invitations races.idle"
    apps += " features.reviews features.moderation"
    return [import_module(f"games.{app}.hooks").Hooks() for app in apps.split()]
