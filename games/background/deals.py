"""Finding winnable deals: first for races that are waiting for one, and then for the pool.

Every deal that is found goes into the pool, and races take theirs from there. A race with no
person in it comes after all others, and takes a spare deal or one that was sought for it.
"""

from collections import Counter
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from emperor_site.common.threads import shared_thread
from games.models import Deal, Race, RaceStatus, Seat
from games.races.changes import save_and_announce
from games.races.dealing import (
    Kind,
    full_pool,
    grades_for,
    grades_in,
    pool_counts,
    spare_counts,
    take_from_pool,
)
from games.races.lifecycle import start_countdown
from games.races.locking import lock_and_advance_all
from games.races.seal import daily_deal_of
from games.solver.jobs import Search, find_deal

from .jobs import SHORTEST_PAUSE, Job, in_side_process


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
    for race in _waiting(for_programs=False) or _waiting(for_programs=True):
        firsts.setdefault((race.variant, race.target, *grades_for(race)), race)
    if first := min(firsts.values(), key=lambda race: race.search_ms, default=None):
        return Wanted(first.variant, first.target, grades_for(first), first.code)
    return None


def wanted_by_the_pool() -> Wanted | None:
    """The kind of which the pool lacks the greatest share."""
    full = full_pool()
    if not settings.POOL or not (gaps := full - pool_counts()):
        return None
    variant, target, _ = max(gaps, key=lambda kind: gaps[kind] / full[kind])
    return Wanted(variant, target, [grade for v, t, grade in gaps if (v, t) == (variant, target)])


@transaction.atomic
def report_search(wanted: Wanted, search: Search) -> None:
    if search.found:
        deal = Deal.proven(wanted.variant, *search.found, wanted.target)
        deal.pooled = True
        deal.save()
        if wanted.code and not _waiting(for_programs=False).exists():
            _deal_to(wanted.code)  # a race of programs, which could not take it from the pool
    elif wanted.code:
        races, _now = lock_and_advance_all([wanted.code])
        for race in filter(_is_waiting, races.values()):
            race.deals_tried += search.tried
            race.search_ms += search.ms
            save_and_announce(race)


def deal_to_a_waiting_race() -> bool:
    """Returns whether a race has stopped waiting, so that it is the next one's turn."""

    def first_with_a_deal(races: QuerySet[Race], pool: Counter[Kind]) -> Race | None:
        return next((race for race in races if grades_in(pool, race)), None)

    waiting = _waiting(for_programs=False)
    race = (
        waiting.filter(daily__deal__isnull=False).first()
        or first_with_a_deal(waiting, pool_counts())
        or first_with_a_deal(_waiting(for_programs=True), spare_counts())
    )
    return bool(race and _deal_to(race.code))


@transaction.atomic
def _deal_to(code: str) -> bool:
    """And to the other heats of its round."""
    heats = Race.objects.filter(round__races__code=code).values_list("code", flat=True)
    races, now = lock_and_advance_all([code, *heats])
    if not (first := races.get(code)) or not _is_waiting(first):
        return True  # another worker came first
    deal = daily_deal_of(first) or take_from_pool(first.variant, first.target, grades_for(first))
    if deal is None:
        return False
    for race in filter(_is_waiting, races.values()):
        race.deal = deal
        if race.status == RaceStatus.COUNTDOWN:
            start_countdown(race, now)
        else:
            save_and_announce(race)
    return True


def _undealt() -> QuerySet[Race]:
    return Race.objects.filter(status__in=[RaceStatus.COUNTDOWN, RaceStatus.LOBBY], deal=None)


def _waiting(for_programs: bool) -> QuerySet[Race]:
    """Those that have been started ("countdown") come before lobbies, and then the oldest."""
    no_people = ~Exists(Seat.objects.of_people().filter(race=OuterRef("pk")))
    is_programs = Q(no_people, daily=None)  # a daily deal is everyone's
    return _undealt().filter(is_programs if for_programs else ~is_programs).order_by("status", "id")


def _is_waiting(race: Race) -> bool:
    return race.deal_id is None and not race.is_over


async def _search(wanted: Wanted | None) -> bool:
    if wanted:
        search = await in_side_process(find_deal, wanted.variant, wanted.target, wanted.grades)
        await shared_thread.run(report_search, wanted, search)
    return bool(wanted)


async def find_a_deal_for_a_race() -> bool:
    if not await shared_thread.run(lambda: _undealt().exists()):  # as after most changes to races
        return False
    if await shared_thread.run(deal_to_a_waiting_race):
        return True
    return await _search(await shared_thread.run(wanted_by_a_race))


async def fill_the_pool() -> bool:
    """While people's races wait, it helps them instead."""
    if await shared_thread.run(lambda: _waiting(for_programs=False).exists()):
        return await find_a_deal_for_a_race()
    return await _search(await shared_thread.run(wanted_by_the_pool))


JOBS = [
    Job(find_a_deal_for_a_race, sooner_after=SHORTEST_PAUSE),
    Job(fill_the_pool, sooner_after=1),
]
