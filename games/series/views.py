"""The routes of a series, and its table of points."""

from collections.abc import Sequence
from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.fields import Boolean
from emperor_site.common.json_data import Json
from games.engine import places
from games.models import Race, RaceStatus, Seat, SeatKind
from games.models.race import chain_of
from games.races.api import RaceView, action_route, described
from games.races.namesakes import marks, named
from games.races.reading import current_row, summarised, summary_of
from games.races.serializers import PersonSerializer
from games.races.state import Summary
from games.races.visibility.races import standings

from .actions import rematch, set_queued


class QueuedSerializer(s.Serializer[Any]):
    queued = Boolean()


class SeriesRaceSerializer(s.Serializer[Any]):
    code = s.CharField(allow_null=True)
    status = s.ChoiceField(RaceStatus.values)


class SeriesStandingSerializer(PersonSerializer):
    kind = s.ChoiceField(SeatKind.values)
    place = s.IntegerField()
    points = s.IntegerField()
    by_race = s.ListField(child=s.IntegerField(allow_null=True))


class SeriesSerializer(s.Serializer[Any]):
    races = SeriesRaceSerializer(many=True)
    standings = SeriesStandingSerializer(many=True)


class Series(RaceView):
    @described(SeriesSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The chain of rematches that this race is in, and its table of points."""
        race = current_row(code)
        chain = {one.pk: summary_of(one) for one in summarised(chain_of(race))}
        return Response(series_table(list(chain.values()), chain[race.pk]))


def series_table(chain: Sequence[Summary], seen_from: Summary) -> Json:
    """A chain of rematches, with its points: one a race, and one for each rival beaten."""
    people: dict[object, Json] = {}
    latest: dict[object, Seat] = {}  # which has the key and the name that they go by now
    for index, summary in enumerate(chain):
        if not summary.race.is_finished:
            latest |= {seat.user_id: seat for seat in summary.seats if seat.user_id in people}
            continue
        rows = {row["player"]: row for row in standings(summary)}
        for seat in summary.seats:
            if seat.is_ghost:
                continue
            place = rows[seat.player]["place"]
            # By user, as a guest's key changes when they sign up.
            who: object = seat.user_id or seat.player
            person = people.setdefault(who, {"by_race": [None] * len(chain)})
            latest[who] = seat
            person["by_race"][index] = place and 1 + sum(
                (row["place"] or 0) > place for row in rows.values()
            )
    marked = marks([*latest.values(), *seen_from.people])
    for who, person in people.items():
        person.update(named(latest[who], marked), kind=latest[who].kind)
        person["points"] = sum(filter(None, person["by_race"]))
    for person, place in zip(
        people.values(), places((p["points"], 0) for p in people.values()), strict=True
    ):
        person["place"] = place

    def code(race: Race) -> str | None:
        # A race that anyone can find must not lead back to one that was private.
        hidden = race.pk < seen_from.race.pk and seen_from.race.listed and not race.listed
        return None if hidden else race.code

    return {
        "races": [{"code": code(s.race), "status": s.race.status} for s in chain],
        "standings": sorted(people.values(), key=lambda person: person["place"]),
    }


routes = [
    action_route(
        "rematch",
        rematch,
        "The next race, with you seated unless it has started. Everyone gets the same one.",
    ),
    action_route(
        "queue",
        set_queued,
        "Say whether you want a seat in the rematch of a race that began without you.",
        QueuedSerializer,
    ),
    path("races/<str:code>/series/", Series.as_view()),
]
