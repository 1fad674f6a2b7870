"""What happens to someone's races when their account changes."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Expression, Q, QuerySet, Sum, Value
from django.utils.translation import gettext_lazy as _

from accounts.actions import rename
from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed, NotRunning
from games.features.events import accounts as events
from games.features.invitations import actions as invitations
from games.features.players.bests import recount_personal_bests
from games.models import Race, RaceStatus, Remark, Seat, StopReason
from games.races import approval
from games.races.changes import save_and_announce
from games.races.lifecycle import cancel_locked_race
from games.races.lobby import free_seat
from games.races.locking import lock_and_advance_all, lock_races
from games.races.moves import end_game
from games.races.pending import wait_for_pending_moves
from games.races.seating import seat_of

from .former_player import RACE_LISTS, FormerPlayer, rewrite_admin_history

# Deleting a move costs 1. These are the most that one transaction spends, and the cost of a race.
_BATCH_COST, _RACE_COST = 5000, 200


@transaction.atomic
def claim_races(guest: User, member: User) -> bool:
    """Give a guest's races to the member that they have become, or have signed in as.

    A race that has started keeps the key and name that they played under. Returns whether the
    guest is left with no seat.
    """
    owned = Race.objects.filter(owner=guest).values_list("code", flat=True)
    races, now = lock_and_advance_all({*owned, *_codes(*_rows_of(guest, Seat))})
    # A member has one try at each daily deal, so a second one stays the guest's.
    tried = set(member.seats.values_list("race__daily", flat=True)) if guest != member else set()
    for race in races.values():
        if not (race.daily_id and race.daily_id in tried):
            _transfer_race(race, guest, member, now)
    if guest != member:  # their games are now one history, with other personal bests
        for variant in {race.variant for race in races.values() if race.is_finished}:
            recount_personal_bests(member.pk, variant)
    guest.remarks.update(user=member)
    events.transfer_to_member(guest, member)
    if guest != member:
        invitations.transfer_to_member(guest, member)
    return not guest.seats.exists()


def _transfer_race(race: Race, guest: User, member: User, now: datetime) -> None:
    if race.owner_id == guest.pk:
        race.owner = member
    if race.seed_chosen_by_id == guest.pk:
        race.seed_chosen_by = member
    for model in RACE_LISTS:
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
    already_answered = (race.seating, race.queue, race.kept_out)
    if member.pk == race.owner_id or any(rows.filter(user=member) for rows in already_answered):
        approval.waiting(race).filter(user=member).delete()
    save_and_announce(race)


@transaction.atomic
def rename_guest(guest: User, name: str) -> None:
    """Races that are not over take the new name. Results keep the one that was played under."""
    if not guest.is_guest:
        raise NotAllowed(_("A member goes by their username."))
    limits.RENAMES.spend(guest.pk)
    lists = [rows.filter(race__finished_at=None) for rows in _rows_of(guest, Seat)]
    races, _now = lock_and_advance_all(_codes(*lists))
    rename(guest, name)
    for rows in lists:
        rows.update(name=guest.name)
    for race in races.values():
        save_and_announce(race)
    events.announce_new_name(guest)


@transaction.atomic
def withdraw(user: User) -> None:
    """Leave every lobby and stop every game, so that nobody waits for a player who is gone."""
    unfinished = _codes(user.seats.filter(race__finished_at=None))
    waiting = [user.latecomers.all(), user.absentees.all(), user.applicants.filter(is_let_in=False)]
    races, now = lock_and_advance_all(unfinished | _codes(*waiting))
    for rows in waiting:
        rows.delete()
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
                end_game(race.code, user, reason=StopReason.REMOVED)
    events.withdraw_from_all(user)


def delete_account(user: User) -> None:
    """Delete the user, their chat, and games with no rival. Other seats become a former player's.

    Most of it is done in short transactions, so that moves are not held up. The account goes in the
    last, so a deletion that was cut short can be asked for again.
    """
    former = FormerPlayer(user)
    rewrite_admin_history(user)
    lone = former.without_rivals(Race.objects.filter(Q(finished_at__isnull=False) | Q(seats=1)))
    _in_batches(lone, Sum("games__seq", default=0), former.delete_games_without_rivals)
    # Rounds with the user's chat are left to the last transaction, which also updates the event.
    spoken_in = user.remarks.filter(race__round__isnull=False).values("race")
    over = _races_naming(user).exclude(finished_at=None).exclude(pk__in=spoken_in)
    _in_batches(over, Value(0), former.take_over)

    with transaction.atomic():
        # All at once, to keep the order of locks.
        races, _now = lock_and_advance_all(list(_races_naming(user).values_list("code", flat=True)))
        race_ids = [race.pk for race in races.values()]
        events.before_deletion(user)
        withdraw(user)
        former.delete_games_without_rivals(race_ids)
        former.take_over(race_ids)
        user.remarks.all().delete()
        user.entrants.update(**former.fields)
        user.delete()


def _in_batches(
    races: QuerySet[Race], moves: Expression, work: Callable[[list[int]], None]
) -> None:
    """Lock and work on a few races at a time. Newest first, so a ghost goes before its game."""
    waiting = deque(races.order_by("-pk").values_list("pk", "code").annotate(moves=moves))
    while waiting:
        codes, room = [], _BATCH_COST
        while waiting and room > 0:
            _pk, code, count = waiting.popleft()
            codes.append(code)
            room -= _RACE_COST + count
        wait_for_pending_moves()
        began = time.monotonic()
        with transaction.atomic():
            locked, _now = lock_races(codes)
            work([race.pk for race in locked])
        if waiting:  # rest as long as that took, so others get SQLite's write lock and the GIL
            time.sleep(time.monotonic() - began)


def _races_naming(user: User) -> QuerySet[Race]:
    rows = [*_rows_of(user, Seat, Remark), Seat.objects.filter(ghost_of__user=user)]
    first, *rest = (each.order_by().values("race") for each in rows)
    return Race.objects.filter(pk__in=first.union(*rest))


def _rows_of(user: User, *models: type[Seat | Remark]) -> list[QuerySet[Any]]:
    """The user's rows in these models, and in each of a race's lists."""
    return [model.objects.filter(user=user) for model in (*models, *RACE_LISTS)]


def _codes(*rows: QuerySet[Any]) -> set[str]:
    return {code for each in rows for code in each.values_list("race__code", flat=True)}
