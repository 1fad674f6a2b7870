from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.utils import timezone

from emperor_site.common import steady


@pytest.fixture
def machine(monkeypatch):
    """Its `system` clock can be set, and `read` gives the steady time after some seconds."""
    machine, clock = SimpleNamespace(system=1_000_000.0, uptime=5.0), steady.SteadyClock()
    fake = SimpleNamespace(time=lambda: machine.system, monotonic=lambda: machine.uptime)
    monkeypatch.setattr(steady, "time", fake)
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromtimestamp(machine.system, UTC))

    def read(after):
        machine.system += after
        machine.uptime += after
        return round(clock.now().timestamp() - 1_000_000, 3)

    machine.read = read
    assert read(0) == 0
    return machine


def test_time_runs_on_when_the_clock_is_set_back_and_then_rejoins_it(machine):
    machine.system -= 60

    assert [machine.read(after) for after in (1, 1, 98)] == [0.99, 1.98, 99]
    assert machine.read(5900) == 6000 - 60


@pytest.mark.parametrize("step", [60, -86_400])
def test_a_step_forward_or_a_huge_one_back_is_followed(machine, step):
    machine.system += step
    assert machine.read(1) == step + 1
