"""A player's results and usual rivals, among whom a feeder or a scout stands out."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from django.db.models import Count, Exists, OuterRef

from accounts.models import User
from games.engine import places
from games.features.players.queries import careers_of, totals_of
from games.models import Access, Seat

RACES_COMPARED = 200
_RIVALS_SHOWN = 8


def results_of(user: User) -> dict[str, Any]:
    careers = careers_of(user)
    ratings = [career["rating"] for career in careers.values() if career["rating"]]
    return {**totals_of(careers), "ratings": ratings}


def usual_rivals(user: User) -> list[dict[str, Any]]:
    """Those whom they met most in their latest races against people. Voided games count."""
    others = Seat.objects.filter(user__isnull=False, game__isnull=False).exclude(user=user)
    raced = user.seats.finished().filter(race__together=False).order_by("-pk")
    latest = raced.filter(Exists(others.filter(race=OuterRef("race"))))[:RACES_COMPARED]
    rows = latest.values_list("race", "game__best", "game__best_ms")
    own = {race: (best, ms) for race, best, ms in rows}
    met = others.filter(race__in=own)
    most_met = met.values_list("user").annotate(races=Count("pk")).order_by("-races", "user")
    together = dict(most_met[:_RIVALS_SHOWN])

    scores = defaultdict(list)
    theirs = met.filter(user__in=together)
    for rival, race, best, ms in theirs.values_list("user", "race", "game__best", "game__best_ms"):
        scores[rival].append((own[race], (best, ms)))
    rivals = User.objects.annotate(all_races=Count("seats")).in_bulk(together)
    browsers = _shared(user, own, together, "browser")
    addresses = _shared(user, own, together, "address")
    return [
        {
            "rival": rivals[pk],
            "races": races,
            "ahead": sum(places(pair) == [1, 2] for pair in scores[pk]),
            "behind": sum(places(pair) == [2, 1] for pair in scores[pk]),
            "own_best": fmean(best for (best, _ms), _ in scores[pk]),
            "their_best": fmean(best for _, (best, _ms) in scores[pk]),
            "same_browser": browsers[pk],
            "same_address": addresses[pk],
        }
        for pk, races in together.items()
    ]


def _shared(
    user: User, races: Iterable[int], rivals: Iterable[int], field: str
) -> Counter[int | None]:
    """By rival, in how many of the races both played with the same hash in this field."""
    playing = Access.objects.filter(seat__isnull=False).exclude(**{field: ""})
    alike = playing.filter(user=user, race=OuterRef("race"), **{field: OuterRef(field)})
    theirs = playing.filter(Exists(alike), race__in=races, user__in=rivals)
    return Counter(rival for rival, _ in theirs.values_list("user", "race").distinct())
