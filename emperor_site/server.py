"""Daphne, as `emperor serve` runs it. Nothing else knows which server it is under."""

from collections.abc import Callable
from typing import Any

import daphne.server  # installs Twisted's asyncio reactor, so it comes before all that uses Twisted
from daphne.endpoints import build_endpoint_description_strings

from games.live.hub import Hub
from games.live.messages import MAX_FRAME_BYTES

from .asgi import application


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, address: str, port: int, on_listening: Callable[[int], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=address, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog=1024"],
            websocket_timeout=-1,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            # Daphne sends no lifespan events, and deadlines must pass with nobody connected.
            ready_callable=lambda: daphne.server.twisted_loop.call_soon(Hub.running),
        )
        self.on_listening = on_listening

    def serve(self) -> bool:
        """Serve until a signal stops us. Returns whether we could listen."""
        self.run()
        return bool(self.listening_addresses)

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self.on_listening(port.getHost().port)
