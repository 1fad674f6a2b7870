"""A profile's history, in the API."""

from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from emperor_site.common.addresses import site_of
from emperor_site.common.api import Choice, validated_query
from emperor_site.common.json_data import Json, moment
from emperor_site.common.paging import PageSerializer, numbered_page
from games.engine import VARIANTS
from games.models import GameStatus
from games.races.api import described
from games.races.serializers import RatingChangeSerializer

from .queries import find_player, history_of, past_games

# Only what the page shows. The rest of a standings row would tell of a sealed deal's cards.
_OF_THE_ROW = (
    *("status", "place", "players", "best", "best_ms", "restarts", "hinted", "has_ghosts"),
    *("rating", "records", "fastest_sprint"),
)


class HistoryQuerySerializer(PageSerializer):
    variant = Choice(list(VARIANTS), required=False, help_text="By default, all.")


class PastGameSerializer(s.Serializer[Any]):
    race = s.CharField(allow_null=True, help_text="Its code, if it is listed or you had a seat.")
    url = s.URLField(allow_null=True)
    finished_at = s.DateTimeField()
    variant = s.CharField()
    target = s.IntegerField()
    daily = s.DateField(allow_null=True, help_text="The day, if it was their try at a daily deal.")
    rated = s.BooleanField()
    together = s.BooleanField()
    aided = s.BooleanField()
    has_ghosts = s.BooleanField()
    players = s.IntegerField(help_text="With bots and ghosts. Of a heat, its whole round's.")
    status = s.ChoiceField(GameStatus.values)
    place = s.IntegerField(allow_null=True, help_text="Of a heat, in its round, once that is over.")
    best = s.IntegerField()
    best_ms = s.IntegerField()
    restarts = s.IntegerField()
    hinted = s.BooleanField()
    rating = RatingChangeSerializer(allow_null=True)
    records = s.ListField(child=s.CharField())
    fastest_sprint = s.BooleanField()


class HistorySerializer(s.Serializer[Any]):
    results = PastGameSerializer(many=True)
    next = s.URLField(allow_null=True)


class History(APIView):
    @described(HistorySerializer, parameters=[HistoryQuerySerializer])
    def get(self, request: Request, player: str) -> Response:
        """Their games in finished races, latest first."""
        asked, user = validated_query(HistoryQuerySerializer, request), find_player(player)
        history = history_of(user)
        if "variant" in asked:
            history = history.filter(race__variant=asked["variant"])

        def show(race_ids: list[int]) -> list[Json]:
            games = past_games(user, race_ids, request.user.pk)
            return [_show_game(game, site_of(request)) for game in games]

        return numbered_page(history, request, asked["page"], show)


def _show_game(game: Json, site: str) -> Json:
    race, path = game["race"], game["url"]
    return {
        "race": path and race.code,
        "url": path and site + path,
        "finished_at": moment(race.finished_at),
        **{name: getattr(race, name) for name in ("variant", "target", "rated", "together")},
        "daily": race.daily.day.isoformat() if race.is_daily_try else None,
        "aided": race.is_aided,
        **{name: game[name] for name in _OF_THE_ROW},
    }
