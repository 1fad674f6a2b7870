"""Reading races into `Summary` and `RaceState`. Only an overdue race is locked and changed."""

import math
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, cast

from django.db.models import F, Prefetch, QuerySet

from emperor_site.common import steady
from emperor_site.common.refusals import NoSuchRace
from games.engine import RecordedGame
from games.models import Game, Race, RaceStatus, Seat
from games.models.race import newest_of

from .attendance import NO_SHOW_MS, is_away
from .chat import earlier_messages_of, messages_of
from .locking import catch_up
from .logs import moves_to_replay, play_of
from .participants import (
    known_to_host,
    may_follow,
    namesakes_in_event,
    participants,
    players_of_other_races,
)
from .seal import finished_daily_user_ids
from .signals import race_loaded
from .state import GameState, RaceState, Summary

_WITH_A_RACE = ("deal", "daily", "round", "owner", "seed_chosen_by")
_WITH_A_SEAT = ("game", "rating_change", "user")


def current_race(code: str) -> RaceState:
    """The race as it stands now. It has no boards: the games' tallies are enough for standings."""
    state = load_race(code)
    if state.race.is_due(steady.now()):
        catch_up(state.race.code)
        return load_race(code)
    return state


def current_row(code: str) -> Race:
    """As `current_race`, but only the `Race` itself."""
    if (race := Race.objects.filter(code=Race.tidy_code(code)).first()) is None:
        raise NoSuchRace
    return current_race(code).race if race.is_due(steady.now()) else race


def with_more_boards(state: RaceState, most_moves: float = math.inf) -> RaceState:
    """Replays the games that `state` lacks. It starts no further game after `most_moves`."""
    games = dict(state.games)
    for game in (seat.game for seat in state.seats):
        if game and game.pk not in games and most_moves > 0:
            most_moves -= moves_to_replay(state.race, game.pk, game.seq)
            games[game.pk] = state_of(state.race, game)
    return replace(state, games=games)


def state_of(race: Race, game: Game) -> GameState:
    return GameState(game.status, play_of(race, game.pk, game.seq), game.moved_by)


def load_race(code: str) -> RaceState:
    """The race as it is stored, even if it is overdue."""
    race, lists, seats = _at_one_version(Race.tidy_code(code))
    now = steady.now()
    people = [] if race.is_over else [seat for seat in seats if seat.is_person]
    away = [seat.player for seat in people if is_away(seat.seen_at, now)]
    bare = RaceState(
        race=race,
        seats=seats,
        away=away,
        finished_daily_user_ids=finished_daily_user_ids(race),
        of_other_races=[*players_of_other_races(race), *namesakes_in_event(race, seats)],
        may_follow=may_follow(race, race.rematch) if lists["private_links"] else set(),
        waits_for_first_moves=race.clock(now) < NO_SHOW_MS,
        **lists,
    )
    return _with_chat(bare)


def _at_one_version(code: str) -> tuple[Race, dict[str, Any], list[Seat]]:
    """The race, its lists and its seats. It reads again if the race changed before the last query.

    A join would cost three times as much.
    """
    while True:
        if (race := _race_with(code=code)) is None:
            raise NoSuchRace
        lists = _lists_of(race)
        seats = race.seating.select_related(*_WITH_A_SEAT).annotate(version=F("race__version"))
        in_order = sorted(seats.order_by(), key=lambda seat: seat.pk)
        if all(vars(seat)["version"] == race.version for seat in in_order):
            return race, lists, in_order


def _race_with(**key: Any) -> Race | None:
    """Avoids `first()`: with so many columns, its ordering is a quarter of Django's work."""
    return next(iter(Race.objects.select_related(*_WITH_A_RACE).filter(**key)), None)


def with_new_chat(state: RaceState) -> RaceState | None:
    """Reloads only the chat. None if anything else has changed."""
    race = _race_with(pk=state.race.pk)
    if race is None or race.version != state.race.version:
        return None
    return _with_chat(replace(state, race=race))


