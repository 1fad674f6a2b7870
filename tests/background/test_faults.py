"""Background work after something has gone wrong."""

import asyncio
import multiprocessing
from multiprocessing.context import SpawnProcess

import pytest
from django.db import OperationalError

from emperor_site.common import outages
from emperor_site.common.processes import ProcessPool
from games.background import tasks


@pytest.mark.parametrize(("after", "waits"), [(0, [0, 0.5, 0.5]), (60, [60, 60, 60])])
def test_failed_work_waits_again_as_long_as_it_did_at_first(monkeypatch, after, waits):
    waited, faults = [], [asyncio.CancelledError, ValueError, OSError]

    async def sleep(seconds):
        waited.append(seconds)

    async def work():
        raise faults.pop()

    async def supervise():
        await asyncio.wait([tasks.supervise(work, after=after)])

    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(supervise())

    assert waited == waits


@pytest.mark.parametrize(("is_known", "lines"), [(False, 1), (True, 0)])
def test_an_outage_that_the_watchdog_has_logged_is_not_logged_by_every_task(
    monkeypatch, caplog, is_known, lines
):
    faults = [asyncio.CancelledError, OperationalError, OperationalError]

    async def work():
        raise faults.pop()

    async def supervise():
        await asyncio.wait([tasks.supervise(work)])

    monkeypatch.setattr(tasks, "RETRY_SECONDS", 0)
    monkeypatch.setattr(outages, "database_is_down", lambda: is_known)
    asyncio.run(supervise())

    assert caplog.text.count("is waiting for a service") == lines


def test_a_side_process_that_once_failed_to_start_can_be_stopped(monkeypatch):
    def refuse(process):
        raise BlockingIOError

    def use(pool):
        with monkeypatch.context() as full_machine:
            full_machine.setattr(SpawnProcess, "start", refuse)
            with pytest.raises(BlockingIOError):
                pool.submit(abs, -1)
        assert pool.submit(abs, -1).result() == 1
        pool.stop()

    before = set(multiprocessing.active_children())
    use(ProcessPool(1))

    assert set(multiprocessing.active_children()) <= before
