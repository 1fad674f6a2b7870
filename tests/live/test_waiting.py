"""A move that has to wait inside the server loses nothing by it."""

from contextlib import contextmanager
from threading import Event

import pytest

from emperor_site.common import outages
from games.live import writer
from games.models import Move
from games.races import lifecycle
from tests.people import ok, rows
from tests.shared import PATIENCE


@pytest.fixture(params=["socket", "request"])
def held_move(request, site, ada, monkeypatch):
    """In its block, Ada's first move has arrived and is not yet judged. Its answer comes later."""
    play, arrived, released = writer.store_moves, Event(), Event()
    monkeypatch.setattr(outages, "PATIENCE_SECONDS", PATIENCE)  # or a long hold is an outage

    def play_later(batch, **options):
        arrived.set()
        assert released.wait(PATIENCE)
        return play(batch, **options)

    @contextmanager
    def held_move(code):
        monkeypatch.setattr(writer, "store_moves", play_later)
        if request.param == "socket":
            socket = site.connect(ada, code)
            socket.send_moves(["draw"])
            answer = socket.answer
        else:
            sent = site.begin(ada, f"/api/v1/races/{code}/moves/", '{"seq": 1, "move": "draw"}')
            answer = lambda: sent.result(PATIENCE).json()  # noqa: E731
        assert arrived.wait(PATIENCE)
        try:
            yield answer
        finally:
            released.set()

    return held_move


def test_a_move_is_timed_by_its_arrival(held_move, ada, clock):
    code = ada.start()
    clock.advance(seconds=7)

    with held_move(code) as answer:
        clock.advance(seconds=3)

    assert answer()["seq"] == 1
    assert Move.objects.get().ms == 7000


def test_a_race_does_not_end_over_a_move_that_came_in_time(held_move, ada, clock):
    code = ada.start(time_limit=60)
    clock.advance(seconds=59.9)

    with held_move(code) as answer:
        clock.advance(seconds=1)
        assert ada.race(code)["status"] == "running"

    assert "code" not in answer()
    clock.advance(seconds=5)
    [game] = ok(ada.get(f"races/{code}/record/"))["games"]
    assert (game["status"], game["moves"]) == ("timed_out", [[59_900, "draw"]])


def test_a_race_does_not_wait_for_ever(held_move, ada, clock):
    code = ada.start(time_limit=60)

    with held_move(code) as answer:
        clock.advance(seconds=60 + lifecycle.LONGEST_WAIT_FOR_MOVES.seconds)
        assert rows(ada.race(code), "status") == [("ada", "timed_out")]

    assert answer()["code"] == "not_running"
