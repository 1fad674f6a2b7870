"""The daily deal's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def daily(request: HttpRequest) -> HttpResponse:
    return render(request, "games/players/daily.html")
