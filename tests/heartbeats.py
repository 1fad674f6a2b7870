from emperor_site.common import steady
from games.races import heartbeat
from games.races.heartbeat import is_current


class Worker:
    """What a worker's heartbeat does as time passes. A new one has beaten once."""

    def __init__(self, clock, monkeypatch):
        self.clock, self.uptime = clock, 0
        monkeypatch.setattr(heartbeat, "is_current", is_current)
        monkeypatch.setattr(heartbeat, "_uptime_at_last_beat", None)
        monkeypatch.setattr(steady, "uptime", lambda: self.uptime)
        heartbeat.beat()

    def runs(self, seconds):
        for done in range(0, seconds, 5):
            self.is_away(min(5, seconds - done))
            heartbeat.beat()

    def is_away(self, seconds):
        self.clock.advance(seconds=seconds)
        self.uptime += seconds

    def sees_the_clock_jump(self, seconds):
        self.clock.advance(seconds=seconds)
        heartbeat.beat()
