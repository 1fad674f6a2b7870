"""The results of a round that is over. It is known by the code of any of its races."""

from collections.abc import Callable

from django.db.models import F, Min
from django.utils.translation import gettext_lazy as _

from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NotFound
from games.models import Event, Race
from games.races.heats import codes_of


def first_races(event: Event, evening: int) -> list[str]:
    """A code for each round that has begun, in order."""
    firsts = event.played.filter(evening=evening).annotate(first=Min("races")).values("first")
    return codes_of(Race.objects.filter(pk__in=firsts))


def round_results(event: Event, race: str, name: Callable[[int], Json]) -> list[Json]:
    """By place. `name` says who an entrant is."""
    played = event.played.filter(races__code=Race.tidy_code(race), is_open=False).first()
    if played is None:
        raise NotFound(_("That race is in no finished round of this event."))
    rows = (
        played.scores.filter(place__isnull=False)
        .order_by("place", "pk")
        .values(
            *("entrant", "team", "place", "points", "best"),
            best_ms=F("seat__game__best_ms"),
            status=F("seat__game__status"),
            race=F("seat__race__code"),
        )
    )
    results: list[Json] = [dict(row) for row in rows]
    return [name(row.pop("entrant")) | row | {"team": row["team"] or None} for row in results]
