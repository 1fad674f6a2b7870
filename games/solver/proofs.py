"""Deals that are proven winnable."""

import time
from collections.abc import Collection

from games.engine import Position, Rules, Variant, deal_cards
from games.engine.cards import CARDS

from .grades import Grade, Proof, grade_of, graded_sprint, looks_easy
from .search import solve

SEARCH_SECONDS = 1.0  # of CPU time. A new deal is a better bet than a longer search.
SEARCH_TABLES = 12_000  # about 8 MB. A server at rest does this work, and should stay small.


def prove(
    variant: Variant, seed: str, target: int = len(CARDS), grades: Collection[Grade] = tuple(Grade)
) -> Proof | None:
    """A way to the `target` without worrying back, and the deal's grade.

    None if no way is found soon, or the deal has none of the `grades`.
    """
    deal = Position.deal(Rules(variant, target=target), deal_cards(seed))
    if deal.rules.is_sprint:
        return graded_sprint(deal, grades)
    if set(grades) == {Grade.EASY} and not looks_easy(deal):
        return None
    line = solve(deal, SEARCH_SECONDS, time.process_time, most_tables=SEARCH_TABLES)
    return Proof(line, grade) if line and (grade := grade_of(deal)) in grades else None
