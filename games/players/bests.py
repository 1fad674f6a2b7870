"""Personal bests: the highest score and the fastest win in each variant."""

from django.db.models import Max, Min, Q

from games.models import Game, GameStatus, Race, Seat
from games.models.seat import Record


def strike_records(race: Race, game: Game) -> None:
    """A voided game's personal bests go to the later games that it kept from setting them."""
    holders = [seat.user_id for seat in game.seats.all() if seat.records and seat.user_id]
    game.seats.update(records=[])
    for user_id in holders:
        restate_records(user_id, race.variant)


def restate_records(user_id: int, variant: str) -> None:
    """Mark the personal bests in a history that has changed."""
    seats = Seat.objects.counted().filter(user=user_id, race__variant=variant)
    rows = seats.order_by("race__finished_at", "race").values_list(
        "pk", "records", "game__status", "game__best", "game__best_ms"
    )
    highest, fastest = 0, None
    for pk, noted, status, best, best_ms in rows:
        if (records := _records(status, best, best_ms, highest, fastest)) != noted:
            Seat.objects.filter(pk=pk).update(records=records)
        highest = max(highest, best)
        fastest = best_ms if Record.FASTEST in records else fastest


def _note_records(race: Race, seat: Seat) -> None:
    game = seat.game
    if not (game and game.best and seat.user_id) or game.hinted:
        return
    earlier = Seat.objects.counted().filter(user=seat.user_id, race__variant=race.variant)
    before = earlier.exclude(race=race).aggregate(
        highest=Max("game__best", default=0),
        fastest=Min("game__best_ms", filter=Q(game__status=GameStatus.WON)),
    )
    seat.records = _records(game.status, game.best, game.best_ms, **before)
    if seat.records:
        seat.save(update_fields=["records"])


def _records(status: str, best: int, best_ms: int, highest: int, fastest: int | None) -> list[str]:
    """The personal bests that a result beats, given the highest score and fastest win before it."""
    beaten = {
        Record.BEST: best > highest,
        Record.FASTEST: status == GameStatus.WON and (fastest is None or best_ms < fastest),
    }
    return [record for record, is_beaten in beaten.items() if is_beaten]
