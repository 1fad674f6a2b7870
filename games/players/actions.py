"""What becomes of someone's races when their account changes."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.actions import rename
from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed, NotRunning
from games.chat.actions import save_chat
from games.models import Absentee, Exclusion, Latecomer, Mute, Race, RaceStatus, Remark, Seat
from games.races.hooks import feature_hooks
from games.races.lifecycle import cancel_locked_race
from games.races.lobby import free_seat
from games.races.locking import lock_and_advance_all
from games.races.moves import end_game
from games.races.news import save_and_announce
from games.races.seating import seat_of

from .hooks import recount_personal_bests

_LISTS = (Absentee, Exclusion, Latecomer, Mute)  # that a race keeps of people, besides its seats


@transaction.atomic
def claim_races(guest: User, member: User) -> bool:
    """Give a guest's races to the member that they have become, or have signed in as.

    A race that has started keeps the key and name that they played under. Returns whether the
    guest is left with no seat.
    """
    owned = Race.objects.filter(owner=guest).values_list("code", flat=True)
    races, now = lock_and_advance_all({*owned, *_codes(guest.seats.all()), *_codes_listing(guest)})
    kept: set[Race] = set()
    for feature in feature_hooks() if guest != member else ():
        kept.update(feature.kept_by_guest(races.values(), member))
    for race in races.values():
        if race not in kept:
            _hand_over(race, guest, member, now)
    if guest != member:  # their games are now one history, with other personal bests
        for variant in {race.variant for race in races.values() if race.is_finished}:
            recount_personal_bests(member.pk, variant)
    Remark.objects.filter(user=guest).update(user=member)
    for feature in feature_hooks():
        feature.on_hand_over(guest, member)
    return not guest.seats.exists()


def _hand_over(race: Race, guest: User, member: User, now: datetime) -> None:
    if race.owner_id == guest.pk:
        race.owner = member
    if race.seed_chosen_by_id == guest.pk:
        race.seed_chosen_by = member
    for model in _LISTS:
        listed = model.objects.filter(race=race)
        if guest != member and listed.filter(user=member).exists():
            listed.filter(user=guest).delete()
        listed.filter(user=guest).update(**model.fields_for(member))
    if race.owner_id == member.pk:
        race.mutes.filter(user=member).delete()
        race.kept_out.filter(user=member).delete()

    in_lobby, seats = race.status == RaceStatus.LOBBY, race.seating.filter(user=guest)
    has_own_seat = guest != member and race.seating.filter(user=member).exists()
    if race.host_id == guest.pk and (in_lobby or not has_own_seat):
        race.host = member
    if in_lobby and (has_own_seat or race.kept_out.filter(user=member).exists()):
        for seat in seats:  # the guest is gone, and the race would wait for them to be ready
            free_seat(race, seat, now)
    elif not has_own_seat:
        seats.update(**Seat.fields_for(member) if in_lobby else {"user": member})
    if race.seating.filter(user=member).exists():
        race.awaited.filter(user=member).delete()
        race.queue.filter(user=member).delete()
    save_and_announce(race)


@transaction.atomic
def rename_guest(guest: User, name: str) -> None:
    """Races that are not over take the new name. Results keep the one that was played under."""
    if not guest.is_guest:
        raise NotAllowed("A member goes by their username.")
    limits.RENAMES.spend(guest.pk)
    lists = [model.objects.filter(user=guest, race__finished_at=None) for model in (Seat, *_LISTS)]
    races, _ = lock_and_advance_all(set().union(*map(_codes, lists)))
    rename(guest, name)
    for rows in lists:
        rows.update(name=guest.name)
    for race in races.values():
        save_and_announce(race)
    for feature in feature_hooks():
        feature.on_rename(guest)


@transaction.atomic
def withdraw(user: User) -> None:
    """Leave every lobby and stop every game, so that nobody waits for a player who is gone."""
    unfinished = _codes(user.seats.filter(race__finished_at=None))
    expected = _codes(user.latecomers.all()) | _codes(user.absentees.all())
    races, now = lock_and_advance_all(unfinished | expected)
    user.latecomers.all().delete()
    user.absentees.all().delete()
    for race in races.values():
        others = race.seating.filter(user__is_active=True).exclude(user=user)
        if race.code not in unfinished:
            save_and_announce(race)
        elif race.status == RaceStatus.LOBBY:
            free_seat(race, seat_of(race, user), now)
        elif race.status == RaceStatus.COUNTDOWN:
            race.seating.filter(user=user).delete()
            if not others.exists():
                cancel_locked_race(race, now)
            save_and_announce(race)
        elif not (race.together and others.exists()):  # resigning would end their game too
            with suppress(NotRunning):
                end_game(race.code, user)
    for feature in feature_hooks():
        feature.on_withdraw(user)


def reinstate(user: User) -> None:
    """Lift a suspension."""
    User.objects.filter(pk=user.pk).update(is_active=True)


@transaction.atomic
def delete_account(user: User) -> None:
    """Their seats and games stay, under the name that they played under. Their chat goes."""
    spoken_in = _codes(user.remarks.exclude(race=None))
    barred_in = _codes(user.mutes.all()) | _codes(user.exclusions.all())
    unfinished = _codes(user.seats.filter(race__finished_at=None))
    # All at once, to keep the order of locks.
    races, _ = lock_and_advance_all(spoken_in | unfinished | _codes_listing(user))
    for feature in feature_hooks():
        feature.before_deletion(user)
    for rows in (user.remarks, user.mutes, user.exclusions):
        rows.all().delete()
    for code in barred_in:
        save_and_announce(races[code])
    for code in spoken_in:
        save_chat(races[code])
    withdraw(user)
    user.delete()


def _codes(people: QuerySet[Any]) -> set[str]:
    return set(people.values_list("race__code", flat=True))


def _codes_listing(user: User) -> set[str]:
    return set().union(*(_codes(model.objects.filter(user=user)) for model in _LISTS))
