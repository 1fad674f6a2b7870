"""Other people's races must add nothing to the cost of a page."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.features.moderation.actions import void_game
from games.models import Game
from tests.results import finish, finish_daily
from tests.text import browser_of

# Only SQLite, which has no statistics, plans for a few rows as it would for millions.
__test__ = connection.vendor == "sqlite"

WALKS = ("race_by_status", "race_ghosts_id", "SCAN games_race", "SCAN games_seat")


def walking(queries):
    with connection.cursor() as cursor:
        plans = [
            str(cursor.execute(f"EXPLAIN QUERY PLAN {q['sql']}").fetchall()) for q in list(queries)
        ]
    return [plan for plan in plans if any(walk in plan for walk in WALKS)]


@pytest.mark.usefixtures("known_deal")
@pytest.mark.parametrize(
    "path", ["/players/ada/", "/api/v1/players/ada/", "/daily/", "/daily/calendar/"]
)
def test_no_query_walks_all_the_races(ada, bob, clock, path):
    finish((ada, 0), (bob, 0))
    finish_daily(bob, clock)
    reader = browser_of(bob)
    with CaptureQueriesContext(connection) as queries:
        assert reader.get(path).status_code == 200

    assert walking(queries) == []


@pytest.mark.usefixtures("known_deal")
def test_finishing_a_race_walks_no_others(ada, bob):
    with CaptureQueriesContext(connection) as queries:
        finish((ada, 60), (bob, 0), rated=True)

    assert walking(query for query in queries if query["sql"].startswith("SELECT")) == []


@pytest.mark.usefixtures("known_deal")
def test_a_void_walks_no_other_peoples_races(ada, bob, django_capture_on_commit_callbacks):
    game = Game.objects.get(race__code=finish((ada, 60), (bob, 0), rated=True), best__gt=0)
    with (
        CaptureQueriesContext(connection) as queries,
        django_capture_on_commit_callbacks(execute=True),
    ):
        void_game(game)

    assert walking(query for query in queries if "JOIN" in query["sql"]) == []
