"""The whole field of a round that has heats, ranked as one race while it runs."""

from collections import Counter

from django.db.models import Max

from emperor_site.common.json_data import Json, moment
from games.engine import places
from games.models import GameStatus
from games.races.series import points_for

from .queries import EventReading
from .tables import team_points
from .teams import team_table


def field_of(reading: EventReading) -> Json | None:
    """Of the running or latest round. None if that is a single race, which has its standings."""
    event = reading.event
    played, race = event.latest_round, event.race
    if played is None or race is None or played.heats == 1:
        return None
    scores = played.scores.all() if played.is_open else played.scores.filter(place__isnull=False)
    stored = scores.order_by("pk").values_list(
        *("entrant", "team", "seat__game__best", "seat__game__best_ms", "seat__game__status")
    )
    rows: list[Json] = [
        reading.name(entrant)
        | {
            "team": team or None,
            "best": best or 0,
            "best_ms": ms or 0,
            "status": status or "waiting",
        }
        for entrant, team, best, ms, status in stored
        if status not in (GameStatus.VOIDED, GameStatus.CANCELLED)
    ]
    ranks = places((row["best"], row["best_ms"]) for row in rows)
    for row, place in zip(rows, ranks, strict=True):
        row["place"] = place
    earned = zip((row["team"] or "" for row in rows), points_for(ranks), strict=True)
    at_best = Counter(row["best"] for row in rows)
    # An outage moves the times of only those heats that are still under way.
    timed = played.races.filter(finished_at=None) if played.is_open else played.races.all()
    times = timed.aggregate(starts_at=Max("starts_at"), ends_at=Max("ends_at"))
    return {
        "size": len(rows),
        "playing": sum(row["status"] == GameStatus.PLAYING for row in rows),
        "target": race.target,
        **{name: time and moment(time) for name, time in times.items()},
        "spread": [at_best[best] for best in range(race.target + 1)],
        "teams": team_table(event.teams, [team_points(earned, played.team_counts)]),
        "standings": sorted(rows, key=lambda row: row["place"]),
    }
