"""From a game's log to its position, with a cache so that each move is replayed about once.

A log only grows, so a cached playthrough is never wrong, only behind. The game's row says how far.
"""

from threading import Lock

from cachetools import LRUCache

from games.engine import Playthrough
from games.models import Move, Race

# A playthrough may hold a position for each move, for undo, so a long game counts for more.
_cache: LRUCache[tuple[str, int], Playthrough] = LRUCache(500_000, lambda play: 50 + play.seq)
_lock = Lock()


def play_of(race: Race, game_id: int, seq: int) -> Playthrough:
    """The playthrough after exactly `seq` moves."""
    key = race.code, game_id
    with _lock:
        play = _cache.pop(key, None) if race.is_over else _cache.get(key)
    if play is not None and play.seq == seq:
        return play
    if play is None or play.seq > seq:
        play = Playthrough.deal(race.rules, race.dealt.cards)
    if play.seq < seq:
        log = Move.objects.filter(game=game_id, seq__gt=play.seq, seq__lte=seq).order_by("seq")
        play = play.replay(log.values_list("ms", "text"))
    remember(race, game_id, play)
    return play


def remember(race: Race, game_id: int, play: Playthrough) -> None:
    """Cache a playthrough whose moves are all committed, if its race is still being played."""
    key = race.code, game_id
    with _lock:
        if not race.is_over and ((known := _cache.get(key)) is None or known.seq < play.seq):
            _cache[key] = play
