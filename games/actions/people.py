"""What becomes of someone's races when their account changes."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from emperor_site.refusals import Refusal
from games.models import Latecomer, Mute, Race, RaceStatus, Remark, Seat

from .lifecycle import lock_races, save
from .lobby import leave_race
from .play import resign


@transaction.atomic
def claim_races(guest: User, member: User) -> None:
    """Give a guest's races to the member that they have become, or have signed in as.

    A race that has started keeps the key and name that they played under.
    """
    others = {} if guest == member else {"race__seating__user": member}
    seats = Seat.objects.filter(user=guest).exclude(**others)
    if guest != member:  # who keeps to one try at each daily deal
        tried = Race.objects.filter(seating__user=member).exclude(daily=None)
        seats = seats.exclude(race__daily__in=tried.values("daily"))
    races, _ = lock_races(list(seats.values_list("race__code", flat=True)))
    for race in races.values():
        in_lobby = race.status == RaceStatus.LOBBY
        race.seating.filter(user=guest).update(
            **Seat.fields_for(member) if in_lobby else {"user": member}
        )
        if race.host_id == guest.pk:
            race.host = member
        save(race)
    Remark.objects.filter(user=guest).update(user=member)
    for model in (Latecomer, Mute):
        twice = model.objects.filter(user=member).exclude(user=guest).values("race")
        model.objects.filter(user=guest).exclude(race__in=twice).update(**model.fields_for(member))


@transaction.atomic
def withdraw(user: User) -> None:
    """Leave every lobby and stop every game, so that nobody waits for a player who is gone."""
    ways_out = {RaceStatus.LOBBY: leave_race, RaceStatus.RUNNING: resign}
    # In order of id, as races are always locked.
    for race in Race.objects.filter(seating__user=user, status__in=ways_out).order_by("id"):
        with suppress(Refusal):  # their game has ended, or the race has just moved on
            ways_out[RaceStatus(race.status)](race.code, user)
    Latecomer.objects.filter(user=user).delete()
