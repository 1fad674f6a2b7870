"""Seats in a race: who may take one, who is present, and who holds the host's powers.

Each worker updates `seen_at` for the seats of its open sockets. An old value means "away".
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.actions import settle_emblem
from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.refusals import NotAllowed, NotHost, NotSeated, Sealed
from games.models import Race, Remark, Seat, Socket
from games.models.race import chain_of
from games.models.seat import Person

from .approval import must_ask
from .attendance import absence, is_away
from .changes import save_and_announce
from .locking import lock_and_advance
from .participants import waits_for_returning_player
from .seal import finished_daily_user_ids
from .signals import taking_part

SEEN_AT_INTERVAL = timedelta(seconds=3)
HOST_GONE_AFTER = timedelta(minutes=1)
MEMBERS_ONLY = _("Rated races are for members. Sign up to play.")


def seat_of(race: Race, user: User) -> Seat:
    if seat := race.seating.select_related("game").filter(user=user).first():
        return seat
    raise NotSeated


def person_in(race: Race, player: str) -> Person | None:
    """The person with that key, in any of the race's lists or in its chain's chat."""
    speakers = Remark.objects.filter(race__in=chain_of(race))
    lists = (race.seating, race.awaited, race.queue, race.mutes, race.kept_out)
    everyone = (*lists, race.applicants, speakers)
    found = (people.filter(player=player).first() for people in everyone)
    return next(filter(None, found), None)


def require_full_powers(race: Race, host: User) -> None:
    """A newcomer who hosts a rematch has only some powers, until a returning player sits down."""
    if host.pk != race.owner_id and waits_for_returning_player(race):
        raise NotAllowed(
            _(
                "This rematch waits for someone from the last race. "
                "To play now, make a race of your own from the front page."
            )
        )


def with_later_races(race: Race, host: User) -> list[Race]:
    """`race` and its later rematches that `host` also hosts or owns. It locks those."""
    later = chain_of(race).filter(Q(host=host) | Q(owner=host), pk__gt=race.pk)
    return [race, *later.select_for_update(no_key=True)]


def give_seat(race: Race, user: User, now: datetime) -> None:
    require_admitted(race, user)
    require_may_sit(race, user)
    settle_emblem(user, race.seating.all(), race.awaited.all())
    socket = Socket.NONE if user.tokens.exists() else Socket.EXPECTED  # an API client, or a page
    race.seating.create(seen_at=now, socket=socket, **Seat.fields_for(user))
    if race.is_rematch:
        race.awaited.filter(user=user).delete()


def require_may_sit(race: Race, user: User) -> None:
    require_open_to(race, user)
    if race.is_sealed and not race.is_daily_try and user.pk not in finished_daily_user_ids(race):
        raise Sealed
    if race.rated and user.is_guest:
        raise NotAllowed(MEMBERS_ONLY)


def require_open_to(race: Race, user: User) -> None:
    if race.is_open_to(user):
        return
    if user.program:
        raise NotAllowed(_("This race is for people. Programs have quick races of their own."))
    raise NotAllowed(_("This race is for programs. You can still watch."))


def require_admitted(race: Race, user: User) -> None:
    if race.kept_out.filter(user=user).exists():
        raise NotAllowed(_("The host is keeping you out of this race. You can still watch."))
    if must_ask(race, user):
        raise NotAllowed(_("Newcomers wait for the host's yes here. Ask to join first."))
    taking_part.send(Race, race=race, user=user)


def require_host(race: Race, user: User, now: datetime) -> None:
    """Raises NotHost unless `user` is the host or the owner, who need not be seated."""
    race.seating.filter(user=user).update(seen_at=now)  # asking shows that they are there
    replace_absent_host(race, now)
    if user.pk not in (race.host_id, race.owner_id):
        raise NotHost


@transaction.atomic
def update_seen_at(seats: QuerySet[Seat]) -> None:
    now = steady.now()
    due = seats.exclude(seen_at__gt=now - SEEN_AT_INTERVAL)
    # No race is locked, so waiting for a seat could deadlock. The next update will do.
    free = due.select_for_update(skip_locked=True, of=["self"])
    Seat.objects.filter(pk__in=free.values("pk")).update(seen_at=now)


@transaction.atomic
def check_on_host(code: str) -> None:
    race, now = lock_and_advance(code)
    if replace_absent_host(race, now):
        save_and_announce(race)


def replace_absent_host(race: Race, now: datetime) -> bool:
    """Returns whether another player took over, because the host left or is long away."""
    if race.hostless:
        return False
    people = list(race.seating.exclude(user=None))
    host = next((seat for seat in people if seat.user_id == race.host_id), None)
    if host and absence(host.seen_at, now) < HOST_GONE_AFTER:
        return False
    present = [seat for seat in people if not is_away(seat.seen_at, now)]
    successors = present if present or host else people
    if successors:
        race.host_id = successors[0].user_id
    return bool(successors)
