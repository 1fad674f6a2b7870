"""Finding and giving seats in a locked race, and who holds the host's powers."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from emperor_site.refusals import NotAllowed, NotHost, NotSeated, Sealed
from games.models import Race, Seat, SeatKind
from games.state import initiated
from games.state.presence import HOST_GONE_AFTER, absence, is_away

MEMBERS_ONLY = "Rated races are for members. Sign up to play."


def seat_of(race: Race, user: User) -> Seat:
    if seat := race.seating.select_related("game").filter(user=user).first():
        return seat
    raise NotSeated


def rivals(race: Race) -> QuerySet[Seat]:
    """The seats that count towards `race.seats`: all but ghosts."""
    return race.seating.exclude(kind=SeatKind.GHOST)


def give_seat(race: Race, user: User, now: datetime) -> None:
    if race.rated and user.is_guest:
        raise NotAllowed(MEMBERS_ONLY)
    if race.ghosts_id and race.is_sealed and user.pk not in initiated(race):
        raise Sealed
    race.seating.create(seen_at=now, **Seat.fields_for(user))


def require_host(race: Race, user: User, now: datetime) -> None:
    race.seating.filter(user=user).update(seen_at=now)  # whoever asks is here
    replace_absent_host(race, now)
    if race.host_id != user.pk:
        raise NotHost


def replace_absent_host(race: Race, now: datetime) -> bool:
    """Whether the next player takes over, as the host has left or been away for long."""
    people = list(race.seating.exclude(user=None))
    host = next((seat for seat in people if seat.user_id == race.host_id), None)
    if host and absence(host.seen_at, now) < HOST_GONE_AFTER:
        return False
    heirs = [seat for seat in people if not is_away(seat.seen_at, now)] or ([] if host else people)
    if heirs:
        race.host_id = heirs[0].user_id
    return bool(heirs)
