"""Finding and giving seats in a locked race, and who holds the host's powers."""

from datetime import datetime

from django.db.models import Q

from accounts.models import User
from emperor_site.common.refusals import NotAllowed, NotHost, NotSeated
from games.models import Race, Remark, Seat
from games.models.person import Person
from games.models.race import chain_of

from .hooks import feature_hooks
from .presence import replace_absent_host


def seat_of(race: Race, user: User) -> Seat:
    if seat := race.seating.select_related("game").filter(user=user).first():
        return seat
    raise NotSeated


def person_in(race: Race, player: str) -> Person | None:
    """Whoever has that key among all whom the race names, or who spoke in its chain."""
    speakers = Remark.objects.filter(race__in=chain_of(race))
    lists = (race.seating, race.awaited, race.queue, race.mutes, race.kept_out, speakers)
    found = (people.filter(player=player).first() for people in lists)
    return next(filter(None, found), None)


def reason_to_wait(race: Race) -> str:
    return " ".join(filter(None, (feature.reason_to_wait(race) for feature in feature_hooks())))


def require_no_reason_to_wait(race: Race, host: User) -> None:
    if host.pk != race.owner_id and (reason := reason_to_wait(race)):
        raise NotAllowed(reason)


def with_later_races(race: Race, host: User) -> list[Race]:
    """A locked race, and those after it in its chain where `host` is in charge too, locked."""
    later = chain_of(race).filter(Q(host=host) | Q(owner=host), pk__gt=race.pk)
    return [race, *later.select_for_update()]


def give_seat(race: Race, user: User, now: datetime) -> None:
    require_welcome(race, user)
    for feature in feature_hooks():
        feature.check_seat(race, user)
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
