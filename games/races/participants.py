"""Who has taken part in a race or its chain of rematches, and what that entitles them to.

Anyone can find a listed race, so knowing its code is not enough.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Applicant, Entrant, Event, Latecomer, Race, RaceStatus, Remark, Seat
from games.models.race import chain_of
from games.models.seat import PEOPLE

from .namesakes import look_of


def participants(race_ids: Collection[int]) -> dict[int, set[int]]:
    """By race, the users who had a seat in it or spoke in it."""
    if not race_ids:
        return {}
    seats, messages = (
        model.objects.filter(race__in=race_ids).exclude(user=None).order_by()
        for model in (Seat, Remark)
    )
    found = defaultdict(set)
    for race, user in seats.values_list("race", "user").union(messages.values_list("race", "user")):
        found[race].add(user)
    return {race: found[race] for race in race_ids}


def known_to_host(race: Race) -> set[int]:
    """The users who need no approval: those of its chain, less those who are kept out."""
    in_chain = Q(race__in=chain_of(race))
    seats, *others = (_users(model.objects.filter(in_chain)) for model in (Seat, Remark, Latecomer))
    let_in = _users(Applicant.objects.filter(in_chain, is_let_in=True))
    known = {*seats.union(let_in, *others), race.owner_id}
    return set(filter(None, known - set(_users(race.kept_out.all()))))


def may_follow(race: Race, onward: Race | None) -> set[int]:
    """The users who may follow a listed race's link on to an unlisted rematch."""
    between = chain_of(race).filter(pk__range=(race.pk, (onward or race).pk))
    found = participants(list(between.values_list("pk", flat=True)))
    return set(filter(None, [race.owner_id])).union(*found.values())


def newest_known_to(race: Race, user_id: int | None) -> Race:
    """The race that this race's link leads to: the newest of its chain that the user may know."""
    if not race.rematch_id:
        return race
    later = chain_of(race).filter(pk__gte=race.pk)
    private = later.filter(listed=False).first() if race.listed else None
    if private and user_id not in may_follow(race, private):
        later = later.filter(pk__lt=private.pk)
    return later.latest("id")


def private_before(race: Race) -> QuerySet[Race]:
    """The unlisted races before a listed one. Strangers must not learn their codes or chat."""
    chain = chain_of(race)
    public = chain.filter(Q(listed=True) | Q(was_listed=True), pk__lte=race.pk)
    return chain.filter(listed=False, pk__lt=public.reverse().values("pk")[:1])


def require_access_to_rematch(race: Race, user_id: int) -> None:
    if race.rematch_id and newest_known_to(race, user_id) == race:
        raise NotAllowed(_("The next race is private. Ask one of its players for the link."))


def returning_players(race: Race) -> set[int]:
    """The users who have priority in a rematch: its owner, and the players of the last race."""
    earlier = chain_of(race).filter(pk__lte=race.pk).exclude(finished_at=None)
    last = earlier.filter(status=RaceStatus.FINISHED).last() or earlier.last()
    players = last.seating.values_list("user", flat=True) if last else []
    return set(filter(None, [race.owner_id, *players]))


def make_room_if_returning(race: Race, user: User) -> None:
    """A returning player takes the seat of a newcomer, or else of a bot, and takes over as host."""
    returning = returning_players(race) if race.is_rematch else set()
    if user.pk not in returning:
        return
    newcomers = [one for one in race.seating.exclude(user=None) if one.user_id not in returning]
    replaceable = newcomers or list(race.seating.bots())
    if replaceable and race.is_full:
        replaceable[-1].delete()
    if race.host_id in (seat.user_id for seat in newcomers):
        race.host = user


def waits_for_returning_player(race: Race) -> bool:
    """While this holds, only the race's owner may start it or keep people out."""
    if not race.awaited.exists():
        return False
    return not race.seating.filter(user__in=returning_players(race)).exists()


def players_of_other_races(race: Race) -> list[Seat]:
    """The people of the chain's other finished races, under their latest key and name."""
    if not (race.is_rematch or race.rematch_id):
        return []
    others = chain_of(race).exclude(pk=race.pk).filter(status=RaceStatus.FINISHED)
    return _players_of(tuple(others.values_list("code", "version")))


# A race is read at every change, and a long chain has thousands of seats.
@cached(LRUCache(10_000, lambda players: 50 + len(players)), lock=Lock())
def _players_of(versions: tuple[tuple[str, int], ...]) -> list[Seat]:
    seats = Seat.objects.filter(race__code__in=dict(versions), kind__in=PEOPLE)
    rows = seats.values("user_id", "player", "name").alias(latest=Max("id")).order_by("latest")
    return list({row["user_id"] or row["player"]: Seat(**row) for row in rows}.values())


def namesakes_in_event(race: Race, seats: Iterable[Seat]) -> list[Entrant]:
    """Of a round's event, those whose names look like a seat's. They may be in no race of it."""
    if race.round is None:
        return []
    event = race.round.event_id
    version = Event.objects.values_list("points_version", flat=True).get(code=event)
    alike = _namesakes_of(event, race.round.pk, version)
    return [one for look in {look_of(seat.name) for seat in seats} for one in alike.get(look, ())]


# A new name changes the version. Whoever enters counts from the next round on, at the latest.
@cached(LRUCache(10_000, lambda alike: 50 + sum(map(len, alike.values()))), lock=Lock())
def _namesakes_of(event: str, round_id: int, version: int) -> dict[str, list[Entrant]]:
    people = Entrant.objects.filter(event__code=event, user__isnull=False)
    by_look = defaultdict(list)
    for user, username, name in people.values_list("user", "user__username", "user__name"):
        by_look[look_of(name)].append({"user_id": user, "player": username.lower(), "name": name})
    return {look: [Entrant(**row) for row in rows] for look, rows in by_look.items() if rows[1:]}


def _users(people: QuerySet[Any]) -> QuerySet[Any, Any]:
    return people.order_by().values_list("user", flat=True)
