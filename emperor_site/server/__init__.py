"""Daphne, as `emperor serve` runs it. Nothing else knows which server it is under."""

import asyncio
import logging
import os
from collections.abc import Callable
from threading import Timer
from typing import Any

import daphne.server  # installs Twisted's asyncio reactor, so it comes before all that uses Twisted
from daphne.endpoints import build_endpoint_description_strings
from twisted.internet.defer import Deferred
from twisted.internet.tcp import makeBinding

from emperor_site.asgi import application
from games.live.messages import MAX_FRAME_BYTES, UNAVAILABLE

from .bounds import BoundedSocket, bound_requests, pace_accepting

logger = logging.getLogger(__name__)

STOP_WITHIN = 8  # seconds. A container gets ten.
BACKLOG = 1024


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, address: str, port: int, on_listening: Callable[[int], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=address, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=self.prepare,
        )
        self.address, self.port = address, port
        self.on_listening = on_listening
        self.ports: list[Any] = []

    def serve(self) -> bool:
        """Serve until a signal stops us. Returns whether we could listen."""
        self.run()
        return bool(self.ports)

    def prepare(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(
            failByDrop=False,  # say why, in a close code
            allowNullOrigin=True,  # a local file. Each call resets it, unless it is given
        )
        bound_requests(self.http_factory)
        # Daphne sends no lifespan events, and deadlines must pass with nobody connected.
        self.lifespan_events: asyncio.Queue[dict[str, str]] = asyncio.Queue()
        self.lifespan_events.put_nowait({"type": "lifespan.startup"})
        self.lifespan = daphne.server.twisted_loop.create_task(
            application({"type": "lifespan"}, self.lifespan_events.get, asyncio.Queue().put)
        )
        self.lifespan.add_done_callback(lambda task: task.result())  # so that a fault is logged

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        pace_accepting(port)
        self.ports.append(port)
        self.on_listening(port.getHost().port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if not protocol.writable.is_set():
            await protocol.writable.wait()
        if isinstance(protocol, BoundedSocket) and protocol.is_closing:
            return
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> "Deferred[None]":
        """Daphne calls this when it is told to stop. Its own would cancel all that is under way."""
        return Deferred.fromFuture(asyncio.ensure_future(self.stop_gracefully()))

    async def stop_gracefully(self) -> None:
        logger.info("Stopping, once the requests and moves that have arrived are done.")
        last_resort = Timer(STOP_WITHIN + 1, _exit_now)
        last_resort.daemon = True
        last_resort.start()
        for port in self.ports:
            port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(UNAVAILABLE)
            elif isinstance(protocol, BoundedSocket):
                protocol.dropConnection(abort=True)
        tasks = (details.get("application_instance") for details in self.connections.values())
        if running := set(filter(None, tasks)):
            _, late = await asyncio.wait(running, timeout=STOP_WITHIN)
            for task in late:
                task.cancel()
        self.lifespan_events.put_nowait({"type": "lifespan.shutdown"})
        await self.lifespan


class PortSharingServer(Server):
    """One of several on a port. No endpoint's description can ask for SO_REUSEPORT."""

    def run(self) -> None:
        self.endpoints: list[str] = []
        super().run()

    def prepare(self) -> None:
        binding = makeBinding(self.address, self.port, reuseAddress=True, reusePort=True)
        port = daphne.server.reactor.listenTCP(binding, self.http_factory, BACKLOG, self.address)
        super().prepare()
        self.listen_success(port)


def _exit_now() -> None:
    """A stuck thread must not hold up a restart. All that was acknowledged is stored already."""
    logger.warning("Stopping takes too long. Exiting now.")
    os._exit(0)
