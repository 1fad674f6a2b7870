"""What a race leaves behind at its finish: personal bests, ratings and flags."""

from django.db.models import Max, Min, Q

from games.engine import pace
from games.models import GameStatus, Race, Report, Seat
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


def _note_records(race: Race, seat: Seat) -> None:
    game = seat.game
    if not (game and game.best and seat.user_id) or game.hinted:
        return
    earlier = Seat.objects.counted().filter(user=seat.user_id, race__variant=race.variant)
    before = earlier.exclude(race=race).aggregate(
        best=Max("game__best", default=0),
        fastest=Min("game__best_ms", filter=Q(game__status=GameStatus.WON)),
    )
    if game.best > before["best"]:
        seat.records.append(Record.BEST)
    if game.status == GameStatus.WON and game.best_ms < (before["fastest"] or float("inf")):
        seat.records.append(Record.FASTEST)
    if seat.records:
        seat.save(update_fields=["records"])


def _flag_if_inhuman(seat: Seat) -> None:
    game = seat.game
    if game and game.seq >= pace.ENOUGH_TO_TELL:
        decisions, ms = pace.decisions(game.moves.order_by("seq").values_list("ms", "text"))
        if pace.is_inhuman(decisions, ms):
            reason = f"{decisions} decisions in the first {ms / 1000:.1f} s."
            game.reports.create(source=Report.Source.PACE, reason=reason)
