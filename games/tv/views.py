"""The big screen's page."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from games.races.race_page import unattended_page


@never_cache
@gzip_page
def tv(request: HttpRequest, code: str) -> HttpResponse:
    """With `?transparent`, only its panels have a background."""
    return unattended_page(request, code, "tv", "games/tv/tv.html")


pages = [path("r/<str:code>/tv/", tv, name="tv")]
