"""What becomes of someone's races when their account changes."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Kind, User
from emperor_site.refusals import NotRunning
from games.models import Latecomer, Mute, Race, RaceStatus, Remark, Seat

from .chat import save_chat
from .lifecycle import cancel, lock_races, save
from .lobby import leave_race
from .play import resign

IDLE_GUEST = timedelta(days=7)
_CLEARED_AT_ONCE = 10  # moves wait meanwhile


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
    unfinished = Race.objects.filter(seating__user=user, finished_at=None)
    races, now = lock_races(list(unfinished.values_list("code", flat=True)))
    for race in races.values():
        others = race.seating.filter(user__is_active=True).exclude(user=user)
        if race.status == RaceStatus.LOBBY:
            leave_race(race.code, user)
        elif race.status == RaceStatus.COUNTDOWN:
            race.seating.filter(user=user).delete()
            if not others.exists():
                cancel(race, now)
            save(race)
        elif not (race.together and others.exists()):  # resigning would end their game too
            with suppress(NotRunning):
                resign(race.code, user)
    Latecomer.objects.filter(user=user).delete()


def reinstate(user: User) -> None:
    """Lift a suspension."""
    User.objects.filter(pk=user.pk).update(is_active=True)


@transaction.atomic
def delete_account(user: User) -> None:
    """Their seats and games stay, under the name that they played under. Their chat goes."""
    spoken_in = set(user.remarks.values_list("race__code", flat=True))
    seated_in = user.seats.filter(race__finished_at=None).values_list("race__code", flat=True)
    races, _ = lock_races(spoken_in.union(seated_in))  # all at once, to keep the order of locks
    user.remarks.all().delete()
    for code in spoken_in:
        save_chat(races[code])
    withdraw(user)
    user.delete()


def clear_away() -> bool:
    """Delete expired sessions and some guests who never played. Returns whether more may wait."""
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    playing = Seat.objects.filter(Q(game__isnull=False) | Q(race__finished_at=None))
    guests = User.objects.filter(
        ~Exists(playing.filter(user=OuterRef("pk"))),
        ~Exists(Latecomer.objects.filter(user=OuterRef("pk"), race__finished_at=None)),
        kind=Kind.GUEST,
        date_joined__lt=now - IDLE_GUEST,
    )[:_CLEARED_AT_ONCE]
    for guest in guests:
        delete_account(guest)
    return len(guests) == _CLEARED_AT_ONCE
