"""Giving a race its deal: from a seed, or from the secret pool of deals proven winnable."""

from collections.abc import Iterable

from django.db.models import Q

from emperor_site.common.refusals import Invalid
from games.engine import InvalidSeed, secret_seed
from games.engine_words import explain_lazy
from games.models import Deal, Race, RaceStatus


def deal(race: Race, seed: object) -> None:
    """If the pool is empty, a winnable race has no deal until `offer_deal` brings one."""
    if race.winnable:
        race.deal = take_from_pool(race.variant, race.grades)
        return
    try:
        race.deal = Deal.of(secret_seed() if seed is None else seed)
    except InvalidSeed as error:
        raise Invalid.of_field("seed", explain_lazy(error)) from None
    race.deal.save()


def has_unsuited_deal(race: Race) -> bool:
    return bool(race.winnable and race.deal and race.deal.grade not in race.grades)


def give_back(unplayed: Deal) -> None:
    """A proven deal is still secret, so it goes back to the pool."""
    if unplayed.line:
        unplayed.pooled = True
        unplayed.save(update_fields=["pooled"])
    else:
        unplayed.delete()


def take_from_pool(variant: str, grades: Iterable[str]) -> Deal | None:
    pool = Deal.objects.filter(pooled=True, variant=variant, grade__in=grades)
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
        race.save(update_fields=["deal"])
        known.delete()
