"""An event's people as plain values. As model instances, a thousand take too long to read."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.db.models.functions import Coalesce

from games.models import Event


class Attendee(NamedTuple):
    """An `Entrant`, with their account's current player key, name and emblem."""

    pk: int
    player: str
    name: str
    program: bool = False
    user_id: int | None = None
    entry: str = ""
    team: str = ""
    is_there: bool = False
    colour: str | None = None
    emblem: str | None = None


def roster_of(event: Event, now: datetime) -> dict[int, Attendee]:
    """By id, in the order that they came."""
    rows = event.people.order_by("pk").values_list(
        "pk",
        Coalesce("user__username", "player"),
        Coalesce("user__name", "name"),
        Coalesce("user__program", "program"),
        *("user", "entry", "team"),
        ExpressionWrapper(Q(there_until__isnull=False, there_until__gt=now), BooleanField()),
        *("user__colour", "user__emblem"),
    )
    return {pk: Attendee(pk, username.lower(), *rest) for pk, username, *rest in rows}
