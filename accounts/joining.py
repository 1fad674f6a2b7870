"""Becoming a member, without losing the games that one has played as a guest."""

from django.http import HttpRequest
from rest_framework.request import Request

from games.actions import claim_races

from . import actions
from .models import User


def guest_of(request: HttpRequest | Request) -> User | None:
    user = request.user
    return user if user.is_authenticated and user.is_guest else None


def sign_up(request: HttpRequest | Request, username: str, password: str) -> User:
    guest = guest_of(request)
    member = actions.sign_up(username, password, guest)
    if guest:
        claim_races(guest, member)
    return member
