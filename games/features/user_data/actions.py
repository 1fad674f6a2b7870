"""What happens to someone's races when their account changes."""

import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, Expression, F, OuterRef, Q, QuerySet, Sum, Value
from django.utils.translation import gettext_lazy as _

from accounts.actions import rename, set_emblem
from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed, NotRunning
from games.engine_words import VARIANT_NAMES
from games.features.events import accounts as events
from games.features.invitations import actions as invitations
from games.features.ladder.actions import merge_ladders
from games.features.players.bests import recount_personal_bests
from games.models import Race, RaceStatus, Remark, Report, Seat, StopReason
from games.races.changes import announce_versions, raise_versions_and_announce, save_and_announce
from games.races.lifecycle import cancel_locked_race
from games.races.lobby import free_seat
from games.races.locking import lock_and_advance_all, lock_races
from games.races.moves import end_game
from games.races.pending import wait_for_pending_moves
from games.races.seating import seat_of

from .former_player import FormerPlayer, rewrite_admin_history
from .renaming import RACE_LISTS, replace_name
from .transfer import transfer_all, transfer_seats

# The most that one transaction spends. Deleting a move costs 1, and deleting a race or giving it to
# a former player `_RACE_COST`.
_BATCH_COST, _RACE_COST, _RENAME_COST, _TRANSFER_COST = 5000, 200, 50, 20
_MAY_BE_ON_SCREEN = 20  # of someone's latest races


def claim_races(guest: User, member: User) -> bool:
    """Give a guest's races to the member that they have become, or have signed in as.

    Returns whether the member has them all. The past goes in short transactions, so that
    moves are not held up. If that is cut short, the rest stays the guest's until the next call.
    """
    if guest == member:  # a result keeps its key and name, and only gains a link to a profile
        latest = guest.seats.order_by("-pk").values("pk")[:_MAY_BE_ON_SCREEN]
        shown = guest.seats.filter(Q(race__finished_at=None) | Q(pk__in=latest))
        with transaction.atomic():
            _lock_and_transfer(_races_with(shown, *_rows_of(guest)), guest, member)
            events.announce_changed_account(member)
        return True

    races = _transferable_races(guest, member)
    # Mutes and keep-outs move in the last transaction, with the chat that they hide.
    in_lists = _races_with(*_rows_of(guest), *_rows_of(member))
    past = races.exclude(finished_at=None).exclude(pk__in=in_lists)
    _in_batches(past, Value(_TRANSFER_COST), partial(transfer_seats, guest, member))
    wait_for_pending_moves()
    with transaction.atomic():
        _lock_and_transfer(races, guest, member)
        guest.remarks.update(user=member)
        guest.accesses.exclude(seat__user=guest).update(user=member)
        events.transfer_to_member(guest, member)
        invitations.transfer_to_member(guest, member)
        _transfer_reports(guest, member)
    merge_ladders(guest, member)
    for variant in VARIANT_NAMES:  # their games are now one history, with other personal bests
        recount_personal_bests(member.pk, variant)
    return not guest.seats.exists()


def _lock_and_transfer(races: QuerySet[Race], guest: User, member: User) -> None:
    locked, now = lock_and_advance_all(list(races.values_list("code", flat=True)))
    race_ids = [race.pk for race in locked.values()]
    transfer_all(guest, member, race_ids, now)
    if member.program:
        _go_on_as_a_program(member, race_ids, now)
    announce_versions(Race.objects.filter(pk__in=race_ids))


def _transfer_reports(guest: User, member: User) -> None:
    """One that the member has made too, in the same words, would be there twice."""
    alike = member.reports_made.filter(game=OuterRef("game"), reason=OuterRef("reason"))
    guest.reports_made.filter(Exists(alike.filter(closed_at=None)), closed_at=None).delete()
    guest.reports_made.update(reporter=member)
    guest.reports_against.update(author=member)


def _transferable_races(guest: User, member: User) -> QuerySet[Race]:
    """A member has one try at each daily deal, so a second one stays the guest's."""
    tried = member.seats.daily_tries().values("race__daily")
    second_tries = guest.seats.daily_tries().filter(race__daily__in=tried).values("race")
    theirs = Q(owner=guest) | Q(pk__in=_races_with(*_rows_of(guest, Seat)))
    return Race.objects.filter(theirs).exclude(pk__in=second_tries)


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
    events.announce_changed_account(guest)


def change_emblem(user: User, colour: str | None = None, emblem: str | None = None) -> None:
    """Only their latest races and events are told. Those are found before anything is locked."""
    limits.EMBLEM_CHANGES.spend(user.pk)
    races = _races_with(*_rows_of(user, Seat, Remark))
    latest = races.order_by(F("finished_at").desc(nulls_first=True), "-pk")[:_MAY_BE_ON_SCREEN]
    codes = list(latest.values_list("code", flat=True))
    event_ids = events.latest_events_naming(user)
    wait_for_pending_moves()
    with transaction.atomic():
        lock_races(codes)
        set_emblem(user, colour or user.colour, emblem or user.emblem)
        shown = Race.objects.filter(code__in=codes)
        raise_versions_and_announce(shown)
        events.announce_new_emblem(event_ids)


def erase_name(user: User, old: str, new: str) -> None:
    """Replace a name in their races and events, past ones too, in short transactions."""
    _in_batches(_races_naming(user), Value(_RENAME_COST), partial(replace_name, user, old, new))
    with transaction.atomic():
        events.replace_name(user, old, new)


