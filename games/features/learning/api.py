from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.races.api import RaceView, described

from .actions import take_hint
from .hint_words import explain_hint


class HintSerializer(s.Serializer[Any]):
    move = s.CharField(allow_null=True, help_text="Null when nothing useful is left.")
    reason = s.CharField()


class Hint(RaceView):
    @described(HintSerializer)
    def post(self, request: Request, code: str) -> Response:
        """A move and its reason, in a game of one seat. The game then sets no record."""
        hint = take_hint(code, self.user)
        return Response({"move": hint.move and hint.move.text, "reason": explain_hint(hint)})
