"""Finding and giving seats in a locked race, and who holds the host's powers."""

from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import User
from emperor_site.common.refusals import NotAllowed, NotHost, NotSeated, Sealed
from games.daily.queries import initiated
from games.models import Race, RaceStatus, Remark, Seat, SeatKind
from games.models.person import Person
from games.models.race import chain_of

from .presence import replace_absent_host

MEMBERS_ONLY = "Rated races are for members. Sign up to play."


def seat_of(race: Race, user: User) -> Seat:
    if seat := race.seating.select_related("game").filter(user=user).first():
        return seat
    raise NotSeated


def rivals(race: Race) -> QuerySet[Seat]:
    """The seats that count towards `race.seats`: all but ghosts."""
    return race.seating.exclude(kind=SeatKind.GHOST)


def person_in(race: Race, player: str) -> Person | None:
    """Whoever has that key among all whom the race names, or who spoke in its chain."""
    speakers = Remark.objects.filter(race__in=chain_of(race))
    lists = (race.seating, race.awaited, race.queue, race.mutes, race.kept_out, speakers)
    found = (people.filter(player=player).first() for people in lists)
    return next(filter(None, found), None)


def regulars_of(race: Race) -> set[int]:
    """The users who come first in a rematch: its owner, and the players of the last race."""
    earlier = chain_of(race).filter(pk__lte=race.pk).exclude(finished_at=None)
    last = earlier.filter(status=RaceStatus.FINISHED).last() or earlier.last()
    players = last.seating.values_list("user", flat=True) if last else []
    return set(filter(None, [race.owner_id, *players]))


def lacks_regulars(race: Race) -> bool:
    """Whether a rematch has only newcomers so far, while the last race's players are awaited."""
    return race.awaited.exists() and not race.seating.filter(user__in=regulars_of(race)).exists()


def require_regulars(race: Race, host: User) -> None:
    """A newcomer who opens a rematch may not start it, nor overrule who is welcome in it."""
    if host.pk != race.owner_id and lacks_regulars(race):
        raise NotAllowed(
            "This rematch waits for someone from the last race. "
            "To play now, make a race of your own from the front page."
        )


def with_later_races(race: Race, host: User) -> list[Race]:
    """A locked race, and those after it in its chain where `host` is in charge too, locked."""
    later = chain_of(race).filter(Q(host=host) | Q(owner=host), pk__gt=race.pk)
    return [race, *later.select_for_update()]


def give_seat(race: Race, user: User, now: datetime) -> None:
    require_welcome(race, user)
    if race.rated and user.is_guest:
        raise NotAllowed(MEMBERS_ONLY)
    if race.ghosts_id and race.is_sealed and user.pk not in initiated(race):
        raise Sealed
    race.seating.create(seen_at=now, **Seat.fields_for(user))
    race.awaited.filter(user=user).delete()


def require_welcome(race: Race, user: User) -> None:
    if race.kept_out.filter(user=user).exists():
        raise NotAllowed("The host is keeping you out of this race. You can still watch.")


def require_host(race: Race, user: User, now: datetime) -> None:
    """The owner passes too, seated or not."""
    race.seating.filter(user=user).update(seen_at=now)  # whoever asks is here
    replace_absent_host(race, now)
    if user.pk not in (race.host_id, race.owner_id):
        raise NotHost
