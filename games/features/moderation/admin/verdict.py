"""The rule that weighs the evidence of a game, or of a player's games. It reads no database.

Many honest players are looked at, so what honest people do by chance or by living together is
never enough by itself.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from games.features.fair_play.circumstances import Kind, Weight
from games.solver.foresight import Foresight

# Foresight, in standard deviations.
RAISED, HIGH = 2, 2.5
ENOUGH_GAMES = 5  # for ordinary foresight to mean something
REPEATED = 3  # games
LONGEST_ODDS = 100_000


class Level(IntEnum):
    NOT_ASSESSED = auto()
    TOO_LITTLE = auto()
    NOTHING_UNUSUAL = auto()
    WORTH_A_LOOK = auto()
    STRONG = auto()


class Sign(Enum):
    """What points to cheating. Of equally strong ones, the first says best how it was done."""

    SCOUT = auto()
    SCOUTING = auto()
    SAME_BROWSER = auto()
    WATCHING = auto()
    OWN_SEED = auto()
    PACE = auto()
    FORESIGHT = auto()
    TOKEN = auto()
    OPPORTUNITY = auto()


class Facts(NamedTuple):
    """Of one game."""

    foresight: Foresight | None = None  # None if it is not assessed
    is_counted: bool = False  # in its player's total foresight
    is_too_fast: bool = False  # never for a declared program
    is_won: bool = False
    is_daily: bool = False
    circumstances: Mapping[Kind, Weight] = {}

    def has(self, *kinds: Kind, weight: Weight = Weight.WORTH_A_LOOK) -> bool:
        return any(self.circumstances.get(kind, 0) >= weight for kind in kinds)

    @property
    def knew_the_seed(self) -> bool:
        return self.has(Kind.CHOSEN_SEED, Kind.KNOWN_DEAL)


Games = Sequence[Facts]


class Verdict(NamedTuple):
    level: Level
    signs: list[Sign]  # the strongest first


def verdict_on_player(record: Games) -> Verdict:
    found = {sign: _WEIGHERS[sign](record, record) for sign in Sign}
    return _verdict(found, record, is_assessed=any(game.foresight for game in record))


def verdict_on_game(game: Facts, record: Games) -> Verdict:
    """`record` is its player's games, with this one. They add weight to what this one shows."""
    found = {sign: _WEIGHERS[sign]([game], record) for sign in Sign}
    return _verdict(found, record, is_assessed=game.foresight is not None)


def one_in(foresight: Foresight) -> int:
    """At most one honest player in so many has such foresight. It is rounded down.

    The bound exp(-z² / 2) is about ten times the normal tail. Unlike that, it allows for a total
    that is looked at again after every game.
    """
    exponent = min(max(foresight.deviations, 0) ** 2 / 2, math.log(LONGEST_ODDS + 1))
    odds = int(math.exp(exponent))
    return odds - odds % int(10 ** (len(str(odds)) - 1))


def counted(record: Games) -> list[Foresight]:
    return [game.foresight for game in record if game.foresight and game.is_counted]


def on_own_seeds(record: Games) -> list[Foresight]:
    return [game.foresight for game in record if game.foresight and game.knew_the_seed]


def _verdict(found: Mapping[Sign, Level | None], record: Games, *, is_assessed: bool) -> Verdict:
    if levels := {sign: level for sign, level in found.items() if level}:
        return Verdict(max(levels.values()), sorted(levels, key=lambda sign: -levels[sign]))
    if not is_assessed:
        return Verdict(Level.NOT_ASSESSED, [])
    is_enough = max(len(counted(record)), len(on_own_seeds(record))) >= ENOUGH_GAMES
    return Verdict(Level.NOTHING_UNUSUAL if is_enough else Level.TOO_LITTLE, [])


def _level_of(games: Sequence[Foresight]) -> Level | None:
    """It must hold up without the luckiest game."""
    total = Foresight.total(games)
    rest = Foresight.total(sorted(games, key=lambda game: game.deviations)[:-1]).deviations
    if total.is_flagged:
        return Level.STRONG if rest >= RAISED else Level.WORTH_A_LOOK
    return Level.WORTH_A_LOOK if total.deviations >= HIGH and rest >= RAISED else None


