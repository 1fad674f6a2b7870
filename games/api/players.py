"""A player's totals."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from emperor_site.common.api import answers
from games import visibility
from games.state import careers_of, find_player


class ProfileSerializer(s.Serializer[Any]):
    player = s.CharField()
    name = s.CharField()
    games = s.IntegerField(help_text="In finished races, and not voided.")
    wins = s.IntegerField(help_text="Games in which all 104 cards went home.")
    bests = s.DictField(child=s.IntegerField(), help_text="By variant, of games that set records.")
    ratings = s.DictField(child=s.IntegerField(), help_text="By variant.")


class Profile(APIView):
    @extend_schema(responses=answers(ProfileSerializer))
    def get(self, request: Request, player: str) -> Response:
        """A member's or a guest's results. The key may be in any letter case."""
        user = find_player(player)
        return Response(visibility.player(user, careers_of(user)))
