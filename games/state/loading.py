"""The queries that read races."""

from collections import defaultdict

from django.db.models import Prefetch, QuerySet

from emperor_site.refusals import NotFound
from games.engine import Record, RecordedGame
from games.models import Move, Race, Seat

from .plays import play_of
from .values import GameState, RaceState, Summary


class NoSuchRace(NotFound):
    message = "There is no race with that code."


def load_race(code: str) -> RaceState:
    """The race as it is stored. `games.actions.current_race` also settles what is due."""
    code = Race.tidy_code(code)
    # One query, so that the race, its seats and their games are all of one moment.
    seats = list(Seat.objects.filter(race__code=code).select_related("race__deal", "game"))
    race = seats[0].race if seats else Race.objects.select_related("deal").filter(code=code).first()
    if race is None:
        raise NoSuchRace
    games = {seat.game.pk: seat.game for seat in seats if seat.game}
    states = {pk: GameState(game.status, play_of(race, game)) for pk, game in games.items()}
    return RaceState(race, seats, states)


def listed_races() -> QuerySet[Race]:
    """The races that anyone may find, newest first, with all that `summary_of` reads."""
    seats = Prefetch("seating", Seat.objects.select_related("game"))
    return (
        Race.objects.filter(listed=True)
        .select_related("deal")
        .prefetch_related(seats)
        .order_by("-id")
    )


def summary_of(race: Race) -> Summary:
    return Summary(race, list(race.seating.all()))


def record_of(summary: Summary) -> Record:
    race = summary.race
    logs = defaultdict(list)
    moves = Move.objects.filter(game__race=race).order_by("game", "seq")
    for game_id, ms, text in moves.values_list("game", "ms", "text"):
        logs[game_id].append((ms, text))
    games = [
        RecordedGame(seat.player, seat.game.status, seat.game.best, logs[seat.game.pk])
        for seat in summary.seats
        if seat.game
    ]
    return Record(race.rules, race.deal.seed, race.deal.commitment, games)
