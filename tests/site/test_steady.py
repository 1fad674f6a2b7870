from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from emperor_site.common import steady

START = 1_000_000


@pytest.fixture
def machine(monkeypatch):
    """Its `reference` clock can be set. `read` gives the steady time after some heartbeats."""
    machine = SimpleNamespace(reference=START, uptime=5.0)
    monkeypatch.setattr(steady, "uptime", lambda: machine.uptime)
    machine.clock = clock = steady.SteadyClock()

    def wait(seconds):
        machine.reference += seconds
        machine.uptime += seconds

    def read(beats=0):
        for _ in range(beats):
            wait(1)
            clock.follow(lambda: at(machine.reference))
        return round(clock.now().timestamp() - START, 3)

    machine.wait, machine.read = wait, read
    clock.follow(lambda: at(START))
    return machine


def at(seconds):
    return datetime.fromtimestamp(seconds, UTC)


def test_it_takes_the_databases_time_and_not_this_machines(machine, caplog):
    assert (machine.read(), machine.read(beats=3), caplog.messages) == (0, 3, [])


@pytest.mark.parametrize(("step", "times"), [(-1, [0.99, 9.9, 199]), (1, [1.01, 10.1, 201])])
def test_a_small_step_is_made_up_slowly(machine, step, times):
    machine.reference += step

    assert [machine.read(beats) for beats in (1, 9, 190)] == times


@pytest.mark.parametrize("jump", [60, -86_400])
def test_a_jump_is_followed_at_the_next_heartbeat_and_logged(machine, jump, caplog):
    machine.reference += jump

    assert (machine.read(), machine.read(beats=1)) == (0, jump + 1)
    assert caplog.messages == [f"The clock of the database's machine has jumped by {jump:+} s."]


def test_a_freeze_while_the_database_is_asked_is_no_jump(machine, caplog):
    def answer_and_freeze():
        answer = at(machine.reference)
        machine.wait(60)
        return answer

    machine.clock.follow(answer_and_freeze)

    assert (machine.read(), caplog.messages) == (60, [])


@pytest.mark.parametrize("jump", [3600, -3600])
def test_a_time_that_was_read_just_before_a_jump_is_corrected(machine, jump):
    before = machine.clock.now()
    machine.reference += jump
    machine.read(beats=1)

    assert machine.clock.corrected(before, now := machine.clock.now()) == now
