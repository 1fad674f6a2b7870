"""Ghosts: the games of a finished race, played again in a new one at their own pace."""

from bisect import bisect
from collections.abc import Sequence, Set
from itertools import accumulate
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common.refusals import Invalid, NoSuchRace, NotFinished
from games.engine import Move, Undo
from games.engine.moves import FOUNDATION, FOUNDATIONS, RESTART, UNDO
from games.models import Game, GameStatus, Race, RaceStatus, Script, Seat, SeatKind

from .reading import current_race

MOST_GHOSTS = 64
MOST_MOVES = 30_000  # of all ghosts, whose scripts are stored in one transaction


def complete_ghost_settings(host: User, settings: dict[str, Any]) -> None:
    """Replaces the code in `ghosts` with its race, and adds the settings which it fixes.

    Call it outside a transaction, as it reads that race's logs.
    """
    source = _source_of(settings["ghosts"], host)
    if settings["seed"] is not None:
        raise Invalid.of_field("seed", _("A race against ghosts has their deal."))
    fixed = _fixed_by(source)
    if others := [name for name, value in fixed.items() if settings.get(name, value) != value]:
        raise Invalid.of_fields({name: [_("Must be that of the ghosts' race.")] for name in others})
    if not scripts_of(source, settings.setdefault("undo", usual_undo(source))):  # fills the cache
        reason = _("Every game of that race was voided, so there is nobody to race.")
        raise Invalid.of_field("ghosts", reason)
    settings.update(fixed, ghosts=source, seed=source.dealt.seed, daily=source.daily)


def require_ghosts_allow(source: Race, changed: Set[str]) -> None:
    if fixed := changed & {*_fixed_by(source), "undo", "seed"}:
        raise Invalid.of_fields({key: [_("The ghosts were recorded with this.")] for key in fixed})


def _fixed_by(source: Race) -> dict[str, Any]:
    """The settings that must stay as in `source`, or its games would not replay."""
    names = ["variant", "worry_back", "target", *(["restarts"] if source.restarts else [])]
    return {name: getattr(source, name) for name in names}


def _source_of(code: str, user: User) -> Race:
    try:
        source = current_race(code)
    except NoSuchRace as refusal:
        raise Invalid.of_field("ghosts", refusal.text) from None
    if not source.race.is_finished:
        raise NotFinished(_("Only a finished race has ghosts."))
    source.require_unsealed_to(user.pk)
    return source.race


def seat_ghosts(race: Race, source: Race) -> None:
    played_by = {seat.game_id: seat for seat in source.seating.reverse()}
    scripts = scripts_of(source, race.undo)
    seats = Seat.objects.bulk_create(
        _ghost_of(played_by[game.pk], race, number) for number, game in enumerate(scripts, start=1)
    )
    Script.objects.bulk_create(
        Script(
            seat=seat,
            moves=moves,
            ending=game.status if game.status == GameStatus.TIMED_OUT else GameStatus.RESIGNED,
            ending_ms=game.ended_ms or 0,
        )
        for seat, (game, moves) in zip(seats, scripts.items(), strict=True)
    )


def _ghost_of(seat: Seat, race: Race, number: int) -> Seat:
    return Seat(
        race=race,
        player=f"ghost~{number}",
        name=seat.name,
        kind=SeatKind.GHOST,
        program=seat.program,
        level=seat.level,
        ready=True,
        ghost_of_id=seat.ghost_of_id or seat.pk,
    )


def usual_undo(source: Race) -> str:
    """The default undo for a race against the ghosts of `source`."""
    return Undo.SAFE.value if source.undo == Undo.FREE else source.undo


def ghost_games(source: Race) -> list[Game]:
    """The games that become ghosts, the best first."""
    played = source.games.exclude(status=GameStatus.VOIDED).exclude(seats=None)
    results = list(played.order_by("-best", "best_ms", "pk"))
    fitting = bisect(list(accumulate(game.seq for game in results)), MOST_MOVES)
    return results[: min(fitting, MOST_GHOSTS)]


@cached(LRUCache(2), lambda source, undo: (source.code, source.version, undo), Lock())
def scripts_of(source: Race, undo: str) -> dict[Game, list[tuple[int, str]]]:
    """Each ghost's moves. It is cached: call it before a transaction, to keep that one short."""
    scripts = {}
    for game in ghost_games(source):
        moves = list(game.moves.order_by("seq").values_list("ms", "text"))
        scripts[game] = moves if undo in (source.undo, Undo.FREE) else _without_undo(moves)
    return scripts


def _without_undo(moves: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    """A line that is legal under any kind of undo, and reaches the game's best at the same time.

    It is the moves that were not undone. If the best itself was undone, it stops at the best.
    """
    kept: list[tuple[int, str]] = []
    scores, best, moves_to_best = [0], 0, 0
    undone_best: list[tuple[int, str]] = []
    for ms, text in moves:
        if (move := Move.parse(text)) is UNDO:
            if len(kept) == moves_to_best and not undone_best:
                undone_best = kept.copy()
            kept.pop()
            scores.pop()
            continue
        kept.append((ms, text))
        gain = (move.target == FOUNDATION) - (move.source in FOUNDATIONS)
        scores.append(0 if move is RESTART else scores[-1] + gain)
        if scores[-1] > best:
            best, moves_to_best, undone_best = scores[-1], len(kept), []
    return undone_best or kept


def void_ghosts_of(game: Game) -> None:
    """A voided game's ghosts leave lobbies, and are voided in races that are or become finished."""
    ghosts = Seat.objects.filter(ghost_of__game=game)
    races = Race.objects.filter(pk__in=ghosts.values("race"))
    # There may be thousands of races, so none is announced. Rooms poll for the new version.
    list(races.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    races.update(version=F("version") + 1)
    Game.objects.filter(pk__in=ghosts.finished().values("game")).update(status=GameStatus.VOIDED)
    ghosts.filter(race__status=RaceStatus.LOBBY).delete()
