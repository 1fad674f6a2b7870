"""A freeze, a kill and a jump of the clock each leave a rated sprint to its players."""

import json
import signal
import sys
import time
from datetime import datetime, timedelta

import pytest

from tests.people import PASSWORD
from tests.server import Server, start_together, wait_until
from tests.services.load import api, receive, socket_to, start_race
from tests.vectors import moves_to

*LINE, WINNING_MOVE = moves_to(20)
HOUR = 3600
HAS_BEATEN = "Heartbeat.objects.get()"  # a new site's first beat may have found the lock taken

# A server whose clocks are ahead by the seconds in a file, so that no test waits an hour.
WITH_CLOCKS = """
import json, pathlib
from datetime import timedelta
from emperor_site.cli import main
from emperor_site.common import database, steady
ahead = lambda clock: json.loads(pathlib.Path({file!r}).read_text())[clock]
uptime, database_time = steady.uptime, database.database_time
steady.uptime = lambda: uptime() + ahead("uptime")
database.database_time = lambda: database_time() + timedelta(seconds=ahead("database"))
main()
"""


class Clocks:
    def __init__(self, folder):
        self._file = folder / "clocks.json"
        self.command = [sys.executable, "-c", WITH_CLOCKS.format(file=str(self._file))]
        self.set(database=0, uptime=0)

    def set(self, **ahead):
        draft = self._file.with_suffix(".new")
        draft.write_text(json.dumps(ahead))
        draft.replace(self._file)


@pytest.fixture
def clocks(tmp_path):
    return Clocks(tmp_path)


@pytest.fixture(params=["one worker on SQLite", "two on PostgreSQL"])
def servers(request, clocks, tmp_path):
    if "SQLite" in request.param:
        with Server(tmp_path / "data", command=clocks.command).prepare() as server:
            yield [server]
    else:
        worker = request.getfixturevalue("worker")
        yield start_together(*(worker(command=clocks.command).prepare() for _ in range(2)))


def freeze(servers, clocks):
    for server in servers:
        server.process.send_signal(signal.SIGSTOP)
    time.sleep(4)  # so that their time-outs expire too
    clocks.set(database=HOUR, uptime=HOUR)
    for server in servers:
        server.process.send_signal(signal.SIGCONT)


def kill(servers, clocks):
    for server in servers:
        server.kill()
    clocks.set(database=HOUR, uptime=HOUR)
    start_together(*servers)


def jump_forward(servers, clocks):
    clocks.set(database=HOUR, uptime=0)


def jump_back(servers, clocks):
    clocks.set(database=-HOUR, uptime=0)


def play(server, code, person, moves, first):
    """The status of their game. Like a page, it sends again what the server could not take."""

    def attempt():
        with socket_to(server, code, person) as socket:
            if receive(socket, "snapshot", "error")["type"] == "error":
                return None
            socket.send(json.dumps({"type": "moves", "seq": first, "moves": moves}))
            answers = [receive(socket, "ack", "error") for _ in moves]
        assert answers[0].get("code", "unavailable") == "unavailable", answers[0]
        return answers[-1]["type"] == "ack" and answers[-1]["game"]["status"]

    return wait_until(attempt)


@pytest.mark.parametrize(
    ("trouble", "hours_moved", "hours_lost", "logged"),
    [
        (freeze, 1, 1, "No worker could store moves for 3"),
        (kill, 1, 1, "No worker could store moves for 3"),
        (jump_forward, 1, 0, "have moved by +3"),
        (jump_back, -1, 0, "have moved by -3"),
    ],
)
def test_a_rated_sprint_is_decided_by_its_players(
    servers, clocks, trouble, hours_moved, hours_lost, logged
):
    one, other = servers[0], servers[-1]
    one.stock_pool(1, target=20)
    wait_until(lambda: not one.run("shell", "-c", HAS_BEATEN, check=False).returncode)
    ada, bob = (
        api(one, "accounts/", {}, username=name, password=PASSWORD).json()
        for name in ("ada", "bob")
    )
    sprint = {"rated": True, "winnable": True, "target": 20, "time_limit": 300, "countdown": 0}
    code = api(one, "races/", ada, idle_limit=120, **sprint).raise_for_status().json()["code"]
    api(other, f"races/{code}/join/", bob).raise_for_status()
    before = api(one, f"races/{code}/start/", ada).raise_for_status().json()
    play(one, code, ada, LINE, 1)
    play(other, code, bob, LINE[:1], 1)

    trouble(servers, clocks)
    wait_until(lambda: any(logged in server.log for server in servers))

    assert play(other, code, bob, [*LINE[1:], WINNING_MOVE], 2) == "won"
    race = wait_until(lambda: (got := api(one, f"races/{code}/resign/", ada)).is_success and got)
    race = race.json()
    moved = datetime.fromisoformat(race["starts_at"]) - datetime.fromisoformat(before["starts_at"])
    assert round(moved / timedelta(hours=1)) == hours_moved
    assert round(race["lost_ms"] / 1000 / HOUR) == hours_lost
    results = [(row["player"], row["status"], bool(row["rating"])) for row in race["standings"]]
    assert results == [("bob", "won", True), ("ada", "resigned", True)]
    assert "".join(server.log for server in servers).count(logged) == 1


def test_a_restore_gives_no_time_back_as_the_deal_may_be_known_by_now(clocks, tmp_path):
    with Server(tmp_path / "old") as old:
        code, _ = start_race(old, 2, time_limit=300)
        old.run("backup", tmp_path / "site.backup")
    clocks.set(database=HOUR, uptime=HOUR)
    new = Server(tmp_path / "new", command=clocks.command).prepare()
    new.run("restore", tmp_path / "site.backup")

    with new:
        race = api(new, f"races/{code}/").json()

    assert (race["status"], race["lost_ms"]) == ("finished", 0)
