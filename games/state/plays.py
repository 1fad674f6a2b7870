"""From a game's log to its position, with a cache so that each move is replayed about once.

A log only grows, so a cached playthrough is never wrong, only behind. The game's row says how far.
"""

from threading import Lock

from cachetools import LRUCache

from games.engine import Playthrough
from games.models import Game, GameStatus, Race

# A playthrough may hold a position for each move, for undo, so a long game counts for more.
_cache: LRUCache[tuple[str, int], Playthrough] = LRUCache(500_000, lambda play: 50 + play.seq)
_lock = Lock()


def play_of(race: Race, game: Game) -> Playthrough:
    """The playthrough after exactly `game.seq` moves."""
    with _lock:
        play = _cache.get((race.code, game.pk))
    if play is None or play.seq > game.seq:
        play = Playthrough.deal(race.rules, race.dealt.cards)
    if play.seq < game.seq:
        log = game.moves.filter(seq__gt=play.seq, seq__lte=game.seq).order_by("seq")
        play = play.replay(log.values_list("ms", "text"))
    remember(race, game, play)
    return play


def remember(race: Race, game: Game, play: Playthrough) -> None:
    """Cache a playthrough whose moves are all committed."""
    key = race.code, game.pk
    with _lock:
        if game.status != GameStatus.PLAYING and race.is_finished:
            _cache.pop(key, None)
        elif key not in _cache or _cache[key].seq < play.seq:
            _cache[key] = play
