"""An event's results as a CSV file that both Excel and LibreOffice open correctly."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from zoneinfo import ZoneInfo

from django.db.models import F

from emperor_site.common import steady
from games.models import Event
from games.races.names import display_name
from games.races.namesakes import marks

from .roster import roster_of
from .tables import rounds_of, scores_of, season_of
from .teams import team_table

COLUMNS = [  # keys for scripts, and so not translated
    "evening",
    "date",
    "round",
    "race",
    "player",
    "name",
    "place",
    "points",
    "best",
    "seconds",
    "status",
    "evening_place",
    "evening_points",
    "season_place",
    "season_points",
    "stop_reason",
    "program",
    "team",
    "team_place",
    "team_points",
    "final",
    "final_place",
]
# What a spreadsheet takes for a formula, also with a full-width sign, or for a value.
_NOT_READ_AS_TEXT = re.compile(
    r"[=+\-@\uff1d\uff0b\uff0d\uff20]|[\d\s.,:/%$()eE+-]*\d[\s%)]*$|(?i:true|false)$"
)


def results_of(event: Event) -> Iterator[bytes]:
    """One round per chunk. Without the BOM, Excel would read it in an old code page."""
    yield codecs.BOM_UTF8 + _lines([COLUMNS])
    people, zone = roster_of(event, steady.now()), ZoneInfo(event.timezone)
    season, marked = season_of(event), marks(people.values())
    names = {pk: f"{display_name(one)} {marked.get(one.player, '')}" for pk, one in people.items()}
    in_season = {row.entrant: (row.place, row.points) for row in season.table}
    for evening in season.evenings:
        in_evening = {row.entrant: row for row in evening.table}
        teams = team_table([], [one.team_points for one in rounds_of(event, evening.number)])
        in_teams = {row["name"]: (row["place"], row["points"]) for row in teams}
        day = evening.began_at.astimezone(zone).date()
        for played in event.played.filter(evening=evening.number).order_by("number"):
            scores = scores_of(event).filter(round=played)
            rows = scores.order_by(F("place").asc(nulls_last=True), "entrant").values_list(
                *("seat__race__code", "entrant", "team", "place", "points", "best"),
                *("seat__game__best_ms", "seat__game__status", "seat__game__stop_reason"),
            )
            yield _lines(
                [
                    *(evening.number, day, played.number, as_text(race)),
                    *(as_text(people[entrant].player), as_text(names[entrant].strip())),
                    *(place, points, best, ms / 1000 if best else None, status),
                    *(in_evening[entrant].place, in_evening[entrant].points),
                    *in_season[entrant],
                    stop_reason,
                    int(people[entrant].program),
                    *(as_text(team), *in_teams.get(team, (None, None))),
                    *(int(played.is_final), in_evening[entrant].final_place),
                ]
                for race, entrant, team, place, points, best, ms, status, stop_reason in rows
                # Leave out anyone whose first round ends during the download.
                if entrant in people and entrant in in_evening
            )


def as_text(text: str) -> str:
    return f"'{text}" if _NOT_READ_AS_TEXT.match(text) else text


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # In quotes, since LibreOffice also splits cells at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()
