"""The sockets' routes."""

from typing import Any

from django.urls import path, re_path

from games.features.events.feeds import EventFeed
from games.features.invitations.feeds import InboxFeed
from games.live.consumers import RaceConsumer, RoomConsumer
from games.live.race_room import RaceRoom

ROOM_CLASSES = [RaceRoom, EventFeed, InboxFeed]
sockets: list[Any] = [
    path("ws/v1/races/<str:code>/", RaceConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/events/<str:code>/", RoomConsumer.as_asgi(room_class=EventFeed)),  # type: ignore[arg-type]
    path("ws/v1/me/inbox/", RoomConsumer.as_asgi(room_class=InboxFeed)),  # type: ignore[arg-type]
    re_path("", RaceConsumer.as_asgi(), {"code": ""}),  # type: ignore[arg-type]  # closes as not found
]
