"""Both measures of a game's log. A side process runs this, so it needs no Django."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Playthrough, Rules
from games.engine.deal import cards_of
from games.engine.pace import Pace, pace_of
from games.solver import foresight


class Measures(NamedTuple):
    foresight: foresight.Foresight
    telling: list[foresight.Sight]
    pace: Pace


def measure(rules: Rules, seed: str, log: Sequence[tuple[int, str]]) -> Measures:
    found = foresight.assess(rules, seed, [text for _, text in log])
    pace = pace_of(Playthrough.deal(rules, cards_of(seed)), log)
    return Measures(found.foresight, found.telling, pace)
