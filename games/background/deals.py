"""Finding winnable deals: first for races that are waiting for one, and then for the pool.

Every deal that is found goes into the pool, and races take theirs from there.
"""

from collections import Counter
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from emperor_site.common.threads import shared_thread
from games.engine import VARIANTS
from games.engine.cards import CARDS
from games.models import Deal, Race, RaceStatus
from games.races.changes import save_and_announce
from games.races.dealing import grades_for, take_from_pool
from games.races.formats import GENTLE, SPRINT
from games.races.lifecycle import start_countdown
from games.races.locking import lock_and_advance_all
from games.races.seal import daily_deal_of
from games.solver import Grade
from games.solver.jobs import Search, find_deal

from .jobs import SHORTEST_PAUSE, Job, in_side_process

# Times `POOL`. A medium deal takes over a second to find, and a hall needs fifty at once.
SPRINTS_FOR_A_HALL = 6


class Wanted(NamedTuple):
    variant: str
    target: int
    grades: list[str]
    code: str | None = None  # of the race that waits for it


def wanted_by_a_race() -> Wanted | None:
    """Races that want the same form a queue, and a search counts for the first in it.

    Of those, the one with the least searching goes next, so a rare deal holds up no other.
    """
    firsts: dict[object, Race] = {}
    for race in _waiting():
        firsts.setdefault((race.variant, race.target, *grades_for(race)), race)
    if first := min(firsts.values(), key=lambda race: race.search_ms, default=None):
        return Wanted(first.variant, first.target, grades_for(first), first.code)
    return None


def wanted_by_the_pool() -> Wanted | None:
    """The kind of which the pool lacks the greatest share."""
    full = _full_pool()
    if not settings.POOL or not (gaps := full - _pool()):
        return None
    variant, target, _ = max(gaps, key=lambda kind: gaps[kind] / full[kind])
    return Wanted(variant, target, [grade for v, t, grade in gaps if (v, t) == (variant, target)])


@transaction.atomic
def report_search(wanted: Wanted, search: Search) -> None:
    if search.found:
        deal = Deal.proven(wanted.variant, *search.found, wanted.target)
        deal.pooled = True
        deal.save()
    elif wanted.code:
        races, _now = lock_and_advance_all([wanted.code])
        for race in filter(_is_waiting, races.values()):
            race.deals_tried += search.tried
            race.search_ms += search.ms
            save_and_announce(race)


def deal_to_a_waiting_race() -> bool:
    """Returns whether a race has stopped waiting, so that it is the next one's turn."""

    def is_in_pool(race: Race) -> bool:
        return any(pool[race.variant, race.target, grade] for grade in grades_for(race))

    pool, waiting = _pool(), _waiting()
    of_a_dealt_daily = waiting.filter(daily__deal__isnull=False).first()
    race = of_a_dealt_daily or next(filter(is_in_pool, waiting), None)
    return bool(race and _deal_to(race.code))


@transaction.atomic
def _deal_to(code: str) -> bool:
    races, now = lock_and_advance_all([code])
    if not (race := races.get(code)) or not _is_waiting(race):
        return True  # another worker came first
    race.deal = daily_deal_of(race) or take_from_pool(race.variant, race.target, grades_for(race))
    if race.deal is None:
        return False
    if race.status == RaceStatus.COUNTDOWN:
        start_countdown(race, now)
    else:
        save_and_announce(race)
    return True


def _waiting() -> QuerySet[Race]:
    """Those that have been started ("countdown") come before lobbies, and then the oldest."""
    early = Race.objects.filter(status__in=[RaceStatus.COUNTDOWN, RaceStatus.LOBBY])
    return early.filter(deal=None).order_by("status", "id")


def _is_waiting(race: Race) -> bool:
    return race.deal_id is None and not race.is_over


def _pool() -> Counter[tuple[str, int, str]]:
    return Counter(Deal.objects.filter(pooled=True).values_list("variant", "target", "grade"))


def _full_pool() -> Counter[tuple[str, int, str]]:
    """How many deals to keep of each variant, finish line and grade."""
    usual, sprint = Race().variant, (SPRINT.settings["target"], SPRINT.settings["grade"])
    full = Counter({(usual, GENTLE["target"], GENTLE["grade"]): settings.POOL})
    for variant in VARIANTS:
        share = SPRINTS_FOR_A_HALL if variant == usual else 1 / len(Grade)
        full[variant, *sprint] = ceil(share * settings.POOL)
        full.update((variant, len(CARDS), grade) for grade in islice(cycle(Grade), settings.POOL))
    return full


async def _search(wanted: Wanted | None) -> bool:
    if wanted:
        search = await in_side_process(find_deal, wanted.variant, wanted.target, wanted.grades)
        await shared_thread.run(report_search, wanted, search)
    return bool(wanted)


async def find_a_deal_for_a_race() -> bool:
    if not await shared_thread.run(lambda: _waiting().exists()):  # as after most changes to races
        return False
    if await shared_thread.run(deal_to_a_waiting_race):
        return True
    return await _search(await shared_thread.run(wanted_by_a_race))


async def fill_the_pool() -> bool:
    """While races wait, it helps them instead."""
    if await find_a_deal_for_a_race():
        return True
    return await _search(await shared_thread.run(wanted_by_the_pool))


JOBS = [
    Job(find_a_deal_for_a_race, sooner_after=SHORTEST_PAUSE),
    Job(fill_the_pool, sooner_after=1),
]
