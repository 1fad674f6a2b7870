from types import SimpleNamespace

import pytest

from emperor_site.common import limits, rates


@pytest.fixture
def seconds(settings, monkeypatch, throttled):
    """The limits' clock, which stands still. Every limit is on, with nothing spent."""
    settings.AXES_ENABLED = True
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: clock.now))
    for rate in vars(limits).values():
        if isinstance(rate, rates.Rate):
            throttled(rate)
    return clock
