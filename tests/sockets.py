"""Sockets and requests to the real ASGI application, on an event loop in another thread."""

import asyncio
import json
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from asgiref.testing import ApplicationCommunicator
from channels.testing import HttpCommunicator
from django.http import HttpResponse

from emperor_site.common import outages
from tests.people import with_changes
from tests.shared import PATIENCE


@contextmanager
def running_site():
    """Like one worker process: an event loop with a hub and a background of its own."""
    from emperor_site.asgi import application

    with start_blocking_portal() as portal:
        lifespan = ApplicationCommunicator(application, {"type": "lifespan"})

        async def announce(event):
            await lifespan.send_input({"type": f"lifespan.{event}"})
            answer = await lifespan.receive_output(PATIENCE)
            assert answer == {"type": f"lifespan.{event}.complete"}

        portal.call(announce, "startup")
        site = Site(application, portal)
        try:
            yield site
        finally:
            for socket in site.sockets:
                socket.close()
            portal.call(announce, "shutdown")
            outages.moves, outages.heartbeats = outages.Writes(), outages.Writes()  # as at an exit


class Site:
    def __init__(self, application, portal):
        self.application, self.portal = application, portal
        self.sockets = []

    def open(self, path, headers):
        self.sockets.append(Socket(self, path, {"Host": "testserver", **headers}))
        return self.sockets[-1]

    def connect(self, person, code, **headers):
        """A socket whose first snapshot has arrived."""
        socket = self.open(f"/ws/v1/races/{code}/", person.headers | headers)
        assert socket.receive()["type"] == "snapshot"
        return socket

    def follow(self, person, route):
        """A feed's socket, whose first snapshot has arrived."""
        socket = self.open(f"/ws/v1/{route}", person.headers)
        assert socket.receive()["type"] == "snapshot"
        return socket

    def post(self, person, path, **body):
        """Unlike `Person.post`, it goes through the limiter, the writer and side processes."""
        return self.begin(person, f"/api/v1/{path}", json.dumps(body)).result(PATIENCE)

    def begin(self, person, path, body=None):
        """The future of a request's response. With a body, it is a POST."""
        headers = {"Host": "testserver", "Content-Type": "application/json", **person.headers}
        headers["Content-Length"] = str(len(body or ""))

        async def ask():
            method, content = ("GET", b"") if body is None else ("POST", body.encode())
            request = HttpCommunicator(self.application, method, path, content, _pairs(headers))
            request.scope["client"] = ("127.0.0.1", 1)
            answer = await request.get_response(PATIENCE)
            await request.wait(PATIENCE)
            named = {name.decode(): value.decode() for name, value in answer["headers"]}
            response = HttpResponse(answer["body"], status=answer["status"], headers=named)
            response.json = lambda: json.loads(response.content)
            return response

        return self.portal.start_task_soon(ask)


def _pairs(headers):
    return [(name.lower().encode(), value.encode()) for name, value in headers.items()]


class Socket:
    """Keeps every frame, and in `view` what a client makes of them, as the protocol describes."""

    def __init__(self, site, path, headers):
        self._call = site.portal.call
        path, _, query = path.partition("?")
        scope = {
            "type": "websocket",
            "path": path,
            "query_string": query.encode(),
            "client": ("127.0.0.1", 1),
            "headers": _pairs(headers),
        }
        self._application = ApplicationCommunicator(site.application, scope)
        self._is_a_feed = "/races/" not in path
        self.frames = []
        self.view = None
        self.is_open = True
        self.event({"type": "websocket.connect"})
        assert self._next_event()["type"] == "websocket.accept"

    def event(self, *events):
        async def put():
            for event in events:
                await self._application.send_input(event)

        self._call(put)

    def send(self, *frames):
        texts = (frame if isinstance(frame, str) else json.dumps(frame) for frame in frames)
        self.event(*({"type": "websocket.receive", "text": text} for text in texts))

    def send_moves(self, moves, first=1):
        self.send(*({"type": "move", "seq": n, "move": m} for n, m in enumerate(moves, first)))

    def receive(self):
        event = self._next_event()
        if event["type"] == "websocket.close":
            return {"type": "closed", "code": event["code"]}
        self.frames.append(json.loads(event["text"]))
        self._apply(json.loads(event["text"]))
        return self.frames[-1]

    def answer(self, skipping=("snapshot", "progress", "chat", "presence")):
        """The next frame that answers one that was sent."""
        while (frame := self.receive())["type"] in skipping:
            pass
        return frame

    def answers(self, count):
        frames = [self.answer() for _ in range(count)]
        return [(frame.get("code", frame["type"]), frame.get("seq")) for frame in frames]

    def until(self, condition):
        while not condition(self.view):
            assert self.receive()["type"] != "closed"
        return self.view

    def until_seq(self, player, seq):
        return self.until(lambda view: view["rows"][player]["seq"] == seq)

    def until_status(self, status):
        return self.until(lambda view: view["race"]["status"] == status)

    def close(self):
        if self.is_open:
            self.is_open = False
            self.event({"type": "websocket.disconnect", "code": 1000})
            self._call(self._application.wait, PATIENCE)

    def _next_event(self):
        async def get():
            return await asyncio.wait_for(self._application.output_queue.get(), PATIENCE)

        return self._call(get)

    def _apply(self, frame):
        if frame["type"] == "chat":
            gone = {*frame["removed"], *(line["id"] for line in frame["chat"])}
            kept = [line for line in self.view["chat"] if line["id"] not in gone]
            self.view["chat"] = kept + frame["chat"]
        elif self._is_a_feed:
            self.view = (self.view or {}) | frame
        elif frame["type"] == "snapshot":
            rows = {row["player"]: row for row in frame["race"].pop("standings")}
            self.view = {
                "rows": rows,
                **{
                    key: frame[key]
                    for key in ("race", "game", "boards", "chat", "earlier_chat", "away")
                },
            }
        elif frame["type"] == "progress":
            self.view["rows"] |= {row["player"]: row for row in frame["standings"]}
            self.view["boards"] |= frame["boards"]
        elif frame["type"] == "changes":
            self.view["race"] |= frame.get("race", {})
            for fields in frame["standings"]:
                self.view["rows"][fields["player"]] |= fields
            for player, changes in frame["boards"].items():
                is_whole = isinstance(changes.get("columns"), list)
                boards = self.view["boards"]
                boards[player] = changes if is_whole else with_changes(boards[player], changes)
        elif frame["type"] == "earlier_chat":
            self.view["earlier_chat"] = frame["earlier_chat"]
        elif frame["type"] == "presence":
            self.view["away"] = frame["away"]
        if frame.get("game"):
            self.view["game"] = frame["game"]
