"""Rivals and watchers from a player's browser or address, and play by a token."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from emperor_site.common.bidi import fill
from games.models import Access, Race, Seat
from games.models.seat import PEOPLE

from .findings import Finding, Found, Kind, Weight, end_of
from .settings import has_open_boards, has_several_boards

CROWD = 4  # players at one address, from which it is taken for a school's or a club's
MOST_NAMED = 5  # rivals, and watchers, of one seat
MOST_ACCESSES = 2000

DealKey = tuple[str, int | None]
Halls = dict[tuple[int | None, str], int]  # the players, by their round's id and their address


class Tie(NamedTuple):
    """Another's access, from a player's address or browser."""

    access: Access
    is_browser: bool


class Ties:
    """What some seats share with others in their races or rounds, and with earlier daily tries."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        race_ids = {seat.race_id for seat in seats}
        self.field = _field_sizes({seat.race for seat in seats})
        own = list(Access.objects.filter(race__in=race_ids, seat__in=seats))
        self.by_token = {access.seat_id for access in own if access.by_token}
        self.rivals: dict[Seat, dict[Seat, Tie]] = {seat: {} for seat in seats}
        # By user id, so that all who were signed out count as one.
        self.watchers: dict[Seat, dict[int | None, Tie]] = {seat: {} for seat in seats}
        halls = _halls(own, seats)
        self._in_hall: dict[Seat, int] = {}
        alike = _alike(own, seats, halls)
        for seat in seats:
            hashes = {each for access in own if access.seat_id == seat.pk for each in access.hashes}
            self._in_hall[seat] = max(
                (halls.get((seat.race.round_id, each), 0) for each in hashes), default=0
            )
            beside = (access for access in alike[deal_key(seat.race)] if access.hashes & hashes)
            ties = [Tie(access, access.browser in hashes) for access in beside]
            for tie in sorted(ties, key=lambda tie: tie.is_browser):  # so that a browser prevails
                self._add(seat, tie)

    def _add(self, seat: Seat, tie: Tie) -> None:
        access = tie.access
        is_here, is_in_time = access.race_id == seat.race_id, access.first_at <= end_of(seat)
        is_at_once = is_here or seat.race.is_heat
        if access.seat is None and is_here and is_in_time:
            self.watchers[seat][access.user_id] = tie
        elif access.seat and access.seat.game_id != seat.game_id and (is_at_once or is_in_time):
            self.rivals[seat][access.seat] = tie

    def players_there(self, seat: Seat) -> int:
        """At its address or in its browser, itself included."""
        return max(len(self.rivals[seat]) + 1, self._in_hall[seat])

    def is_in_a_crowd(self, seat: Seat) -> bool:
        return self.players_there(seat) >= CROWD

    def close_to(self, seat: Seat) -> list[Seat]:
        """The rivals who shared its browser, or an address that few others had."""
        is_few = not self.is_in_a_crowd(seat)
        return [other for other, tie in self.rivals[seat].items() if tie.is_browser or is_few]


def _field_sizes(races: Set[Race]) -> dict[int, int]:
    """By race id, the people in it, or for a heat those in its round."""
    people = Seat.objects.filter(kind__in=PEOPLE).order_by()
    sizes = dict(people.filter(race__in=races).values_list("race").annotate(Count("pk")))
    if heats := [race for race in races if race.is_heat]:
        in_rounds = people.filter(race__round__in=[heat.round_id for heat in heats])
        by_round = dict(in_rounds.values_list("race__round").annotate(Count("pk")))
        sizes |= {heat.pk: by_round[heat.round_id] for heat in heats}
    return sizes


def _halls(own: Sequence[Access], seats: Sequence[Seat]) -> Halls:
    """The crowds in rounds of heats. They are only counted, as one may be a thousand strong."""
    if not (rounds := _rounds_of_heats(seats)):
        return {}
    addresses = {access.address for access in own} - {""}
    there = Access.objects.filter(race__round__in=rounds, address__in=addresses)
    counts = there.values_list("race__round", "address").annotate(n=Count("seat", distinct=True))
    return {(played, address): count for played, address, count in counts if count >= CROWD}


def _alike(
    own: Sequence[Access], seats: Sequence[Seat], halls: Halls
) -> dict[DealKey, list[Access]]:
    """The accesses that share a hash with these. Of too many, those that share a browser."""
    hashes = {each for access in own for each in access.hashes}
    at_address = Q(address__in=hashes)
    for played, address in halls:
        at_address &= ~Q(race__round=played, address=address)
    found = (
        Access.objects.filter(at_address | Q(browser__in=hashes))
        .filter(race__in=races_beside(seats))
        .alias(is_browser=Q(browser__in=hashes))
        .order_by("-is_browser", "-pk")
        .select_related("seat__game", "user")
        .prefetch_related("race")  # many share one
    )
    by_deal: dict[DealKey, list[Access]] = defaultdict(list)
    for access in found[:MOST_ACCESSES]:
        by_deal[deal_key(access.race)].append(access)
    return by_deal


