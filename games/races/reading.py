"""The queries that read races."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Max, Prefetch, QuerySet
from django.utils import timezone

from emperor_site.common.refusals import NoSuchRace
from games.chat.hooks import _chat, _earlier_chat
from games.daily.queries import initiated
from games.engine import Record, RecordedGame
from games.models import Absentee, Move, Race, RaceStatus, Seat
from games.models.race import chain_of
from games.models.seat import PEOPLE

from .locking import lock_race
from .positions import play_of
from .presence import is_away
from .state import GameState, RaceState, Summary

_WITH_A_SEAT = ("game", "rating_change")
_WITH_A_RACE = ("deal", "daily", "owner", "seed_chosen_by")


def load_race(code: str) -> RaceState:
    """The race as it is stored. `games.actions.current_race` also settles what is due."""
    code = Race.tidy_code(code)
    # One query, so that the race, its seats and their games are all of one moment.
    joined = (*_WITH_A_SEAT, *(f"race__{name}" for name in _WITH_A_RACE))
    seats = list(Seat.objects.filter(race__code=code).select_related(*joined))
    unseated = Race.objects.select_related(*_WITH_A_RACE).filter(code=code)
    race = seats[0].race if seats else unseated.first()
    if race is None:
        raise NoSuchRace
    games = {seat.game.pk: seat.game for seat in seats if seat.game}
    states = {
        pk: GameState(game.status, play_of(race, pk, game.seq), game.moved_by)
        for pk, game in games.items()
    }
    now = timezone.now()
    away = [
        seat.player
        for seat in seats
        if seat.is_person and not race.is_over and is_away(seat.seen_at, now)
    ]
    muted = list(race.mutes.all())
    return RaceState(
        race,
        seats,
        list(race.queue.all()),
        muted,
        states,
        _chat(race, muted),
        away,
        initiated(race),
        kept_out=list(race.kept_out.all()),
        awaited=_awaited(race),
        of_other_races=_players_of_other_races(race),
        earlier_chat=_earlier_chat(race, muted),
    )


def summarised(races: QuerySet[Race]) -> QuerySet[Race]:
    """With all that `summary_of` reads, in a fixed number of queries."""
    seats = Prefetch("seating", Seat.objects.select_related(*_WITH_A_SEAT))
    lists = ("queue", "mutes", "kept_out", "awaited")
    return races.select_related(*_WITH_A_RACE).prefetch_related(seats, *lists)


def summary_of(race: Race) -> Summary:
    return Summary(
        race,
        list(race.seating.all()),
        list(race.queue.all()),
        list(race.mutes.all()),
        kept_out=list(race.kept_out.all()),
        awaited=_awaited(race),
    )


def listed_races() -> QuerySet[Race]:
    """The races that anyone may find, newest first."""
    return summarised(Race.objects.filter(listed=True).order_by("-id"))


def logs_of(race: Race) -> dict[int, list[tuple[int, str, int]]]:
    """By game id, the time, text and seat id of each move."""
    logs = defaultdict(list)
    moves = Move.objects.filter(game__race=race).order_by("game", "seq")
    for game_id, ms, text, seat_id in moves.values_list("game", "ms", "text", "seat"):
        logs[game_id].append((ms, text, seat_id))
    return logs


def record_of(summary: Summary) -> Record:
    """A shared board is in it once, under its first player."""
    race, logs = summary.race, logs_of(summary.race)
    players = {seat.pk: seat.player for seat in summary.seats}
    games: dict[int, RecordedGame] = {}
    for seat in summary.seats:
        if (game := seat.game) and game.pk not in games:
            moves = [(ms, text) for ms, text, _ in logs[game.pk]]
            movers = [players[mover] for *_, mover in logs[game.pk]] if race.together else []
            games[game.pk] = RecordedGame(
                seat.player, game.status, game.best, moves, movers, seat.name
            )
    return Record(race.rules, race.dealt.seed, race.dealt.commitment, list(games.values()))


def _awaited(race: Race) -> list[Absentee]:
    return list(race.awaited.all()) if race.series and race.status == RaceStatus.LOBBY else []


def _players_of_other_races(race: Race) -> list[Seat]:
    """Each once, under their latest key and name."""
    if not (race.series or race.rematch_id):
        return []
    others = chain_of(race).exclude(pk=race.pk).filter(status=RaceStatus.FINISHED)
    seats = Seat.objects.filter(race__in=others, kind__in=PEOPLE)
    rows = seats.values("user_id", "player", "name").alias(latest=Max("id")).order_by("latest")
    return list({row["user_id"] or row["player"]: Seat(**row) for row in rows}.values())


def current_race(code: str) -> RaceState:
    """The race as it stands now."""
    state = load_race(code)
    if state.race.is_due(timezone.now()):
        with transaction.atomic():
            lock_race(code)
        return load_race(code)
    return state


def settled_race(code: str) -> Race:
    """Its row alone, as it stands now, which spares the replay of its games."""
    if (race := Race.objects.filter(code=Race.tidy_code(code)).first()) is None:
        raise NoSuchRace
    return current_race(code).race if race.is_due(timezone.now()) else race
