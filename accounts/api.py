"""The API's three ways to get a token, and whose it is."""

from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate
from django.urls import path
from django.utils.module_loading import import_string
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from emperor_site.common.api import Boolean, Text, answers, validated
from emperor_site.common.refusals import BadCredentials

from . import actions, joining
from .authentication import TokenAuthentication
from .models import Kind, User


class CredentialsSerializer(serializers.Serializer[Any]):
    username = Text()
    password = Text(trim_whitespace=False)


class SignUpSerializer(CredentialsSerializer):
    email = Text(required=False, allow_blank=True, help_text="For resetting the password.")
    program = Boolean(
        default=False, help_text="A program plays this account. It cannot be switched back."
    )


class GuestSerializer(serializers.Serializer[Any]):
    name = Text(help_text="1 to 30 printable characters.")
    event = Text(
        required=False,
        allow_null=True,
        help_text="An event's `code` or `short_code`. The guest joins it, and counts against its "
        "places in place of your address's limit.",
    )


class TokenSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    token = serializers.CharField(help_text="Send it as `Authorization: Token …`.")


class GuestTokenSerializer(TokenSerializer):
    event = serializers.CharField(required=False, help_text="Its `code`, if you named one.")


class MeSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(Kind.values)
    program = serializers.BooleanField()
    colour = serializers.CharField()
    emblem = serializers.CharField()


class TokenView(APIView):
    authentication_classes = []
    permission_classes = []

    def token_for(self, user: User, status: int, **more: str) -> Response:
        token = actions.issue_token(user)
        return Response({"player": user.player, "token": token, **more}, status=status)


class Accounts(TokenView):
    authentication_classes = [TokenAuthentication]

    @extend_schema(request=SignUpSerializer, responses=answers(TokenSerializer, 201))
    def post(self, request: Request) -> Response:
        """Create an account. With a guest's token, that guest becomes it, and keeps their games."""
        user = joining.sign_up(request, **validated(SignUpSerializer, request.data))
        return self.token_for(user, 201)


class Guests(TokenView):
    @extend_schema(request=GuestSerializer, responses=answers(GuestTokenSerializer, 201))
    def post(self, request: Request) -> Response:
        """Play without an account."""
        fields = validated(GuestSerializer, request.data)
        if not (typed := fields.get("event")):
            return self.token_for(joining.admit_guest(request, fields["name"]), 201)
        user, code = import_string(settings.ADMIT_GUEST_TO_EVENT)(request, fields["name"], typed)
        return self.token_for(user, 201, event=code)


class Tokens(TokenView):
    @extend_schema(request=CredentialsSerializer, responses=answers(TokenSerializer))
    def post(self, request: Request) -> Response:
        """Sign in. Earlier tokens stay valid."""
        user = authenticate(request, **validated(CredentialsSerializer, request.data))
        if user is None:
            raise BadCredentials
        return self.token_for(user, 200)


class Me(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=answers(MeSerializer))
    def get(self, request: Request) -> Response:
        """Who you are."""
        return Response(MeSerializer(request.user).data)


urlpatterns = [
    path("me/", Me.as_view()),
    path("accounts/", Accounts.as_view()),
    path("guests/", Guests.as_view()),
    path("tokens/", Tokens.as_view(), name="api_sign_in"),
]
