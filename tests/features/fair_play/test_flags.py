import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Report
from tests.admin.helpers import REPORTS, finished, game_of, table_rows
from tests.server import wait_until
from tests.sockets import running_site
from tests.vectors import vector

from .helpers import assess_all

WON = vector("won")
SCRIPTED = {"seed": WON["seed"], "variant": WON["variant"], "moves": WON["moves"]}


def test_an_inhuman_pace_is_in_the_queue_and_changes_no_result(moderator, clock):
    race = finished("Ada", "bob", **SCRIPTED)
    assess_all()

    [row] = table_rows(moderator.get(REPORTS))

    assert re.search(r"Ada.* Flagged for its pace \d+ decisions in the first \d+\.\d s\. 2", row)
    assert game_of(race).status == "won"


def test_a_worker_assesses_a_game_that_finished_before_it_started(transactional_db, clock):
    with CaptureQueriesContext(connection) as queries:
        finished("Ada", "bob", **SCRIPTED)
    assert not [query for query in queries if 'FROM "games_move"' in query["sql"]]

    with running_site():
        wait_until(Report.objects.exists)
