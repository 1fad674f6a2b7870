"""A race's chat. The socket brings what is said."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import answers
from emperor_site.common.fields import validated
from games import actions, visibility

from .base import RaceView, answers_with_race
from .requests import MutedSerializer, TextSerializer
from .responses import ChatSerializer


class Chat(RaceView):
    @extend_schema(responses=answers(ChatSerializer))
    def get(self, request: Request, code: str) -> Response:
        """What has been said lately, as far as you may read it."""
        state = actions.current_race(code)
        with_asides = visibility.hears_asides(state, request.user.pk)
        chat = visibility.chat(state, with_asides)
        return Response({"chat": chat, "earlier_chat": visibility.earlier_chat(state)})

    @extend_schema(request=TextSerializer, responses=answers(ChatSerializer))
    def post(self, request: Request, code: str) -> Response:
        """Say something."""
        actions.say(code, self.user, **validated(TextSerializer, request.data))
        return self.get(request, code)


class Mute(RaceView):
    @answers_with_race(MutedSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Silence someone and hide what they have said, or take that back. For the host."""
        body = validated(MutedSerializer, request.data)
        return self.answer(actions.set_muted(code, self.user, **body))
