"""What was possible in a game, whether or not its player made use of it.

Each module finds one sort of circumstance, for any number of seats in a few queries.
"""

from collections.abc import Iterable, Iterator, Sequence

from games.models import Game, Seat
from games.models.seat import PEOPLE

from . import clients, deals, scouts, settings
from .findings import Finding, Found, Kind, Weight, game_of

__all__ = ["Finding", "Kind", "Weight", "circumstances_of", "kinds_of"]


def circumstances_of(game: Game) -> list[Finding]:
    """The weightiest first. A bot's or a ghost's game has none."""
    seats = _people_in([game.pk])
    ties = clients.Ties(seats)
    found = [
        *_findings(seats, ties),
        *deals.earlier_races(seats),
        *scouts.rivals_ahead(seats, ties),
    ]
    once = dict.fromkeys(finding for _, finding in found)  # a shared board has several seats
    return sorted(once, key=lambda finding: -finding.weight)


def kinds_of(games: Iterable[Game]) -> dict[int, dict[Kind, Weight]]:
    """By game id, each kind with its greatest weight.

    Rivals who were ahead, and earlier races on a seed, are left out: they cost work for each game.
    """
    kinds: dict[int, dict[Kind, Weight]] = {game.pk: {} for game in games}
    seats = _people_in(kinds)
    found = _findings(seats, clients.Ties(seats))
    for seat, finding in sorted(found, key=lambda pair: pair[1].weight):
        kinds[game_of(seat).pk][finding.kind] = finding.weight
    return kinds


def _people_in(games: Iterable[int]) -> list[Seat]:
    seats = Seat.objects.filter(game__in=list(games), kind__in=PEOPLE)
    seats = seats.prefetch_related("race__ghosts__seating").select_related("race__round")
    return list(seats.select_related("game", "race__deal", "race__ghosts", "race__seed_chosen_by"))


def _findings(seats: Sequence[Seat], ties: clients.Ties) -> Iterator[Found]:
    yield from settings.findings(seats)
    yield from deals.findings(seats)
    yield from scouts.findings(seats, ties)
    yield from clients.findings(seats, ties)