@transaction.atomic
def switch_to_program(member: User) -> None:
    """Its ratings go with it to the programs' leaderboards. Finished races stay as they are."""
    rows = [each.filter(race__finished_at=None) for each in _rows_of(member, Seat)]
    races, now = lock_and_advance_all(_codes(*rows))
    member.program = True
    member.save(update_fields=["program"])
    race_ids = [race.pk for race in races.values()]
    _go_on_as_a_program(member, race_ids, now)
    events.note_if_program(member)


def _go_on_as_a_program(member: User, race_ids: Collection[int], now: datetime) -> None:
    """In those of the locked races that are not over. It leaves the ones that are for people."""
    races = Race.objects.filter(pk__in=race_ids, finished_at=None)
    for rows in _rows_of(member, Seat):
        rows.filter(race__in=races).update(program=True)
    for race in races:
        save_and_announce(race)
        if not race.is_open_to(member) and race.seating.filter(user=member).exists():
            _leave(race, member, now)


@transaction.atomic
def switch_back(program: User) -> None:
    """After a mistake. Nothing that it earned as a program may reach the people's leaderboards."""
    seats = program.seats.filter(program=True)
    if seats.filter(race__finished_at=None, race__seats__gt=1).exists():
        raise NotAllowed(_("That account is in a race. Wait until it is over."))
    if seats.exclude(rating_change=None, ladder_change=None).exists():
        raise NotAllowed(_("That account has been rated as a program. Void those results first."))
    program.program = False
    program.save(update_fields=["program"])
    events.note_if_program(program)


@transaction.atomic
def withdraw(user: User) -> None:
    """Leave every lobby and stop every game, so that nobody waits for a player who is gone."""
    unfinished = _codes(user.seats.filter(race__finished_at=None))
    waiting = [user.latecomers.all(), user.absentees.all(), user.applicants.filter(is_let_in=False)]
    races, now = lock_and_advance_all(unfinished | _codes(*waiting))
    for rows in waiting:
        rows.delete()
    for race in races.values():
        if race.code in unfinished:
            _leave(race, user, now, StopReason.REMOVED)
        else:
            save_and_announce(race)
    events.withdraw_from_all(user)


def _leave(race: Race, user: User, now: datetime, reason: str = "") -> None:
    """Give up a seat in a locked race, or once that is too late, end its game."""
    others = race.seating.filter(user__is_active=True).exclude(user=user)
    if race.status == RaceStatus.LOBBY:
        free_seat(race, seat_of(race, user), now)
    elif race.status == RaceStatus.COUNTDOWN:
        race.seating.filter(user=user).delete()
        if not others.exists():
            cancel_locked_race(race, now)
        save_and_announce(race)
    elif not (race.together and others.exists()):  # resigning would end their game too
        with suppress(NotRunning):
            end_game(race.code, user, reason=reason)


def delete_account(user: User) -> None:
    """Delete the user, their chat, and games with no rival. Other seats become a former player's.

    Most of it is done in short transactions, so that moves are not held up. The account goes in the
    last, so a deletion that was cut short can be asked for again.
    """
    former = FormerPlayer(user)
    rewrite_admin_history(user)
    lone = former.without_rivals(Race.objects.filter(Q(finished_at__isnull=False) | Q(seats=1)))
    moves = Sum("games__seq", default=0)
    _in_batches(lone, moves + _RACE_COST, former.delete_games_without_rivals)
    # Rounds with the user's chat are left to the last transaction, which also updates the event.
    spoken_in = user.remarks.filter(race__round__isnull=False).values("race")
    over = _races_naming(user).exclude(finished_at=None).exclude(pk__in=spoken_in)
    _in_batches(over, Value(_RACE_COST), former.take_over)

    with transaction.atomic():
        # All at once, to keep the order of locks.
        races, _now = lock_and_advance_all(list(_races_naming(user).values_list("code", flat=True)))
        race_ids = [race.pk for race in races.values()]
        events.before_deletion(user)
        withdraw(user)
        former.delete_games_without_rivals(race_ids)
        former.take_over(race_ids)
        user.remarks.all().delete()
        user.reports_against.filter(kind=Report.Kind.NAME).delete()
        user.entrants.update(**former.fields)
        user.delete()


def _in_batches(races: QuerySet[Race], cost: Expression, work: Callable[[list[int]], None]) -> None:
    """Lock and work on a few races at a time. Newest first, so a ghost goes before its game."""
    waiting = deque(races.order_by("-pk").values_list("pk", "code").annotate(cost=cost))
    while waiting:
        codes, room = [], _BATCH_COST
        while waiting and room > 0:
            _pk, code, spent = waiting.popleft()
            codes.append(code)
            room -= spent
        wait_for_pending_moves()
        began = time.monotonic()
        with transaction.atomic():
            locked, _now = lock_races(codes)
            work([race.pk for race in locked])
        if waiting:  # rest as long as that took, so others get SQLite's write lock and the GIL
            time.sleep(time.monotonic() - began)


def _races_naming(user: User) -> QuerySet[Race]:
    return _races_with(*_rows_of(user, Seat, Remark), Seat.objects.filter(ghost_of__user=user))


def _races_with(*rows: QuerySet[Any]) -> QuerySet[Race]:
    first, *rest = (each.order_by().values("race") for each in rows)
    return Race.objects.filter(pk__in=first.union(*rest))


def _rows_of(user: User, *models: type[Seat | Remark]) -> list[QuerySet[Any]]:
    """The user's rows in these models, and in each of a race's lists."""
    return [model.objects.filter(user=user) for model in (*models, *RACE_LISTS)]


def _codes(*rows: QuerySet[Any]) -> set[str]:
    return {code for each in rows for code in each.values_list("race__code", flat=True)}
