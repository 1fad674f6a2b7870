"""Starting a practice game. It has the same deal, and the moves to its position are made for it."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from emperor_site.common.refusals import Invalid, NotAllowed
from games.engine import Move, Undo
from games.engine.moves import RESTART, UNDO
from games.models import GameStatus, Race
from games.races.lobby import start_race
from games.races.logs import GameLog, Mover, save_moves
from games.races.settings import create_race
from games.races.state import RaceState
from games.races.visibility.finished import game_of_a_public_deal

LONGEST_HEAD_START = 1000  # moves, which are stored in one transaction
_ALONE: dict[str, Any] = {"seats": 1, "countdown": 0, "time_limit": None, "undo": Undo.FREE.value}


def way_to(state: RaceState, user_id: int | None, player: str, seq: int) -> list[Move]:
    """The moves that stood after `seq` of a game: not those undone, nor those of an earlier try."""
    game = game_of_a_public_deal(state, user_id, player)
    if not 0 <= seq <= game.seq:
        raise Invalid.of_fields({"seq": [f"Must be from 0 to {game.seq}."]})
    standing: list[Move] = []
    texts = game.moves.filter(seq__lte=seq).order_by("seq").values_list("text", flat=True)
    for move in map(Move.parse, texts):
        if move is RESTART:
            standing.clear()
        elif move is UNDO:
            standing.pop()
        else:
            standing.append(move)
    if len(standing) > LONGEST_HEAD_START:
        raise NotAllowed(f"Practice can begin at most {LONGEST_HEAD_START:,} moves into a game.")
    return standing


@transaction.atomic
def start_practice(user: User, source: Race, way: Sequence[Move]) -> Race:
    kept = {name: getattr(source, name) for name in ("variant", "worry_back", "target", "restarts")}
    race = create_race(user, seed=source.dealt.seed, head_start=len(way), **kept, **_ALONE)
    race = start_race(race.code, user)
    [mover] = Mover.of([race.pk], [user.pk])
    log = GameLog(race, mover)
    for move in way:
        log.append(move, 0, mover)
    if log.state.status == GameStatus.WON:
        raise NotAllowed("The game was won by then. Choose an earlier move.")
    save_moves([log])
    return race
