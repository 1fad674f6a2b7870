"""The routes of a race's chat. The socket brings what is said."""

from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import Boolean, Text, validated
from games.models.chat import MAX_MESSAGE_LENGTH
from games.races import visibility
from games.races.api import RaceView, described
from games.races.reading import current_race
from games.races.serializers import PersonSerializer, PlayerSerializer

from .actions import say


class MutedSerializer(PlayerSerializer):
    muted = Boolean()


class TextSerializer(s.Serializer[Any]):
    text = Text(help_text=f"Up to {MAX_MESSAGE_LENGTH} characters.")


class RemarkSerializer(PersonSerializer):
    id = s.IntegerField()
    text = s.CharField()
    at = s.DateTimeField()
    aside = s.BooleanField(help_text="Those who are still playing do not get it.")


class ChatSerializer(s.Serializer[Any]):
    chat = RemarkSerializer(many=True)
    earlier_chat = RemarkSerializer(many=True, help_text="Of the races before it in its chain.")
    chat_closed = s.BooleanField(help_text="Whether its chat is only for others than you.")


class Chat(RaceView):
    @described(ChatSerializer)
    def get(self, request: Request, code: str) -> Response:
        """What has been said lately, as far as you may read it."""
        state = current_race(code)
        return Response(visibility.chat(state, visibility.reader(state, request.user.pk)))

    @described(ChatSerializer, TextSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Say something."""
        say(code, self.user, **validated(TextSerializer, request.data))
        return self.get(request, code)
