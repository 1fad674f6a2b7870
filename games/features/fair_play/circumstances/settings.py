"""What the race's settings let a player see, or do."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from emperor_site.common.bidi import fill
from games.engine import Undo
from games.models import Move, Race, Seat, Watch
from games.races.attendance import NO_SHOW_MS
from games.races.times import race_time

from .findings import Finding, Found, Kind, Weight, game_of


def findings(seats: Sequence[Seat]) -> Iterator[Found]:
    first_moves = Move.objects.filter(game__in=[seat.game_id for seat in seats], seq=1)
    first_ms = dict(first_moves.values_list("game", "ms"))
    for seat in seats:
        if boards := _open_boards(seat, first_ms.get(game_of(seat).pk, 0)):
            yield seat, Finding(Kind.OPEN_BOARDS, Weight.POSSIBLE, boards)
        for aid in _aids(seat):
            yield seat, Finding(Kind.AID, Weight.POSSIBLE, aid)


def has_open_boards(race: Race) -> bool:
    return _is_watched(race, Watch.OPEN)


def _is_watched(race: Race, watch: Watch) -> bool:
    """Nobody sees a heat's boards, whatever its setting."""
    return race.watch == watch and has_several_boards(race) and not race.is_heat


def has_several_boards(race: Race) -> bool:
    return not race.together and (not race.has_one_seat or race.ghosts_id is not None)


def _open_boards(seat: Seat, first_ms: int) -> str:
    race = seat.race
    if has_open_boards(race):
        sentence = _(
            "Boards were open: anyone with the link could watch every board in full, "
            "and so see cards that %(name)s had not yet turned."
        )
        return fill(sentence, name=seat.name)
    if _is_watched(race, Watch.MASKED) and first_ms > NO_SHOW_MS:
        sentence = _(
            "%(name)s made no move until %(time)s. From %(since)s until then, "
            "spectators could see cards that %(name)s had not turned."
        )
        return fill(sentence, name=seat.name, time=race_time(first_ms), since=race_time(NO_SHOW_MS))
    return ""


def _aids(seat: Seat) -> Iterator[str]:
    game = game_of(seat)
    if game.hinted:
        yield _("Hints were taken. A hint knows only the cards in view.")
    if seat.race.undo == Undo.FREE:
        yield _("Undo was free, so a card could be turned, seen and put back.")
    if game.restarts:
        yield ngettext(
            "The game was started over %(count)d time, as the race allowed. "
            "Cards from before that were known.",
            "The game was started over %(count)d times, as the race allowed. "
            "Cards from before that were known.",
            game.restarts,
        ) % {"count": game.restarts}
