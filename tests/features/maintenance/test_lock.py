from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from emperor_site.common.database import fetch
from games.features.maintenance.actions import turn_on
from games.features.maintenance.queries import races_under_way
from games.races.lobby import start_race
from tests.server import wait_until

__test__ = connection.vendor == "postgresql"  # on SQLite, no two transactions overlap
WAITERS = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND NOT granted
"""


def test_a_start_that_is_being_committed_is_waited_for(transactional_db, ada):
    def turn_on_and_count():
        try:
            turn_on()
            return races_under_way().awaited
        finally:
            connection.close()

    code = ada.host()

    with ThreadPoolExecutor() as threads, transaction.atomic():
        start_race(code, ada.user)
        counted = threads.submit(turn_on_and_count)
        wait_until(lambda: counted.done() or fetch(WAITERS))

    assert counted.result() == 1
