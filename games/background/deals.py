"""Finding winnable deals: first for races that are waiting for one, and then for the pool."""

from collections import Counter
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from emperor_site.common.threads import shared_thread
from games.engine import VARIANTS, secret_seed
from games.models import Deal, Race, RaceStatus
from games.races.changes import save_and_announce
from games.races.lifecycle import start_countdown
from games.races.locking import lock_and_advance_all
from games.races.seal import daily_deal_of
from games.solver import Grade
from games.solver.jobs import prove

from .jobs import SHORTEST_PAUSE, Job, in_side_process


def variant_awaited() -> str | None:
    """Of the race that has had the fewest deals tried for it, so that none is passed over."""
    return _waiting().order_by("deals_tried", "id").values_list("variant", flat=True).first()


def variant_lacking() -> str | None:
    """The variant that the pool lacks most."""
    lacking = Counter(variant for variant, _ in _gaps().elements())
    return lacking.most_common(1)[0][0] if lacking else None


@transaction.atomic
def offer_deal(variant: str, seed: str, proof: tuple[Sequence[str], str] | None) -> None:
    """Report on one seed that the solver has tried: a winning line and a grade, or none."""
    races, now = lock_and_advance_all(
        list(_waiting().filter(variant=variant).values_list("code", flat=True))
    )
    spare = Deal.proven(variant, seed, *proof) if proof else None
    for race in races.values():
        if race.deal_id or race.is_over or race.variant != variant:
            continue  # it changed before we had the lock
        race.deal = daily_deal_of(race)
        if race.deal is None and spare and spare.grade in race.grades:
            spare.save()
            race.deal, spare = spare, None
        race.deals_tried += 1
        if race.status == RaceStatus.COUNTDOWN:
            start_countdown(race, now)
        else:
            save_and_announce(race)
    if spare and _gaps()[variant, spare.grade]:
        spare.pooled = True
        spare.save()


def _waiting() -> QuerySet[Race]:
    return Race.objects.filter(deal=None, status__in=[RaceStatus.LOBBY, RaceStatus.COUNTDOWN])


def _gaps() -> Counter[tuple[str, str]]:
    """How many deals of each variant and grade are missing. The grades share the pool evenly."""
    grades: list[str] = list(Grade)
    full = Counter((v, grades[n % len(grades)]) for v in VARIANTS for n in range(settings.POOL))
    if not full:
        return full
    return full - Counter(Deal.objects.filter(pooled=True).values_list("variant", "grade"))


async def _try_a_seed(variant: str | None) -> bool:
    if variant:
        seed = secret_seed()
        proof = await in_side_process(prove, variant, seed)
        await shared_thread.run(offer_deal, variant, seed, proof)
    return bool(variant)


async def find_a_deal_for_a_race() -> bool:
    return await _try_a_seed(await shared_thread.run(variant_awaited))


async def fill_the_pool() -> bool:
    return await _try_a_seed(await shared_thread.run(variant_lacking))


JOBS = [
    Job(find_a_deal_for_a_race, sooner_after=SHORTEST_PAUSE),
    Job(fill_the_pool, sooner_after=1),
]
