"""Giving a race its deal: from a seed, or from the secret pool of deals proven winnable."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice
from math import ceil

from django.conf import settings
from django.db.models import Q

from emperor_site.common.refusals import Invalid
from games.engine import VARIANTS, InvalidSeed, secret_seed
from games.engine.cards import CARDS
from games.engine_words import explain_lazy
from games.models import Deal, Race, RaceStatus
from games.solver import Grade

from .formats import GENTLE, SPRINT

# Some grades do not occur at some finish lines, such as hard at 3 cards or easy at 90.
SEARCH_MS_FOR_A_GRADE = 20_000
# Below this line nearly every deal is easy, so a long search for another grade is wasted.
LOW_LINE, SEARCH_MS_AT_A_LOW_LINE = 15, 2_000
# Times `POOL`. A medium deal takes over a second to find, and a hall needs fifty at once.
SPRINTS_FOR_A_HALL = 6

Kind = tuple[str, int, str]  # of a deal: its variant, finish line and grade


def deal(race: Race, seed: object, *, for_programs: bool = False) -> None:
    """If the pool is empty, a winnable race has no deal until a background job finds one."""
    race.deals_tried = race.search_ms = 0
    if race.winnable:
        grades = grades_in(spare_counts(), race) if for_programs else grades_for(race)
        race.deal = take_from_pool(race.variant, race.target, grades)
        return
    try:
        race.deal = Deal.of(secret_seed() if seed is None else seed)
    except InvalidSeed as error:
        raise Invalid.of_field("seed", explain_lazy(error)) from None
    race.deal.save()


def grades_for(race: Race) -> list[str]:
    """The grades that it takes. A sprint adds the next nearest after each long search in vain."""
    suited = [grade.value for grade in Grade if grade.suits(race.rules)]
    asked = [race.grade] if race.grade else suited
    if not race.rules.is_sprint:
        return asked
    patience = SEARCH_MS_AT_A_LOW_LINE if race.target < LOW_LINE else SEARCH_MS_FOR_A_GRADE
    reach, order = race.search_ms // patience, list(map(str, Grade))
    ranks = [order.index(grade) for grade in asked]
    return order[max(0, min(ranks) - reach) : max(ranks) + reach + 1]


def grades_in(pool: Counter[Kind], race: Race) -> list[str]:
    return [grade for grade in grades_for(race) if pool[race.variant, race.target, grade]]


def pool_counts() -> Counter[Kind]:
    return Counter(Deal.objects.filter(pooled=True).values_list("variant", "target", "grade"))


def full_pool() -> Counter[Kind]:
    """How many deals to keep of each kind."""
    usual, sprint = Race().variant, (SPRINT.settings["target"], SPRINT.settings["grade"])
    full = Counter({(usual, GENTLE["target"], GENTLE["grade"]): settings.POOL})
    for variant in VARIANTS:
        share = SPRINTS_FOR_A_HALL if variant == usual else 1 / len(Grade)
        full[variant, *sprint] = ceil(share * settings.POOL)
        full.update((variant, len(CARDS), grade) for grade in islice(cycle(Grade), settings.POOL))
    return full


def spare_counts() -> Counter[Kind]:
    """The kinds of which the pool is full. Programs take no others, so they cannot drain it."""
    full = full_pool()
    return Counter({kind: count for kind, count in pool_counts().items() if count >= full[kind]})


def give_back(unplayed: Deal) -> None:
    """A proven deal is still secret, so it goes back to the pool."""
    if unplayed.line:
        unplayed.pooled = True
        unplayed.save(update_fields=["pooled"])
    else:
        unplayed.delete()


def take_from_pool(variant: str, target: int, grades: Iterable[str]) -> Deal | None:
    """A proof and a grade hold for one finish line, so no other line's deal will do."""
    pool = Deal.objects.filter(pooled=True, variant=variant, target=target, grade__in=grades)
    if found := pool.select_for_update(skip_locked=True).order_by("id").first():
        found.pooled = False
        found.save(update_fields=["pooled"])
    return found


def discard_unplayed_deals() -> None:
    """Run after a restore. Pooled deals may have been raced since the backup, and so be public.

    A lobby's deal is replaced too, if a rating is at stake or it could go back to the pool.
    """
    Deal.objects.filter(pooled=True).delete()
    lobbies = Race.objects.filter(status=RaceStatus.LOBBY).exclude(deal=None)
    for race in lobbies.filter(Q(rated=True) | Q(winnable=True), daily=None):
        known = race.dealt
        deal(race, None)
        race.save(update_fields=["deal", "deals_tried", "search_ms"])
        known.delete()
