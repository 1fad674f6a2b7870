"""Taking and leaving seats, and getting the race started."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import NotAllowed, NotFound, RaceFull, RaceStarted
from games.models import Applicant, Exclusion, Latecomer, Race, RaceStatus, Seat
from games.models.race import chain_of

from . import approval, seating
from .bots import seat_bot
from .changes import save_and_announce
from .lifecycle import cancel_locked_race, start_countdown, start_or_hold
from .locking import lock_and_advance, lock_and_advance_all
from .participants import make_room_if_returning, waits_for_returning_player
from .reading import current_row
from .signals import quick_lobby_changed


@transaction.atomic
def join_race(code: str, user: User) -> Race:
    """Take a seat, or with `approval` ask for one. Safe to repeat."""
    race, now = lock_and_advance(code)
    if race.seating.filter(user=user).exists():
        return race
    if approval.must_ask(race, user):
        _require_lobby(race)
        seating.require_may_sit(race, user)
        return approval.ask_to_join(race, user)
    seating.require_admitted(race, user)
    _require_lobby(race)
    take_seat(race, user, now)
    if race.is_quick:
        quick_lobby_changed.send(Race, race=race)
        if race.is_full:
            start_or_hold(race, now)
    return save_and_announce(race)


def take_seat(race: Race, user: User, now: datetime) -> None:
    make_room_if_returning(race, user)
    _require_room(race)
    seating.give_seat(race, user, now)


@transaction.atomic
def leave_race(code: str, user: User) -> Race:
    """Give up your seat in the lobby. The last one out cancels the race."""
    race, now = lock_lobby(code)
    if approval.waiting(race).filter(user=user).delete()[0]:
        return save_and_announce(race)
    seat = seating.seat_of(race, user)
    if user.pk == race.owner_id:
        race.owner = None
    return free_seat(race, seat, now)


@transaction.atomic
def remove_player(code: str, user: User, player: str, keep_out: bool = False) -> Race:
    """Free a seat in the lobby. For the host. `keep_out` works at any time, but ends no game."""
    race, now = lock_and_advance(code) if keep_out else lock_lobby(code)
    seating.require_host(race, user, now)
    person = seating.person_in(race, player)
    if isinstance(person, Applicant) and not keep_out:
        person.delete()
        return save_and_announce(race)
    if not (isinstance(person, Seat) or (keep_out and person and person.user)):
        raise NotFound(_("That player has no seat in this race."))
    if person.user == user:
        return leave_race(code, user)
    if person.user and person.user_id == race.owner_id:
        raise NotAllowed(_("%(name)s made this race, and cannot be removed."), name=person.name)
    if not (keep_out and person.user):
        _require_lobby(race)
        return free_seat(race, race.seating.get(pk=person.pk), now)
    seating.require_full_powers(race, user)
    for one in seating.with_later_races(race, user):
        _keep_out(one, person.user, now)
    return race


def _keep_out(race: Race, user: User, now: datetime) -> None:
    if user.pk == race.owner_id:
        return
    race.kept_out.get_or_create(user=user, defaults=Exclusion.fields_for(user))
    race.approval = True
    for people in (race.awaited, race.queue, race.applicants):
        people.filter(user=user).delete()
    if race.status == RaceStatus.LOBBY and (seat := race.seating.filter(user=user).first()):
        free_seat(race, seat, now)
    else:
        save_and_announce(race)


@transaction.atomic
def let_in(code: str, user: User, player: str) -> Race:
    """Approve an applicant, or stop keeping someone out of any race of the chain. For the host."""
    unlocked = current_row(code)
    barred = chain_of(unlocked).filter(kept_out__player=player).values_list("code", flat=True)
    races, now = lock_and_advance_all([unlocked.code, *barred])
    race = races[unlocked.code]
    seating.require_host(race, user, now)
    seating.require_full_powers(race, user)
    for one in races.values():
        _stop_keeping_out(one, player, now)
    for applicant in approval.waiting(race).filter(player=player):
        _admit(race, applicant, now)
    for one in races.values():
        save_and_announce(one)
    return race


def _stop_keeping_out(race: Race, player: str, now: datetime) -> None:
    """Once nobody is kept out, newcomers no longer need approval."""
    for exclusion in race.kept_out.filter(player=player):
        exclusion.delete()
        if exclusion.user:
            approval.approve(race, exclusion.user)
        if not race.kept_out.exists():
            race.approval = False
            for applicant in approval.waiting(race):
                with suppress(NotAllowed, RaceFull):
                    _admit(race, applicant, now)
            race.applicants.all().delete()


def _admit(race: Race, applicant: Applicant, now: datetime) -> None:
    user = applicant.user
    assert user
    approval.approve(race, user)
    if race.status == RaceStatus.LOBBY:
        take_seat(race, user, now)
    else:
        race.queue.get_or_create(user=user, defaults=Latecomer.fields_for(user))


@transaction.atomic
def add_bot(code: str, user: User, level: str) -> Race:
    """Seat a bot. For the host."""
    race, now = lock_lobby(code)
    seating.require_host(race, user, now)
    if race.rated:
        raise NotAllowed(_("Bots do not play rated races."))
    if race.together:
        raise NotAllowed(_("Bots do not play on a shared board."))
    _require_room(race)
    seat_bot(race, level)
    start_if_all_ready(race, now)
    return save_and_announce(race)


@transaction.atomic
def set_ready(code: str, user: User, ready: bool) -> Race:
    """Say whether you are ready. The race starts when two or more are seated, and all are."""
    race, now = lock_lobby(code)
    seat = seating.seat_of(race, user)
    if seat.ready == ready:
        return race
    seat.ready, seat.seen_at = ready, now
    seat.save(update_fields=["ready", "seen_at"])
    if all_ready(race):
        start_or_hold(race, now)
    return save_and_announce(race)


@transaction.atomic
def start_race(code: str, user: User) -> Race:
    """Start the countdown, whoever is ready. For the host."""
    race, now = lock_lobby(code)
    seating.require_host(race, user, now)
    seating.require_full_powers(race, user)
    start_countdown(race, now)
    return race


def lock_lobby(code: str) -> tuple[Race, datetime]:
    race, now = lock_and_advance(code)
    _require_lobby(race)
    return race, now


def _require_room(race: Race) -> None:
    if race.is_full:
        raise RaceFull


def _require_lobby(race: Race) -> None:
    if race.status != RaceStatus.LOBBY:
        raise RaceStarted(_("That race is over.") if race.is_over else None)


def free_seat(race: Race, seat: Seat, now: datetime) -> Race:
    seat.delete()
    if race.seating.exclude(user=None).exists():
        seating.replace_absent_host(race, now)
        if race.is_quick:
            quick_lobby_changed.send(Race, race=race)
        start_if_all_ready(race, now)
    else:
        cancel_locked_race(race, now)
    return save_and_announce(race)


def start_if_all_ready(race: Race, now: datetime) -> None:
    """Called after seats change. It waits while a seat is free for a returning player."""
    if all_ready(race) and (race.is_full or not race.awaited.exists()):
        start_or_hold(race, now)


def all_ready(race: Race) -> bool:
    ready = race.seating.rivals().values_list("ready", flat=True)
    fewest = 1 if race.is_quick else 2
    return len(ready) >= fewest and all(ready) and not waits_for_returning_player(race)