def with_started_games(state: RaceState) -> RaceState | None:
    """Reloads only the race's row and its new games. None unless its start is the only change."""
    before, race = state.race, _race_with(pk=state.race.pk)
    just_started = RaceStatus.RUNNING, before.version + 1, before.chat_version
    if race is None or (race.status, race.version, race.chat_version) != just_started:
        return None
    games = {vars(game)["seat"]: game for game in race.games.annotate(seat=F("seats"))}
    seats = list(map(copy, state.seats))
    for seat in seats:
        seat.race, seat.game = race, games.get(seat.pk)
    return replace(state, race=race, seats=seats)


def with_ended_games(state: RaceState, by_version: Mapping[int, int]) -> RaceState:
    """Reloads only these games, as far as their versions follow its own. It drops their boards."""
    race, ids = copy(state.race), []
    while race.version + 1 in by_version:
        race.version += 1
        ids.append(by_version[race.version])
    ended = Game.objects.in_bulk(ids)
    seats = [copy(seat) if seat.game_id in ended else seat for seat in state.seats]
    for seat in seats:
        if seat.game_id in ended:
            seat.game = ended[seat.game_id]
    games = {pk: game for pk, game in state.games.items() if pk not in ended}
    return replace(state, race=race, seats=seats, games=games)


def summarised(races: QuerySet[Race]) -> QuerySet[Race]:
    """Fetches all that `summary_of` reads, in a fixed number of queries."""
    seats = Prefetch("seating", Seat.objects.select_related(*_WITH_A_SEAT))
    lists = ("queue", "mutes", "kept_out", "awaited", "applicants", "rematch", "ghosts")
    return races.select_related(*_WITH_A_RACE).prefetch_related(seats, *lists)


def summary_of(race: Race) -> Summary:
    return Summary(race=race, seats=list(race.seating.all()), **_lists_of(race))


def listed_races() -> QuerySet[Race]:
    """The races that anyone may find, newest first."""
    return summarised(Race.objects.filter(listed=True).order_by("-id"))


def recorded_games(summary: Summary) -> Iterator[RecordedGame]:
    """Loaded one at a time. A shared board comes once, under its first player."""
    players = {seat.pk: seat.player for seat in summary.seats}
    first_seats = {seat.game_id: seat for seat in reversed(summary.seats)}
    for seat in summary.seats:
        if (game := seat.game) and first_seats[game.pk] is seat:
            log = list(game.moves.order_by("seq").values_list("ms", "text", "seat"))
            moves = [(ms, text) for ms, text, _ in log]
            movers = [players[mover] for *_, mover in log] if summary.race.together else []
            yield RecordedGame(seat.player, game.status, game.best, moves, movers, seat.name)


def _lists_of(race: Race) -> dict[str, Any]:
    may_await = race.is_rematch and race.status == RaceStatus.LOBBY
    applicants = race.applicants.all() if race.approval else []
    links = ("rematch", "ghosts") if race.is_closed_to_strangers else ()
    return {
        "queue": list(race.queue.all()),
        "muted": [] if race.hostless else list(race.mutes.all()),
        "kept_out": [] if race.hostless else list(race.kept_out.all()),
        "awaited": list(race.awaited.all()) if may_await else [],
        "applicants": [one for one in applicants if not one.is_let_in],
        "private_links": [name for name in links if (to := getattr(race, name)) and not to.listed],
    }


def _with_chat(state: RaceState) -> RaceState:
    race = state.race
    loaded: dict[str, Any] = {
        "chat": messages_of(race, state.muted),
        "earlier_chat": earlier_messages_of(race, state.muted),
    }
    for _receiver, fields in race_loaded.send(Race, race=race, summary=state):
        loaded |= cast(dict[str, Any], fields)
    state = replace(state, **loaded)
    return replace(state, chat_readers=_chat_readers(state) | loaded.get("chat_readers", {}))


def _chat_readers(state: RaceState) -> dict[int, set[int]]:
    """A chat is for participants only once a listed race is over, or someone is kept out."""
    race = state.race
    closed = [race.pk] if race.is_closed_to_strangers else []
    if earlier := {message.race_id for message in state.earlier_chat}:
        closed += Race.objects.filter(pk__in=earlier, listed=True).values_list("pk", flat=True)
    readers = participants(closed)
    newest = newest_of(race)
    if race.approval or newest.approval:
        known = known_to_host(newest)
        readers[race.pk] = known & readers.get(race.pk, known)
    return readers
