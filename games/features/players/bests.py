"""Personal bests: the highest score and the fastest win in each variant."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Max, Min, Q

from games.models import Game, GameStatus, Race, Seat
from games.models.seat import PersonalBest


def take_back_personal_bests(game: Game, variant: str) -> None:
    """Clear a voided game's personal bests. Later games may then have set some."""
    holders = [seat.user_id for seat in game.seats.all() if seat.records and seat.user_id]
    game.seats.update(records=[])
    for user_id in holders:
        recount_personal_bests(user_id, variant)


def recount_personal_bests(user_id: int, variant: str) -> None:
    """Work out again which games set a personal best, after the player's history has changed."""
    seats = Seat.objects.counted().filter(user=user_id, race__variant=variant)
    rows = seats.order_by("race__finished_at", "race").values_list(
        "pk", "records", "game__status", "game__best", "game__best_ms"
    )
    highest, fastest = 0, None
    for pk, stored, status, best, best_ms in rows:
        if (records := _bests_beaten(status, best, best_ms, highest, fastest)) != stored:
            Seat.objects.filter(pk=pk).update(records=records)
        highest = max(highest, best)
        fastest = best_ms if PersonalBest.FASTEST in records else fastest


def record_personal_bests(race: Race, people: Sequence[Seat]) -> None:
    users = [seat.user_id for seat in people if seat.game and seat.game.best and seat.user_id]
    earlier = Seat.objects.counted().filter(user__in=users, race__variant=race.variant)
    rows = earlier.exclude(race=race).order_by().values_list("user")
    fastest = Min("game__best_ms", filter=Q(game__status=GameStatus.WON))
    rows_of_bests = rows.annotate(highest=Max("game__best"), fastest=fastest)
    before = {user: bests for user, *bests in rows_of_bests}
    seats_by_records = defaultdict(list)
    for seat in people:
        if (game := seat.game) and seat.user_id in users and not (game.hinted or game.restarts):
            bests = before.get(seat.user_id, (0, None))
            seat.records = _bests_beaten(game.status, game.best, game.best_ms, *bests)
            seats_by_records[tuple(seat.records)].append(seat.pk)
    for records, seats in seats_by_records.items():
        Seat.objects.filter(pk__in=seats).update(records=list(records))


def _bests_beaten(
    status: str, best: int, best_ms: int, highest: int, fastest: int | None
) -> list[str]:
    """The personal bests that a result beats, given the highest score and fastest win before it."""
    beaten = {
        PersonalBest.BEST: best > highest,
        PersonalBest.FASTEST: status == GameStatus.WON and (fastest is None or best_ms < fastest),
    }
    return [record for record, is_beaten in beaten.items() if is_beaten]
