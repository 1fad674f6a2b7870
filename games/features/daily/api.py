from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import Choice, validated, validated_query
from emperor_site.common.json_data import Json
from emperor_site.common.paging import PageSerializer, numbered_page
from emperor_site.common.refusals import NotFound
from games.engine import VARIANTS
from games.models import Daily, GameStatus, SeatKind
from games.races.api import RaceView, described
from games.races.namesakes import marks, named
from games.races.serializers import PersonSerializer

from .actions import play_daily, practise_daily
from .queries import MAIN_VARIANT, Row, table_of


class DailySerializer(serializers.Serializer[Any]):
    variant = Choice(list(VARIANTS), default=MAIN_VARIANT)
    format = Choice(Daily.Format.values, default=Daily.Format.FULL.value, source="format_name")


class PastDailySerializer(DailySerializer):
    day = serializers.DateField(help_text="In UTC.")


class DailyTableQuerySerializer(DailySerializer, PageSerializer):
    day = serializers.DateField(required=False, help_text="In UTC. By default, today.")


class DailyRowSerializer(PersonSerializer):
    player = serializers.CharField(allow_null=True, help_text="Null if suspended or deleted.")
    kind = serializers.ChoiceField(SeatKind.values)
    place = serializers.IntegerField()
    status = serializers.ChoiceField(GameStatus.values)
    best = serializers.IntegerField()
    best_ms = serializers.IntegerField()


class DailyTableSerializer(serializers.Serializer[Any]):
    results = DailyRowSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class DailyTable(RaceView):
    @described(DailyTableSerializer, parameters=[DailyTableQuerySerializer])
    def get(self, request: Request) -> Response:
        """People's finished tries at a day's deal, best first."""
        asked = validated_query(DailyTableQuerySerializer, request)
        if (day := asked.get("day") or Daily.today()) > Daily.today():
            raise NotFound(_("That day has not come yet."))
        deals = Daily.objects.filter(day=day, variant=asked["variant"], format=asked["format_name"])
        table = table_of(daily) if (daily := deals.first()) else []
        marked = marks(table)
        return numbered_page(
            table, request, asked["page"], lambda rows: (_show_row(row, marked) for row in rows)
        )


def _show_row(row: Row, marked: dict[str, str]) -> Json:
    return named(row, marked) | {
        "player": row.player if row.has_profile else None,
        **{name: getattr(row, name) for name in ("kind", "place", "status", "best", "best_ms")},
    }


class DailyTry(RaceView):
    @described(body=DailySerializer)
    def post(self, request: Request) -> Response:
        """Your one try at today's deal. The first call starts it."""
        return self.answer(play_daily(self.user, **validated(DailySerializer, request.data)))


class DailyPractice(RaceView):
    @described(body=PastDailySerializer)
    def post(self, request: Request) -> Response:
        """Practice on a past day's deal, which counts for nothing. One under way is returned."""
        asked = validated(PastDailySerializer, request.data)
        return self.answer(practise_daily(self.user, **asked))
