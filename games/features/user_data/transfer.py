"""Giving a guest's part in some locked races to a member. After a sign-up, the two are one user."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, Case, Exists, F, OuterRef, Q, QuerySet, When

from accounts.models import User
from games.models import Race, RaceStatus, Seat
from games.races.lobby import free_seat

from .renaming import RACE_LISTS


def transfer_seats(guest: User, member: User, race_ids: Collection[int]) -> None:
    """A seat keeps its key and name, and stays the guest's if the member has one of their own.

    So it does if the member's is in another heat, or they would score twice in one round.
    """

    def handed_over(role: str, *conditions: Q) -> Case:
        is_theirs = Q(*conditions, **{role: guest})
        return Case(When(is_theirs, then=member.pk), default=role, output_field=BigIntegerField())

    races = Race.objects.filter(pk__in=race_ids)
    unseated = ~Exists(member.seats.filter(race=OuterRef("pk")))
    races.update(  # in one statement, since PostgreSQL copies a row for each
        host=handed_over("host", unseated | Q(status=RaceStatus.LOBBY)),
        owner=handed_over("owner"),
        seed_chosen_by=handed_over("seed_chosen_by"),
        version=F("version") + 1,
    )
    played = member.seats.filter(race__round__heats__gt=1).values("race__round")
    guest.seats.filter(race__in=races.filter(unseated).exclude(round__in=played)).update(
        user=member
    )


def transfer_all(guest: User, member: User, race_ids: Collection[int], now: datetime) -> None:
    """Also their rows in the races' lists. A seat in a lobby takes the member's key and name."""
    in_lobbies = list(guest.seats.filter(race__in=race_ids, race__status=RaceStatus.LOBBY))
    transfer_seats(guest, member, race_ids)
    _transfer_lists(guest, member, race_ids)
    for seat in in_lobbies:
        seat.refresh_from_db()
        if seat.user_id == member.pk and not seat.race.kept_out.filter(user=member).exists():
            Seat.objects.filter(pk=seat.pk).update(**Seat.fields_for(member))
        else:  # the guest is gone, and the race would wait for them to be ready
            free_seat(seat.race, seat, now)
    _stop_waiting(member, race_ids)


def _transfer_lists(guest: User, member: User, race_ids: Collection[int]) -> None:
    for model in RACE_LISTS:
        rows = model.objects.filter(race__in=race_ids)
        if guest != member:
            rows.filter(user=guest, race__in=rows.filter(user=member).values("race")).delete()
        rows.filter(user=guest).update(**model.fields_for(member))
    for barred in (member.mutes, member.exclusions):
        barred.filter(race__in=race_ids, race__owner=member).delete()


def _stop_waiting(member: User, race_ids: Collection[int]) -> None:
    """As one person, they may be waiting for a seat or an answer that they already have."""
    seated = _is_in(member.seats.all())
    member.absentees.filter(seated, race__in=race_ids).delete()
    member.latecomers.filter(seated, race__in=race_ids).delete()
    answered = seated | _is_in(member.latecomers.all()) | _is_in(member.exclusions.all())
    waiting = member.applicants.filter(race__in=race_ids, is_let_in=False)
    waiting.filter(answered | Q(race__owner=member)).delete()


def _is_in(rows: QuerySet[Any]) -> Q:
    """For a row of a race's list: whether the same race has one of these."""
    return Q(Exists(rows.filter(race=OuterRef("race"))))
