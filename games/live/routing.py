"""How the ASGI application reaches the sockets and starts the hub."""

from typing import Any

from django.urls import path, re_path

from .consumer import RaceConsumer
from .hub import Hub

urlpatterns: list[Any] = [
    path("ws/v1/races/<str:code>/", RaceConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", RaceConsumer.as_asgi(), {"code": ""}),  # type: ignore[arg-type]  # is not found
]


def with_hub(application: Any) -> Any:
    """Starts the hub with the first event of any kind, under servers that give no earlier sign."""

    async def start_hub_first(scope: Any, receive: Any, send: Any) -> None:
        Hub.running()
        await application(scope, receive, send)

    return start_hub_first


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await Hub.running().stop()
    await send({"type": "lifespan.shutdown.complete"})
