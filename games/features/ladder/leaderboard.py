"""The ladder as a table: members from the top, with the bots as rungs among them."""

import math
from typing import Any

from django.core.paginator import Page
from django.db.models import F, QuerySet, Window
from django.db.models.functions import Rank

from accounts.models import Kind
from games.models import LadderRating
from games.races.bots import Rung, rungs


def members(programs: bool) -> QuerySet[LadderRating]:
    listed = LadderRating.objects.filter(races__gt=0, user__is_active=True)
    return listed.filter(user__kind=Kind.MEMBER, user__program=programs)


def members_by_place(programs: bool = False) -> QuerySet[LadderRating]:
    """The people, or the programs. Each has a `place`, which equal ratings share."""
    place = Window(Rank(), order_by=F("rating").desc())
    return members(programs).select_related("user").annotate(place=place).order_by("-rating", "pk")


def place_of(own: LadderRating, programs: bool) -> int:
    return members(programs).filter(rating__gt=own.rating).count() + 1


def with_rungs(page: "Page[Any]") -> list[LadderRating | Rung]:
    """A bot stands above the first member who has not reached it, so it is on only one page."""
    people = list(page)
    top = page.paginator.object_list[page.start_index() - 2].rating if page.number > 1 else math.inf
    bottom = people[-1].rating if page.has_next() else -math.inf
    bots = [rung for rung in rungs() if bottom < rung.rating <= top]
    return sorted([*people, *bots], key=lambda row: -row.rating)
