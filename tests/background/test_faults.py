"""Background work after something has gone wrong."""

import asyncio
import multiprocessing
from multiprocessing.context import SpawnProcess

import pytest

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
