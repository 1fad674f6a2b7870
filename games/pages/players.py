"""A player's profile, and the leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts import names
from accounts.models import User


def player(request: HttpRequest, player: str) -> HttpResponse:
    user = get_object_or_404(User, username_key=names.username_key(player), is_active=True)
    return render(request, "games/players/profile.html", {"profile": {"name": user.name}})


def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(request, "games/players/leaderboard.html")
