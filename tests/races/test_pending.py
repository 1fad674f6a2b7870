"""Long transactions wait for moves that have found a lock taken."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import transaction

from games.models import Game
from games.races import pending
from games.races.pending import pending_moves, wait_for_pending_moves
from tests.server import wait_until


@pytest.fixture
def for_ever(monkeypatch):
    monkeypatch.setattr(pending, "LONGEST_WAIT", 3600)
    yield
    pending_moves.note_stored()


def test_long_work_waits_until_the_move_is_stored(site, ada, for_ever):
    socket = site.connect(ada, ada.start())

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            Game.objects.update(seq=0)
            socket.send_moves(["draw"])
            wait_until(lambda: pending_moves._blocked_until > time.monotonic() + 60)
            long_work = thread.submit(wait_for_pending_moves)
            with pytest.raises(TimeoutError):
                long_work.result(0.05)

        assert socket.answer()["type"] == "ack"
        long_work.result(30)


def test_long_work_does_not_wait_for_ever():
    pending_moves.note_blocked()

    with ThreadPoolExecutor(1) as thread:
        assert wait([thread.submit(wait_for_pending_moves)], timeout=30).done


@pytest.mark.django_db
def test_whoever_has_the_lock_does_not_wait(monkeypatch):
    waits = []
    monkeypatch.setattr(pending_moves._stored, "wait", waits.append)
    pending_moves.note_blocked()

    with transaction.atomic():
        wait_for_pending_moves()

    assert not waits