# Each of these is given the games that are being judged, and the player's record.


def _scout(judged: Games, record: Games) -> Level | None:
    """An honest player's rival may give up by running through the stock, or be another's scout."""
    if close := [game for game in judged if game.has(Kind.SCOUT, weight=Weight.STRONG)]:
        in_one_browser = any(game.has(Kind.SAME_BROWSER) for game in close)
        times = sum(game.has(Kind.SCOUT, weight=Weight.STRONG) for game in record)
        return Level.STRONG if in_one_browser or times >= REPEATED else Level.WORTH_A_LOOK
    wins = [game for game in record if game.is_won and game.has(Kind.SCOUT)]
    is_habit = len(wins) >= max(REPEATED, len(record) / 2)
    return Level.WORTH_A_LOOK if is_habit and any(game in wins for game in judged) else None


def _scouting(judged: Games, record: Games) -> Level | None:
    if not any(game.has(Kind.SCOUTING) for game in judged):
        return None
    times = sum(game.has(Kind.SCOUTING) for game in record)
    return Level.STRONG if times >= REPEATED else Level.WORTH_A_LOOK


def _same_browser(judged: Games, record: Games) -> Level | None:
    """A family may take turns at the daily deal on one computer. It cannot race on one."""
    shared = [game for game in judged if game.has(Kind.SAME_BROWSER)]
    levels = (Level.WORTH_A_LOOK if game.is_daily else Level.STRONG for game in shared)
    return max(levels, default=None)


def _watching(judged: Games, record: Games) -> Level | None:
    return Level.STRONG if any(game.has(Kind.WATCHING) for game in judged) else None


def _own_seed(judged: Games, record: Games) -> Level | None:
    """Honest hosts choose seeds too. Losing clears them, and so do enough ordinary games."""
    if not (known := [game for game in judged if game.knew_the_seed]):
        return None
    games = on_own_seeds(record)
    if len(games) >= ENOUGH_GAMES and Foresight.total(games).deviations < RAISED:
        return None
    return _level_of(games) or (Level.WORTH_A_LOOK if any(game.is_won for game in known) else None)


def _pace(judged: Games, record: Games) -> Level | None:
    if not (fast := [game for game in judged if game.is_too_fast]):
        return None
    by_token = any(game.has(Kind.TOKEN) for game in fast)
    times = sum(game.is_too_fast for game in record)
    return Level.STRONG if by_token or times >= REPEATED else Level.WORTH_A_LOOK


def _foresight(judged: Games, record: Games) -> Level | None:
    return _level_of(counted(record)) if counted(judged) else None


def _token(judged: Games, record: Games) -> Level | None:
    return Level.WORTH_A_LOOK if any(game.has(Kind.TOKEN) for game in judged) else None


def _opportunity(judged: Games, record: Games) -> Level | None:
    """A housemate, or a rival who saw the cards first, matters only beside raised foresight."""
    if not any(game.has(Kind.SAME_ADDRESS, Kind.SCOUT) for game in judged):
        return None
    games = counted([game for game in record if game.has(Kind.SAME_ADDRESS, Kind.SCOUT)])
    is_raised = len(games) >= REPEATED and Foresight.total(games).deviations >= RAISED
    return Level.WORTH_A_LOOK if is_raised else None


_WEIGHERS: dict[Sign, Callable[[Games, Games], Level | None]] = {
    Sign.SCOUT: _scout,
    Sign.SCOUTING: _scouting,
    Sign.SAME_BROWSER: _same_browser,
    Sign.WATCHING: _watching,
    Sign.OWN_SEED: _own_seed,
    Sign.PACE: _pace,
    Sign.FORESIGHT: _foresight,
    Sign.TOKEN: _token,
    Sign.OPPORTUNITY: _opportunity,
}
