"""The script that docs/api.md offers, against a real server."""

import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.people import PASSWORD
from tests.server import Server

EXAMPLE = Path(__file__).parents[2] / "docs" / "example.py"
pytestmark = pytest.mark.xdist_group("example")  # one process, which sets up once


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """As a guest who can host, on a site where Ada has an account."""
    with (
        Server(tmp_path_factory.mktemp("server")) as server,
        httpx.Client(base_url=f"{server.url}/api/v1/", trust_env=False, timeout=30) as api,
    ):
        api.post("accounts/", json={"username": "Ada", "password": PASSWORD}).raise_for_status()
        token = api.post("guests/", json={"name": "Host"}).json()["token"]
        api.headers["Authorization"] = f"Token {token}"
        yield api


def run(link, password):
    return subprocess.run(
        [sys.executable, "-S", EXAMPLE, link, "ada", "--pause", "0"],  # -S: no installed package
        env=os.environ | {"EMPEROR_PASSWORD": password, "no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_the_example_signs_in_joins_a_race_and_plays_to_its_end(api):
    race = api.post("races/", json={"seed": "friday night", "countdown": 1}).json()
    api.post(f"races/{race['code']}/ready/", json={"ready": True})

    result = run(race["url"], PASSWORD)

    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines()[-1] == "44 cards home after 144 moves."
    leader = api.get(f"races/{race['code']}/").json()["standings"][0]
    assert (leader["player"], leader["status"]) == ("ada", "resigned")


def test_the_example_passes_on_a_refusal(api):
    result = run(str(api.base_url.join("/r/k7m2q9xw4t/")), PASSWORD)

    assert (result.returncode, result.stderr) == (1, "There is no race with that code.\n")
