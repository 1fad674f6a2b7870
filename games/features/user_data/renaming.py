"""Putting another name or player key on someone's part in some locked races."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.models import Absentee, Applicant, Exclusion, Game, Latecomer, Mute, Race, Remark, Seat
from games.models.race import RaceStatus
from games.races.changes import raise_versions_and_announce

# Where a race refers to a user, besides its seats and its chat.
RACE_LISTS = (Absentee, Applicant, Exclusion, Latecomer, Mute)


def replace_name(user: User, old: str, new: str, race_ids: Collection[int]) -> None:
    """A key that was made from the name goes too, except in a race whose pages play by it."""
    races = Race.objects.filter(pk__in=race_ids)
    at_rest = races.exclude(status__in=[RaceStatus.COUNTDOWN, RaceStatus.RUNNING])
    keyed = {"user": user, "player": old.lower(), "race__in": at_rest}
    pass_on_mentions(Seat.objects.filter(**keyed), race_ids, user.player)
    for model in (Seat, Remark, *RACE_LISTS):
        model.objects.filter(**keyed).update(player=user.player)
        model.objects.filter(user=user, name=old, race__in=race_ids).update(name=new)
    Seat.objects.filter(race__in=race_ids, ghost_of__user=user, name=old).update(name=new)
    raise_versions_and_announce(races)


def pass_on_mentions(seats: QuerySet[Seat], race_ids: Collection[int], key: str) -> None:
    """Call it before the seats get this key. A race says by key who moved last, and who stopped."""
    movers = seats.filter(game=OuterRef("pk"), player=OuterRef("moved_by"))
    Game.objects.filter(Exists(movers), race__in=race_ids).update(moved_by=key)
    stoppers = seats.filter(race=OuterRef("pk"), player=OuterRef("stopped_by"))
    Race.objects.filter(Exists(stoppers), pk__in=race_ids).update(stopped_by=key)