def deal_key(race: Race) -> DealKey:
    """The same for the races whose players compete on one deal."""
    if race.round_id:
        return "round", race.round_id
    return ("daily", race.daily_id) if race.is_daily_try else ("race", race.pk)


def races_beside(seats: Sequence[Seat]) -> QuerySet[Race]:
    """Their races, the other heats of those, and all others on the daily deals that they tried."""
    dailies = {seat.race.daily_id for seat in seats if seat.race.is_daily_try}
    beside = Q(daily__in=dailies) | Q(round__in=_rounds_of_heats(seats))
    return Race.objects.filter(Q(pk__in={seat.race_id for seat in seats}) | beside)


def _rounds_of_heats(seats: Sequence[Seat]) -> set[int | None]:
    return {seat.race.round_id for seat in seats if seat.race.is_heat}


def findings(seats: Sequence[Seat], ties: Ties) -> Iterator[Found]:
    for seat in seats:
        for finding in (*_rivals(seat, ties), *_watchers(seat, ties)):
            yield seat, finding
        if seat.pk in ties.by_token:
            yield seat, _token(seat)


def _rivals(seat: Seat, ties: Ties) -> Iterator[Finding]:
    rivals, is_daily = ties.rivals[seat], seat.race.is_daily_try
    count, field = ties.players_there(seat), ties.field[seat.race_id]
    values = {"name": seat.name, "count": count, "field": field}
    for other in ties.close_to(seat)[:MOST_NAMED]:
        is_browser = rivals[other].is_browser
        if is_browser and is_daily:
            sentence = _(
                "%(other)s tried this daily deal first, from the same browser as %(name)s."
            )
        elif is_browser:
            sentence = _("%(other)s played from the same browser as %(name)s.")
        elif is_daily:
            sentence = _(
                "%(other)s tried this daily deal first, from the same address as %(name)s. "
                "That may be one person, or a household."
            )
        else:
            sentence = _(
                "%(other)s played from the same address as %(name)s. That may be one person, "
                "or a household. Of the %(field)d players, %(count)d were there."
            )
        kind = Kind.SAME_BROWSER if is_browser else Kind.SAME_ADDRESS
        weight = Weight.STRONG if is_browser else Weight.WORTH_A_LOOK
        yield Finding(kind, weight, fill(sentence, other=other.name, **values), other.game)
    if ties.is_in_a_crowd(seat):
        if is_daily:
            sentence = _(
                "Up to this one, %(count)d tries at this daily deal came from %(name)s's address, "
                "as at a school or a club."
            )
        else:
            sentence = _(
                "Of the %(field)d players, %(count)d were at %(name)s's address, "
                "as at a school or a club."
            )
        yield Finding(Kind.SAME_ADDRESS, Weight.POSSIBLE, fill(sentence, **values))


def _watchers(seat: Seat, ties: Ties) -> Iterator[Finding]:
    """A watcher matters where boards are open. With one board, there is nothing to learn."""
    race = seat.race
    if not has_several_boards(race):
        return
    for access, is_browser in list(ties.watchers[seat].values())[-MOST_NAMED:]:
        if is_browser:
            kind, weight = Kind.WATCHING, Weight.STRONG
        else:
            kind = Kind.SAME_ADDRESS
            weight = Weight.POSSIBLE if ties.is_in_a_crowd(seat) else Weight.WORTH_A_LOOK
        match is_browser, has_open_boards(race):
            case True, True:
                sentence = _("%(other)s watched the open boards from %(name)s's own browser.")
            case False, True:
                sentence = _("%(other)s watched the open boards from %(name)s's address.")
            case True, False:
                sentence = _("%(other)s watched from %(name)s's own browser. Boards were not open.")
            case _:
                sentence = _("%(other)s watched from %(name)s's address. Boards were not open.")
        watcher = access.user.name if access.user else _("A signed-out spectator")
        yield Finding(
            kind,
            weight if has_open_boards(race) else Weight.POSSIBLE,
            fill(sentence, other=watcher, name=seat.name),
            access.user,
        )


def _token(seat: Seat) -> Finding:
    if seat.program:
        sentence = _("%(name)s used an API token, and is declared as a program.")
    else:
        sentence = _(
            "%(name)s used an API token, as scripts do, but was not declared as a program."
        )
    weight = Weight.POSSIBLE if seat.program else Weight.WORTH_A_LOOK
    return Finding(Kind.TOKEN, weight, fill(sentence, name=seat.name))
