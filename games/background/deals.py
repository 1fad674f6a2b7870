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


class Wanted(NamedTuple):
    variant: str
    target: int
    grades: list[str]
    code: str | None = None  # of the race that waits for it


def wanted_by_a_race() -> Wanted | None:
    """By the one that has had the least searching, so that a rare deal holds up no other."""
    race = _waiting().order_by("search_ms", "id").first()
    return Wanted(race.variant, race.target, grades_for(race), race.code) if race else None


def wanted_by_the_pool() -> Wanted | None:
    """What the pool lacks most."""
    gaps = _full_pool() - _pool() if settings.POOL else None
    if not gaps:
        return None
    variant, target, _ = max(gaps, key=gaps.__getitem__)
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
    """Races that have been started come before lobbies, and then the oldest."""

    def is_in_pool(race: Race) -> bool:
        return any(pool[race.variant, race.target, grade] for grade in grades_for(race))

    pool, waiting = _pool(), _waiting().order_by("status", "id")  # "countdown" < "lobby"
    of_a_dealt_daily = waiting.filter(daily__deal__isnull=False).first()
    race = of_a_dealt_daily or next(filter(is_in_pool, waiting), None)
    return bool(race and _deal_to(race.code))


@transaction.atomic
def _deal_to(code: str) -> bool:
    races, now = lock_and_advance_all([code])
    if not (race := races.get(code)) or not _is_waiting(race):
        return False  # it changed before we had the lock
    race.deal = daily_deal_of(race) or take_from_pool(race.variant, race.target, grades_for(race))
    if race.deal is None:
        return False
    if race.status == RaceStatus.COUNTDOWN:
        start_countdown(race, now)
    else:
        save_and_announce(race)
    return True


def _waiting() -> QuerySet[Race]:
    return Race.objects.filter(deal=None, status__in=[RaceStatus.LOBBY, RaceStatus.COUNTDOWN])


def _is_waiting(race: Race) -> bool:
    return race.deal_id is None and not race.is_over


def _pool() -> Counter[tuple[str, int, str]]:
    return Counter(Deal.objects.filter(pooled=True).values_list("variant", "target", "grade"))


def _full_pool() -> Counter[tuple[str, int, str]]:
    """How many deals to keep of each variant, finish line and grade."""
    full: Counter[tuple[str, int, str]] = Counter()
    for quick in (GENTLE, SPRINT.settings):
        full[Race().variant, quick["target"], quick["grade"]] = settings.POOL
    for variant in VARIANTS:
        sprint = variant, SPRINT.settings["target"], SPRINT.settings["grade"]
        full.setdefault(sprint, ceil(settings.POOL / len(Grade)))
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
