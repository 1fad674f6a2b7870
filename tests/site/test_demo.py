"""`emperor demo`, as a newcomer runs it."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import httpx
import pytest

from games.engine import Record
from tests.server import Server

LAST_SERVED_LONG_AGO = 'Heartbeat.objects.create(at=(at := "2020-01-01T00:00Z"), resumed_at=at)'
SPADES = "(SELECT id FROM accounts_user WHERE username = 'demo-spades')"
ACCESSES = "games_access JOIN games_seat ON games_seat.id = seat_id"
NAMES = f"SELECT name FROM {ACCESSES}"
KNAVES_BROWSER = f"SELECT browser FROM {ACCESSES} WHERE name = 'Demo Knave'"
REPORTED = """
    SELECT coalesce(seat.name, author.name), report.kind, source FROM games_report report
    LEFT JOIN games_seat seat USING (game_id)
    LEFT JOIN accounts_user author ON author.id = author_id
"""


@pytest.mark.slow
def test_the_demo_fills_a_site_that_has_only_an_admin_and_no_other(tmp_path):
    server = Server(tmp_path).prepare()
    server.create_superuser("root", "ten columns of four")
    server.stock_pool(1)  # the demo finds its other deals itself
    server.run("shell", "-c", LAST_SERVED_LONG_AGO)

    printed = dict(re.findall(r"(Username|Password): (\S+)", server.run("demo").stdout))

    with closing(sqlite3.connect(tmp_path / "emperor.sqlite3")) as database:

        def column(query):
            return [value for (value,) in database.execute(query)]

        assert all(
            name.startswith("Demo ") for name in column("SELECT name FROM accounts_user")[1:]
        )
        assert set(column("SELECT kind FROM games_seat")) == {"member", "bot", "ghost"}
        assert len(set(column("SELECT variant FROM games_race"))) == 3
        assert len(set(column("SELECT date(starts_at) FROM games_race WHERE starts_at"))) == 7
        assert max(column("SELECT finished_at FROM games_race WHERE finished_at")) < str(
            datetime.now(UTC)
        )
        assert column("SELECT date(at) > '2020-01-01' FROM games_heartbeat") == [True]
        assert column(f"SELECT max(races) FROM games_rating WHERE user_id = {SPADES}") == [5]
        assert column("SELECT status FROM games_event") == ["finished"]
        assert column("SELECT is_final FROM games_round ORDER BY id") == [False, True]
        assert column("SELECT races FROM games_ladderrating") == [3]
        assert column("SELECT count(*) FROM games_daily WHERE deal_id") == [2]
        assert set(database.execute(REPORTED)) >= {
            ("Demo Ace", "game", "foresight"),
            ("Demo Joker", "game", "pace"),
            ("Demo Joker", "game", "player"),
            ("Demo Knave", "game", "player"),
            ("Demo Robot", "game", "player"),
            ("Demo Spades", "game", "player"),
            ("Demo Site Admin", "message", "player"),
            ("Demo Site Admin", "name", "player"),
        }
        assert column("SELECT name FROM games_seat WHERE program") == ["Demo Robot"]
        assert column(f"{NAMES} WHERE by_token ORDER BY name") == ["Demo Joker", "Demo Robot"]
        assert column(f"{NAMES} WHERE browser = ({KNAVES_BROWSER}) ORDER BY name") == [
            "Demo Deuce",
            "Demo Knave",
        ]
        codes = column("SELECT code FROM games_race WHERE finished_at AND daily_id IS NULL")

    with server, httpx.Client(base_url=f"{server.url}/api/v1/", trust_env=False, timeout=60) as api:
        credentials = {"username": printed["Username"], "password": printed["Password"]}
        assert api.post("tokens/", json=credentials).json()["player"] == "demo-spades"
        assert len(api.get("races/", params={"status": "lobby"}).json()["results"]) == 1
        assert len(codes) == 22
        for code in codes:
            plays = Record.parse(api.get(f"races/{code}/record/").content).verify()
            assert all(play.seq for play in plays)

    again = server.run("demo", check=False)
    assert (again.returncode, again.stdout, again.stderr.count("\n")) == (1, "", 1)
    assert "already has races or players" in again.stderr
