"""The bot that docs/api.md offers, against a real server."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.network import Network
from tests.browser.scripts import Script, code_of
from tests.people import PASSWORD
from tests.server import Server, http, wait_until

EXAMPLE = Path(__file__).parents[2] / "docs" / "example.py"
ENVIRONMENT = os.environ | {"EMPEROR_PASSWORD": PASSWORD, "no_proxy": "*"}
SEED, CARDS, MOVES = "friday night", 44, 144  # what the bot makes of that deal
pytestmark = pytest.mark.xdist_group("example")  # one process, which sets up once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        Script(server, "Ada", PASSWORD)
        yield server


@pytest.fixture
def host(server):
    return Script(server, "Host")


def run(*arguments, script=EXAMPLE):
    command = [sys.executable, script, *arguments, "--pause", "0"]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=120)


@contextmanager
def running(server, link, name, *arguments):
    """A bot with a new account."""
    command = [sys.executable, EXAMPLE, link, name, "--sign-up", "--pause", "0", *arguments]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as bot:
        try:
            wait_until(lambda: http.get(f"{server.url}/api/v1/players/{name}/").is_success)
            yield
            assert bot.poll() is None
        finally:
            bot.kill()


def is_program(server, name):
    api = f"{server.url}/api/v1"
    token = http.post(f"{api}/tokens/", json={"username": name, "password": PASSWORD}).json()[
        "token"
    ]
    return http.get(f"{api}/me/", headers={"Authorization": f"Token {token}"}).json()["program"]


def row_of(player, link):
    race = http.get(link.replace("/r/", "/api/v1/races/")).json()
    return next((row for row in race["standings"] if row["player"] == player), {})


def wait_for(player, link, **fields):
    wait_until(lambda: fields.items() <= row_of(player, link).items())


def ready_race(host, **settings):
    return host.do("ready", host.host(seed=SEED, **settings), ready=True)["url"]


def with_choice(folder, body):
    """A copy of the example, as its reader would change it."""
    start = "def choose(game: Json) -> str | None:\n"
    (script := folder / "bot.py").write_text(EXAMPLE.read_text().replace(start, start + body))
    return script


def test_the_bot_plays_a_race_from_its_link_and_leaves_a_persons_account_as_it_is(server, host):
    result = run(link := ready_race(host, countdown=1), "ada", "--sign-up")

    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("ada is a person's account.")
    assert result.stdout.splitlines()[-1] == f"{CARDS} cards home after {MOVES} moves."
    assert (row_of("ada", link)["status"], is_program(server, "ada")) == ("resigned", False)


@pytest.mark.parametrize(
    ("path", "name", "said"),
    [
        ("/r/k7m2q9xw4t/", "ada", "There is no race with that code.\n"),
        ("/", "ada", "ada is a person's account. Give the bot its own name, with --sign-up.\n"),
        ("/", "nobody", "For a new account, add --sign-up.\n"),
    ],
)
def test_the_bot_says_why_it_cannot_play(server, path, name, said):
    result = run(server.url + path, name)

    assert result.returncode == 1
    assert (result.stdout + result.stderr).endswith(said)


def test_the_bot_gives_up_a_game_in_which_it_goes_in_circles(host, tmp_path):
    script = with_choice(tmp_path, '    return "restart" if game["seq"] % 2 else "draw"\n')

    result = run(ready_race(host, restarts=True), "circler", "--sign-up", script=script)

    assert result.stdout.splitlines()[-1] == "0 cards home after 20 moves."


def test_the_bot_stops_with_the_reason_for_an_illegal_move(host, tmp_path):
    script = with_choice(tmp_path, '    return "w-f"\n')

    result = run(ready_race(host), "clumsy", "--sign-up", script=script)

    assert (result.returncode, result.stderr) == (1, "The waste is empty.\n")


@pytest.mark.slow
def test_the_bot_plays_a_quick_race(server):
    server.stock_pool(1, target=20)

    result = run(server.url, "hasty", "--sign-up", "--quick")

    link = result.stdout.split()[1]
    assert http.get(link.replace("/r/", "/api/v1/races/")).json()["quick"]
    assert row_of("hasty", link)["seq"] > 0


@pytest.mark.slow
def test_the_bot_accepts_invitations_side_by_side_and_goes_on_to_a_rematch(server, host):
    with running(server, server.url, "robo"):
        host.do("invite", idle := host.host(), player="robo")
        wait_for("robo", idle, ready=True)
        assert is_program(server, "robo")
        host.do("invite", link := host.host(seed=SEED), player=" Robo")
        wait_for("robo", link, ready=True)
        host.do("start", link)
        host.do("resign", link)
        wait_for("robo", link, status="resigned", best=CARDS)

        rematch = host.do("rematch", link)["url"]

        wait_for("robo", rematch, ready=True)


@pytest.mark.slow
def test_the_bot_neither_loses_nor_doubles_a_move_over_a_cut_line_and_a_restart(tmp_path):
    with Server(tmp_path) as server, Network(server.port) as network:
        link = ready_race(host := Script(server, "Host"))
        by_relay = f"{network.url}/r/{code_of(link)}/"
        with running(server, by_relay, "robo", "--stay", "--pause", "0.03"):
            wait_until(lambda: row_of("robo", link).get("seq", 0) >= 10)
            network.cut()
            wait_until(lambda: row_of("robo", link)["seq"] >= 50)
            server.kill()
            server.start()

            wait_for("robo", link, status="resigned")
            assert (row_of("robo", link)["best"], row_of("robo", link)["seq"]) == (CARDS, MOVES)
            host.do("invite", another := host.host(), player="robo")
            wait_for("robo", another, ready=True)
