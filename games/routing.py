"""The sockets' routes."""

from typing import Any

from django.urls import path, re_path

from games.features.events.feeds import SOURCE as EVENTS
from games.features.invitations.feeds import SOURCE as INBOXES
from games.live.consumer import RaceConsumer
from games.live.feed_consumer import FeedConsumer

SOURCES = [EVENTS, INBOXES]
sockets: list[Any] = [
    path("ws/v1/races/<str:code>/", RaceConsumer.as_asgi()),  # type: ignore[arg-type]
    *(path(f"ws/v1/{one.route}", FeedConsumer.as_asgi(source=one)) for one in SOURCES),  # type: ignore[arg-type]
    re_path("", RaceConsumer.as_asgi(), {"code": ""}),  # type: ignore[arg-type]  # closes as not found
]
