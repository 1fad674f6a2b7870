"""Other seats that turned a player's cards first.

In any race somebody is ahead. A scout is not racing: it does little but draw, and scores next to
nothing. The games' rows say who may be one, so that few logs need a replay.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import Case, Count, F, OuterRef, Subquery, When
from django.utils.translation import gettext as _

from emperor_site.common.bidi import fill
from games.engine import Card, IllegalMove, InvalidMove, Move, Playthrough
from games.engine.moves import DRAW
from games.models import Move as LoggedMove
from games.models import Race, Seat
from games.models.seat import PEOPLE
from games.races.names import full_name

from .clients import Ties, deal_key, races_beside
from .findings import Finding, Found, Kind, Weight, end_of, game_of
from .settings import has_open_boards

STOCK = 64
# A scout draws at least so often, and that is this share of its moves that do not score.
FEWEST_DRAWS, SHARE_OF_DRAWS = 20, 0.85  # a weak player of Forty Thieves comes near that
MOST_CARDS_HOME = 12  # autoplay takes aces and twos home for it
# Whoever leads has seen so many of a player's cards first, and this share of them. A scout turns
# none in the columns.
FEWEST_CARDS_FIRST, SHARE_OF_A_SCOUT, SHARE_OF_A_RIVAL = 10, 0.25, 0.5
SMALL_FIELD = 8  # in a larger one, somebody usually gives up by running through the stock
JUST_BEFORE = timedelta(minutes=15)  # and so does somebody on any daily deal
MOST_SEATS_REPLAYED, MOST_MOVES_REPLAYED = 3, 500


def findings(seats: Sequence[Seat], ties: Ties) -> Iterator[Found]:
    suspects = defaultdict(list)
    for other in _drawing_only(seats):
        suspects[deal_key(other.race)].append(other)
    for seat in seats:
        best, end = game_of(seat).best, end_of(seat)
        close = ties.close_to(seat)
        behind = [
            other
            for other in suspects[deal_key(seat.race)]
            if game_of(other).best < best and other.race.time_at(0) < end
            # Among hundreds somebody always gives up, and a stranger's heat shows no cards.
            if not seat.race.is_heat or other in close
        ]
        tied = ties.rivals[seat]
        behind.sort(key=lambda other: (other in tied, other.race.time_at(0)), reverse=True)
        if lead := _first_to_lead(seat, behind, SHARE_OF_A_SCOUT):
            scout, values = lead
            if seat.race.is_daily_try:
                sentence = _(
                    "In another try at this daily deal, %(other)s ran through the stock and "
                    "scored only %(best)d, as a scout would. Of the %(turned)d cards that "
                    "%(name)s turned, %(other)s had seen %(first)d first."
                )
            else:
                sentence = _(
                    "%(other)s ran through the stock and scored only %(best)d, as a scout would. "
                    "Of the %(turned)d cards that %(name)s turned, %(other)s had seen %(first)d "
                    "first."
                )
            weight = _weight_of_scout(seat, scout, ties)
            yield seat, Finding(Kind.SCOUT, weight, fill(sentence, **values), scout.game)
        if seat in suspects[deal_key(seat.race)] and (finding := _scouting(seat, ties)):
            yield seat, finding


def _scouting(scout: Seat, ties: Ties) -> Finding | None:
    """The same, as the scout's own page tells it."""
    for other in ties.close_to(scout)[:MOST_SEATS_REPLAYED]:
        did_better = game_of(other).best > game_of(scout).best
        if did_better and (lead := _first_to_lead(other, [scout], SHARE_OF_A_SCOUT)):
            sentence = _(
                "%(other)s ran through the stock and scored only %(best)d, ahead of %(name)s, "
                "who played from the same browser or address."
            )
            return Finding(Kind.SCOUTING, Weight.STRONG, fill(sentence, **lead[1]), other.game)
    return None


