"""Who may play a rated race, and what it does to their ratings."""

from collections.abc import Sequence, Set
from typing import Any

from rest_framework import serializers as s

from accounts.models import User
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import Invalid, NotAllowed
from games.models import Game, Race, Seat, SeatKind, Watch
from games.races.hooks import Field, RaceHooks

from .actions import LOWEST_TARGET, rate_race, take_back_rating_changes
from .queries import rating_with_history

MEMBERS_ONLY = "Rated races are for members. Sign up to play."
_NOT_AT_STAKE = {"seats", "listed"}


class RatingChangeSerializer(s.Serializer[Any]):
    before = s.IntegerField()
    after = s.IntegerField()


def _change_of(seat: Seat, tally: object) -> Json | None:
    if not seat.race.rated or (change := getattr(seat, "rating_change", None)) is None:
        return None
    points: Json = change.in_points
    return points


class Hooks(RaceHooks):
    standing_fields = {"rating": Field(RatingChangeSerializer(allow_null=True), _change_of)}
    page_context = {"lowest_rated_target": LOWEST_TARGET}

    def complete_settings(self, host: User, settings: dict[str, Any]) -> None:
        if settings.get("rated"):
            settings.setdefault("watch", Watch.PROGRESS)

    def check_change(self, race: Race, host: User, changed: Set[str]) -> None:
        if not race.rated:
            return
        if set(race.seating.rivals().values_list("kind", flat=True)) != {SeatKind.MEMBER}:
            raise Invalid.of_fields(
                {"rated": ["Only members play rated. Remove the others first."]}
            )
        # The host may start at any moment, and nobody's rating is staked on terms they never saw.
        if changed - _NOT_AT_STAKE and race.seating.exclude(user=host).exists():
            reason = (
                "Others took their seats on other terms. Remove them first, and let them rejoin."
            )
            raise Invalid.of_fields({"rated": [reason]})

    def check_seat(self, race: Race, user: User) -> None:
        if race.rated and user.is_guest:
            raise NotAllowed(MEMBERS_ONLY)

    def on_finish(self, race: Race, people: Sequence[Seat]) -> None:
        if race.rated:
            rate_race(race, people)

    def on_void(self, race: Race, game: Game) -> None:
        take_back_rating_changes(race)

    def personal_data(self, user: User) -> dict[str, object]:
        return {"ratings.json": [rating_with_history(one) for one in user.ratings.order_by("pk")]}
