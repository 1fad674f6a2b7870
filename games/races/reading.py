"""Reading races. It takes no lock and changes nothing, unless a race is overdue."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from emperor_site.common.refusals import NoSuchRace
from games.engine import Record, RecordedGame
from games.models import Move, Race, RaceStatus, Seat
from games.models.race import SEAL

from .hooks import feature_hooks
from .locking import lock_and_advance
from .logs import play_of
from .seating import is_away
from .state import GameState, RaceState, Summary

_WITH_A_SEAT = ("game", "rating_change")
_WITH_A_RACE = ("deal", SEAL, "owner", "seed_chosen_by")


def current_race(code: str, *, with_boards: bool = True) -> RaceState:
    """The race as it stands now. Without boards, `games` is empty, and no log is replayed."""
    state = load_race(code, with_boards=with_boards)
    if not state.race.is_due(timezone.now()):
        return state
    with transaction.atomic():
        lock_and_advance(code)
    return load_race(code, with_boards=with_boards)


def current_row(code: str) -> Race:
    if (race := Race.objects.filter(code=Race.tidy_code(code)).first()) is None:
        raise NoSuchRace
    return current_race(code, with_boards=False).race if race.is_due(timezone.now()) else race


def load_race(code: str, *, with_boards: bool = True) -> RaceState:
    """The race as it is stored, even if it is overdue."""
    code = Race.tidy_code(code)
    # One query, so that the race, its seats and their games are all of one moment.
    joined = (*_WITH_A_SEAT, *(f"race__{name}" for name in _WITH_A_RACE))
    seats = list(Seat.objects.filter(race__code=code).select_related(*joined))
    unseated = Race.objects.select_related(*_WITH_A_RACE).filter(code=code)
    race = seats[0].race if seats else unseated.first()
    if race is None:
        raise NoSuchRace
    rows = {seat.game.pk: seat.game for seat in seats if seat.game and with_boards}
    games = {
        pk: GameState(game.status, play_of(race, pk, game.seq), game.moved_by)
        for pk, game in rows.items()
    }
    now = timezone.now()
    people = [] if race.is_over else [seat for seat in seats if seat.is_person]
    away = [seat.player for seat in people if is_away(seat.seen_at, now)]
    bare = RaceState(
        race, seats, games=games, chat=(), away=away, initiated=set(), **_lists_of(race)
    )
    return _with_features(bare)


def with_new_chat(state: RaceState) -> RaceState | None:
    """Without reading its seats and games again. None if more than that has changed."""
    race = Race.objects.select_related(*_WITH_A_RACE).filter(pk=state.race.pk).first()
    if race is None or race.version != state.race.version:
        return None
    return _with_features(replace(state, race=race))


def summarised(races: QuerySet[Race]) -> QuerySet[Race]:
    """With all that `summary_of` reads, in a fixed number of queries."""
    seats = Prefetch("seating", Seat.objects.select_related(*_WITH_A_SEAT))
    lists = ("queue", "mutes", "kept_out", "awaited")
    return races.select_related(*_WITH_A_RACE).prefetch_related(seats, *lists)


def summary_of(race: Race) -> Summary:
    return Summary(race, list(race.seating.all()), **_lists_of(race))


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


def _lists_of(race: Race) -> dict[str, Any]:
    may_await = race.is_rematch and race.status == RaceStatus.LOBBY
    return {
        "queue": list(race.queue.all()),
        "muted": list(race.mutes.all()),
        "kept_out": list(race.kept_out.all()),
        "awaited": list(race.awaited.all()) if may_await else [],
    }


def _with_features(state: RaceState) -> RaceState:
    loaded: dict[str, Any] = {}
    for feature in feature_hooks():
        loaded |= feature.load(state)
    return replace(state, **loaded)
