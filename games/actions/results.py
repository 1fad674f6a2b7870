"""What a race leaves behind at its finish: personal bests, ratings and flags."""

from django.db.models import Max, Min, Q

from games.engine import pace
from games.models import Game, GameStatus, Race, Report, Seat
from games.models.seat import Record

from . import ratings


def conclude(race: Race) -> None:
    """Called once, by the transaction that finishes the race."""
    seats = [seat for seat in race.seating.select_related("game") if seat.is_person]
    if race.sets_records:
        for seat in seats:
            _note_records(race, seat)
    if race.rated:
        ratings.rate(race, seats)
    if not race.together:
        for seat in seats:
            _flag_if_inhuman(seat)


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


def _flag_if_inhuman(seat: Seat) -> None:
    game = seat.game
    if game and game.seq >= pace.ENOUGH_TO_TELL:
        decisions, ms = pace.decisions(game.moves.order_by("seq").values_list("ms", "text"))
        if pace.is_inhuman(decisions, ms):
            reason = f"{decisions} decisions in the first {ms / 1000:.1f} s."
            game.reports.create(source=Report.Source.PACE, reason=reason)
