"""The routes of a series."""

from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import Boolean
from games.models import RaceStatus, SeatKind
from games.models.race import chain_of
from games.races.api import RaceView, described
from games.races.participants import newest_known_to
from games.races.reading import current_row, summarised, summary_of
from games.races.serializers import PersonSerializer

from .queries import series_table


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
        known = chain_of(race).filter(pk__lte=newest_known_to(race, request.user.pk).pk)
        chain = {one.pk: summary_of(one) for one in summarised(known)}
        return Response(series_table(list(chain.values()), chain[race.pk]))
