"""The leaderboard in the API: the ladder, and the rated races' tables."""

from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from emperor_site.common.api import Choice, validated_query
from emperor_site.common.json_data import Json
from emperor_site.common.paging import PageSerializer, numbered_page
from games.engine import VARIANTS
from games.features.ratings.queries import leaderboard_of
from games.models import LadderRating, Rating
from games.races.api import described
from games.races.emblems import emblem_of

from .leaderboard import members_by_place


class LeaderboardQuerySerializer(PageSerializer):
    table = Choice(["rated", "ladder"], default="rated")
    variant = Choice(list(VARIANTS), default=next(iter(VARIANTS)), help_text="Of `rated`.")
    programs = s.BooleanField(default=False, help_text="The programs, in place of the people.")


class LeaderboardRowSerializer(s.Serializer[Any]):
    place = s.IntegerField(help_text="Equal ratings share one.")
    player = s.CharField()
    name = s.CharField()
    colour = s.CharField()
    emblem = s.CharField()
    program = s.BooleanField()
    rating = s.IntegerField()
    races = s.IntegerField()
    provisional = s.BooleanField(help_text="Never on the ladder.")


class LeaderboardSerializer(s.Serializer[Any]):
    results = LeaderboardRowSerializer(many=True)
    next = s.URLField(allow_null=True)


class Leaderboard(APIView):
    @described(LeaderboardSerializer, parameters=[LeaderboardQuerySerializer])
    def get(self, request: Request) -> Response:
        """Members from the top, by their ratings in rated races or on the ladder."""
        asked = validated_query(LeaderboardQuerySerializer, request)
        variant, programs = asked["variant"], asked["programs"]
        is_ladder = asked["table"] == "ladder"
        table = members_by_place(programs) if is_ladder else leaderboard_of(variant, programs)
        return numbered_page(table, request, asked["page"], lambda rows: map(_show_row, rows))


def _show_row(row: Rating | LadderRating) -> Json:
    return {
        "place": vars(row)["place"],
        "player": row.user.player,
        "name": row.user.name,
        **emblem_of(row.user),
        "program": row.user.program,
        "rating": row.points if isinstance(row, Rating) else row.rating,
        "races": row.races,
        "provisional": isinstance(row, Rating) and row.is_provisional,
    }
