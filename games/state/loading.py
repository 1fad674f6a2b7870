"""The queries that read races."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from emperor_site.refusals import NotFound
from games.engine import Record, RecordedGame
from games.models import Move, Mute, Race, Remark, Seat

from .plays import play_of
from .presence import is_away
from .values import GameState, RaceState, Summary

CHAT_KEPT = 100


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
    now = timezone.now()
    away = [seat.player for seat in seats if not race.is_over and is_away(seat.seen_at, now)]
    muted = list(race.mutes.all())
    return RaceState(race, seats, list(race.queue.all()), muted, states, _chat(race, muted), away)


def summarised(races: QuerySet[Race]) -> QuerySet[Race]:
    """With all that `summary_of` reads, in a fixed number of queries."""
    seats = Prefetch("seating", Seat.objects.select_related("game"))
    return races.select_related("deal").prefetch_related(seats, "queue", "mutes")


def summary_of(race: Race) -> Summary:
    return Summary(race, list(race.seating.all()), list(race.queue.all()), list(race.mutes.all()))


def listed_races() -> QuerySet[Race]:
    """The races that anyone may find, newest first."""
    return summarised(Race.objects.filter(listed=True).order_by("-id"))


def chain_of(race: Race) -> QuerySet[Race]:
    """A race, those that it is a rematch of, and its own rematches, in order."""
    return Race.objects.filter(Q(code=race.first_code) | Q(series=race.first_code)).order_by("id")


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


def _chat(race: Race, muted: Sequence[Mute]) -> list[Remark]:
    if not race.chat_version:
        return []
    heard = race.chat.exclude(user__in=[mute.user_id for mute in muted if mute.user_id])
    return list(heard.order_by("-id")[:CHAT_KEPT])[::-1]
