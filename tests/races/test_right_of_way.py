"""Long transactions stand back for moves that have found a lock taken."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import transaction

from games.models import Game
from games.races import right_of_way as module
from games.races.right_of_way import RightOfWay, right_of_way
from tests.server import wait_until


@pytest.fixture
def for_ever(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT", 3600)
    yield
    right_of_way.release()


def test_long_work_waits_until_the_move_is_stored(site, ada, for_ever):
    socket = site.connect(ada, ada.start())

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            Game.objects.update(seq=0)
            socket.send_moves(["draw"])
            wait_until(lambda: not right_of_way._released.is_set())
            long_work = thread.submit(right_of_way.give)
            with pytest.raises(TimeoutError):
                long_work.result(0.05)

        assert socket.answer()["type"] == "ack"
        long_work.result(30)


def test_a_claim_lapses():
    right = RightOfWay()
    right.claim()

    with ThreadPoolExecutor(1) as thread:
        assert wait([thread.submit(right.give)], timeout=30).done


@pytest.mark.django_db
def test_whoever_has_the_lock_does_not_wait(monkeypatch):
    right, waits = RightOfWay(), []
    monkeypatch.setattr(right._released, "wait", waits.append)
    right.claim()

    with transaction.atomic():
        right.give()

    assert not waits
