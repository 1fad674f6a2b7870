"""Proven deals made from a vector that was won, so that no test waits for the solver."""

from games.background.deals import deal_to_a_waiting_race
from games.models import Deal
from games.races.formats import GENTLE, SPRINT
from tests.vectors import moves_to, vector

# What those races ask of a deal, as keywords for `stock_pool` and `offer_deal`.
FOR_A_SPRINT = {name: SPRINT.settings[name] for name in ("grade", "target")}
FOR_A_GENTLE_RACE = {name: GENTLE[name] for name in ("grade", "target")}


def stock_pool(grade="easy", target=104, count=1):
    """Races that wait for such a deal take theirs at once."""
    deal = Deal.proven("emperor", vector("won")["seed"], moves_to(target), grade, target)
    for _ in range(count):
        deal.pk, deal.pooled = None, True
        deal.save()
    while deal_to_a_waiting_race():
        pass


def offer_deal(grade="easy", target=104):
    """To a race that waits for one. It leaves the pool empty."""
    stock_pool(grade, target)
    Deal.objects.filter(pooled=True).delete()
