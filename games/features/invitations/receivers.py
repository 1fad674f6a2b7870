"""Telling people how others fared against their ghosts."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.engine import places
from games.models import Game, Notice, NoticeKind, Outcome, Race, Seat
from games.races.ghosts import ghost_games
from games.races.signals import race_finished

from .actions import deliver

MOST_RACERS_NAMED = 8  # a ghost's owner gets a notice about each of the best placed


@receiver(race_finished)
def notify_owners_of_ghosts(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    if not race.ghosts:
        return
    games = {seat.user_id: seat.game for seat in people if seat.user_id and seat.game}
    place_of = dict(zip(games, _places(*games.values()), strict=True))
    racers = sorted(games, key=place_of.__getitem__)[:MOST_RACERS_NAMED]
    ghosts = {game.pk: game for game in ghost_games(race.ghosts)}
    seats = race.ghosts.seating.filter(game__in=ghosts).exclude(user=None).exclude(user__in=games)
    notices = [
        Notice(
            user_id=owner,
            kind=NoticeKind.GHOST_RACED,
            race=race,
            sender_id=racer,
            outcome=_outcome(games[racer], ghosts[ghost]),
        )
        for owner, ghost in seats.values_list("user", "game")
        for racer in racers
    ]
    deliver(notices)


def _outcome(game: Game, ghost: Game) -> Outcome:
    own, other = _places(game, ghost)
    return Outcome.TIED if own == other else Outcome.AHEAD if own < other else Outcome.BEHIND


def _places(*games: Game) -> list[int]:
    return places((game.best, game.best_ms) for game in games)
