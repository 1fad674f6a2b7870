"""Requests wait for a slot, and one that cannot have one is told when to come back."""

import asyncio

import pytest

from emperor_site import limiter
from emperor_site.common import limits
from emperor_site.common.queues import release_slot
from tests.people import refusal


class Views:
    """Behind the limiter. Each request runs until it is told to end."""

    def __init__(self):
        self.running, self.refused = [], []
        self._ends, self._tasks = {}, []
        self._limited = limiter.limiting_requests(self._view)

    async def ask(self, name, path, chunks=({},)):
        messages = asyncio.Queue()
        for chunk in chunks:
            messages.put_nowait({"type": "http.request", **chunk})
        scope = {"method": "GET", "path": path, "name": name}
        self._tasks.append(asyncio.create_task(self._limited(scope, messages.get, None)))
        await settle()

    async def end(self, name):
        self._ends[name].set()
        await settle()

    async def _view(self, scope, receive, send):
        name = scope["name"]
        if scope.get("busy"):
            self.refused.append(name)
            return
        if name == "releasing":
            release_slot.get()()
        self.running.append(name)
        await self._ends.setdefault(name, asyncio.Event()).wait()
        self.running.remove(name)


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(limiter, "ALONE_SECONDS", 3600)
    return lambda story: asyncio.run(story(Views()))


def test_a_move_and_a_file_wait_for_no_page(run):
    async def story(views):
        await views.ask("page", "/")
        await views.ask("other page", "/daily/")
        await views.ask("move", "/api/v1/races/abc/moves/")
        await views.ask("file", "/static/site/base.css")
        assert views.running == ["page", "move", "file"]

        await views.end("page")
        assert views.running == ["move", "file", "other page"]

    run(story)


def test_a_crowd_at_one_path_takes_one_place_in_the_queue(run):
    async def story(views):
        for number in range(5):
            await views.ask(number, "/api/v1/races/abc/replay/")
        await views.ask("other", "/")

        await views.end(0)
        assert views.running == ["other"]

    run(story)


def test_whoever_waits_for_something_else_holds_no_slot(run):
    async def story(views):
        await views.ask("slow sender", "/", [{"body": b"a", "more_body": True}])
        await views.ask("releasing", "/")
        await views.ask("page", "/")
        assert views.running == ["releasing", "page"]

    run(story)


def test_slow_requests_take_a_bounded_number_of_threads(run, monkeypatch):
    monkeypatch.setattr(limiter, "ALONE_SECONDS", 0)

    async def story(views):
        for number in range(20):
            await views.ask(number, f"/{number}/")
        assert views.running == list(range(8))

    run(story)


def test_past_the_queue_a_request_is_refused_at_once(run, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_WAITING", 2)

    async def story(views):
        for number in range(5):
            await views.ask(number, f"/{number}/")
        assert (views.running, views.refused) == ([0], [3, 4])

    run(story)


def test_a_request_that_has_waited_too_long_is_refused(run, monkeypatch):
    monkeypatch.setattr(limiter, "PATIENCE_SECONDS", 0)

    async def story(views):
        await views.ask("first", "/")
        await views.ask("second", "/")
        assert (views.running, views.refused) == (["first"], ["second"])

    run(story)


def test_the_refusal_says_when_to_come_back_and_does_nothing(site, ada, monkeypatch):
    code = ada.host()
    monkeypatch.setattr(limits, "REQUESTS_WAITING", 0)

    response = site.post(ada, f"races/{code}/start/")

    assert refusal(response) == (429, "rate_limited")
    assert (response.json()["retry_after"], response["Retry-After"]) == (2, "2")
    assert response.json()["busy"]
    assert ada.race(code)["status"] == "lobby"
