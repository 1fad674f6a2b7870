"""The pages, API routes and sockets of the core and of every feature."""

from typing import Any

from django.urls import path, re_path

from games.features import feature_modules
from games.live.consumer import RaceConsumer
from games.live.feed_consumer import FeedConsumer
from games.live.feeds import sources
from games.races import api, front_page, race_page

_views = [api, front_page, race_page, *feature_modules("views")]
pages = [page for module in _views for page in getattr(module, "pages", [])]
routes = [route for module in _views for route in getattr(module, "routes", [])]
sockets: list[Any] = [
    path("ws/v1/races/<str:code>/", RaceConsumer.as_asgi()),  # type: ignore[arg-type]
    *(path(f"ws/v1/{one.route}", FeedConsumer.as_asgi(source=one)) for one in sources()),  # type: ignore[arg-type]
    re_path("", RaceConsumer.as_asgi(), {"code": ""}),  # type: ignore[arg-type]  # closes as not found
]
