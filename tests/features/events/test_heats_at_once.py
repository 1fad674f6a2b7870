"""On PostgreSQL, where the heats of a round can end in transactions that overlap."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.features.events import scoring
from games.features.events.locking import lock_event
from games.races.locking import advance
from tests.features.events.small_heats import SmallHeats
from tests.people import store_moves
from tests.vectors import moves_to

__test__ = connection.vendor == "postgresql"


def test_a_round_closes_once_though_neither_heat_sees_the_other_end(
    transactional_db, ada, bob, cy, hal, clock, monkeypatch
):
    club = SmallHeats(ada, ada, bob, cy, hal, race_settings={"countdown": 0, "time_limit": 60})
    club.start()
    for best, person in enumerate((hal, cy, bob, ada), start=1):
        store_moves(club.race_of(person), person.user, moves_to(best), first=1)
    heats, both_have_ended = club.read("races"), Barrier(2, timeout=120)

    def lock_event_together(code):
        both_have_ended.wait()
        return lock_event(code)

    def end(heat):
        try:
            advance(heat)
        finally:
            connection.close()

    monkeypatch.setattr(scoring, "lock_event", lock_event_together)
    clock.advance(seconds=60)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(end, heats))

    assert [row["by_round"] for row in club.read("standings")] == [[4], [3], [2], [1]]
    assert club.read("round", "next_round_at") == (1, "2027-03-10T12:02:00.000Z")
