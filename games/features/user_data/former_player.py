"""Removing a deleted account's player key and name from everything that outlives it."""

import re
import secrets
from collections.abc import Collection

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.names import MAX_LENGTH
from games.models import Deal, LadderChange, Race, Seat
from games.models.seat import FORMER_NAME, PEOPLE
from games.races.changes import raise_versions_and_announce
from games.races.chat import save_chat

from .renaming import RACE_LISTS, pass_on_mentions

RACE_ROLES = ("host", "owner", "seed_chosen_by")


class FormerPlayer:
    """The anonymous stand-in for one deleted account. The races given to it must be locked."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._key = f"former~{secrets.token_hex(5)}"
        self.fields = {"user": None, "player": self._key, "name": FORMER_NAME}

    def without_rivals(self, races: QuerySet[Race]) -> QuerySet[Race]:
        """The user's races on which nobody else's place, points or ghosts depend."""
        others = Seat.objects.filter(kind__in=PEOPLE).exclude(user=self._user)
        others = others.exclude(player=self._key)
        in_a_series = others.exclude(race__series="")
        in_a_table = others.filter(race__head_start=None)
        return races.filter(
            ~Exists(others.filter(race=OuterRef("pk"))),
            ~Exists(others.filter(race__code=OuterRef("series"))),
            ~Exists(in_a_series.filter(race__series=OuterRef("code"))),
            Q(series="") | ~Exists(others.filter(race__series=OuterRef("series"))),
            Q(head_start__isnull=False) | ~Exists(in_a_table.filter(race__daily=OuterRef("daily"))),
            seating__user=self._user,
            round=None,
        )

    def delete_games_without_rivals(self, race_ids: Collection[int]) -> None:
        unraced = Race.objects.filter(~Exists(Race.objects.filter(ghosts=OuterRef("code"))))
        lone = self.without_rivals(unraced.filter(pk__in=race_ids))
        # Repeated, because deleting a race against the user's own ghost frees the ghost's race.
        while deals := dict(lone.values_list("pk", "deal")):
            Race.objects.filter(pk__in=deals).delete()
            Deal.objects.filter(pk__in=deals.values(), races=None, daily=None).delete()

    def take_over(self, race_ids: Collection[int]) -> None:
        """Give the account's seats and ghosts to the former player, and delete its other rows."""
        races = Race.objects.filter(pk__in=race_ids)
        messages = self._user.remarks.filter(race__in=race_ids)
        for race in races.filter(pk__in=messages.values("race")):
            save_chat(race)
        messages.delete()
        # A keep-out stays, or deleting the account would be a way back in.
        self._user.exclusions.filter(race__in=race_ids).update(**self.fields)
        for model in RACE_LISTS:
            model.objects.filter(race__in=race_ids, user=self._user).delete()

        seats = Seat.objects.filter(race__in=race_ids, user=self._user)
        pass_on_mentions(seats, race_ids, self._key)
        for role in RACE_ROLES:
            races.filter(**{role: self._user}).update(**{role: None})
        Seat.objects.filter(race__in=race_ids, ghost_of__user=self._user).update(name=FORMER_NAME)
        # Someone may have begun a race against their ghost since the deletion began.
        Seat.objects.filter(ghost_of__in=seats).exclude(name=FORMER_NAME).update(name=FORMER_NAME)
        LadderChange.objects.filter(seat__in=seats).delete()
        seats.update(**self.fields)
        raise_versions_and_announce(races)


def rewrite_admin_history(user: User) -> None:
    """Replace the name where the admin wrote it. Reasons and quoted messages stay as they are."""
    own = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(user), object_id=str(user.pk)
    )
    own.update(object_repr=FORMER_NAME)
    keys = {user.player, *user.seats.order_by().values_list("player", flat=True).distinct()}
    keys |= {user.former_key} - {""}
    keys -= {other.player for other in User.objects.filter(username_key__in=keys) if other != user}
    # A line names someone as "Name (username)", at its start or after "Removed a remark."
    named = re.compile(
        rf"^(Removed a [\w' ]*remark\. )?.{{1,{MAX_LENGTH}}} "
        rf"\((?i:{'|'.join(map(re.escape, keys))})\)(?=:| said:)"
    )
    lines = LogEntry.objects.filter(
        Q(change_message__contains="):") | Q(change_message__contains=") said:")
    )
    for pk, line in list(lines.values_list("pk", "change_message")):
        if (rewritten := named.sub(rf"\1{FORMER_NAME}", line)) != line:
            LogEntry.objects.filter(pk=pk).update(change_message=rewritten)