def _drawing_only(seats: Sequence[Seat]) -> Iterable[Seat]:
    """Only a game that started over needs its log counted."""
    draws = LoggedMove.objects.filter(game=OuterRef("game"), text=DRAW.text)
    counted = draws.values("game").annotate(count=Count("seq")).values("count")
    return (
        Seat.objects.filter(race__in=races_beside(seats), kind__in=PEOPLE)
        .filter(game__best__lte=MOST_CARDS_HOME)
        .filter(game__seq__range=(FEWEST_DRAWS, MOST_MOVES_REPLAYED))
        .alias(
            draws=Case(
                When(game__restarts=0, then=STOCK - F("game__stock")), default=Subquery(counted)
            )
        )
        .filter(draws__gte=FEWEST_DRAWS)
        .filter(draws__gte=SHARE_OF_DRAWS * (F("game__seq") - F("game__best")))
        .select_related("game", "race")
    )


def _weight_of_scout(seat: Seat, scout: Seat, ties: Ties) -> Weight:
    if scout in ties.close_to(seat):
        return Weight.STRONG
    if seat.race.is_daily_try:
        stands_out = end_of(scout) > seat.race.time_at(0) - JUST_BEFORE
    else:
        stands_out = ties.field[seat.race_id] <= SMALL_FIELD
    return Weight.WORTH_A_LOOK if stands_out else Weight.POSSIBLE


def rivals_ahead(seats: Sequence[Seat], ties: Ties) -> Iterator[Found]:
    """One who really played, and was ahead. A bot or a ghost counts if its board could be seen."""
    for seat in seats[:1]:  # they share one game
        rivals = Seat.objects.filter(race=seat.race_id, game__seq__gt=0).exclude(game=seat.game_id)
        if not has_open_boards(seat.race):
            rivals = rivals.filter(kind__in=PEOPLE)
        close = ties.close_to(seat)
        quickest = sorted(rivals.select_related("game", "race"), key=_ms_a_draw)
        scouts = set(_drawing_only([seat]))
        others = [other for other in dict.fromkeys([*close, *quickest]) if other not in scouts]
        if lead := _first_to_lead(seat, others, SHARE_OF_A_RIVAL):
            other, values = lead
            if other in close:
                sentence = _(
                    "Of the %(turned)d cards that %(name)s turned, %(other)s had seen %(first)d "
                    "first, from the same browser or address, and scored %(best)d."
                )
            else:
                sentence = _(
                    "Of the %(turned)d cards that %(name)s turned, %(other)s had seen %(first)d "
                    "first, and scored %(best)d. In any race somebody is ahead."
                )
            weight = Weight.WORTH_A_LOOK if other in close else Weight.POSSIBLE
            yield seat, Finding(Kind.AHEAD, weight, fill(sentence, **values), other.game)


def _ms_a_draw(seat: Seat) -> float:
    game = game_of(seat)
    return (game.ms + 1) / (STOCK - game.stock + 1)


def _first_to_lead(
    seat: Seat, others: Sequence[Seat], share: float
) -> tuple[Seat, dict[str, object]] | None:
    """The first of them who had seen enough of this seat's cards earlier, and the figures."""
    for other in others[:MOST_SEATS_REPLAYED]:
        own, theirs = _first_sights(seat, seat.race), _first_sights(other, seat.race)
        first = sum(theirs.get(card, at) < at for card, at in own.items())
        if first >= max(FEWEST_CARDS_FIRST, share * len(own)):
            names = {"name": seat.name, "other": full_name(other)}
            return other, {**names, "turned": len(own), "first": first, "best": game_of(other).best}
    return None


def _first_sights(seat: Seat, on_the_deal: Race) -> dict[Card, datetime]:
    game = game_of(seat)
    turned = _turned(on_the_deal, game.pk, min(game.seq, MOST_MOVES_REPLAYED))
    return {card: seat.race.time_at(ms) for card, ms in turned.items()}


@cached(LRUCache(200), lambda race, game_id, seq: (race.code, game_id, seq), Lock())
def _turned(race: Race, game_id: int, seq: int) -> dict[Card, int]:
    """The race clock at which each card was first turned, in the first `seq` moves."""
    play = Playthrough.deal(race.rules, race.dealt.cards)
    unseen, turned = play.unseen, dict[Card, int]()
    log = LoggedMove.objects.filter(game=game_id, seq__lte=seq).order_by("seq")
    with suppress(IllegalMove, InvalidMove):  # the page must open for a log that was tampered with
        for ms, text in log.values_list("ms", "text"):
            play = play.play(Move.parse(text))
            before, unseen = unseen, play.unseen
            turned |= dict.fromkeys(before - unseen, ms)
    return turned
