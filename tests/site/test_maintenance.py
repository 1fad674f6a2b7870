"""An upgrade as an operator makes it, with real commands and a real server."""

import subprocess

import pytest

from tests.browser.scripts import Script
from tests.server import Server, http, wait_until

REMINDER = "To end it, run `emperor maintenance off`."


def notice_of(server):
    return http.get(f"{server.url}/api/v1/maintenance/").json()["maintenance"]


@pytest.mark.slow
def test_it_waits_for_a_race_lasts_through_a_restart_and_is_not_restored(tmp_path):
    with Server(tmp_path / "site") as server:
        ada = Script(server, "Ada")
        race = ada.start()
        command = [*server.command, "maintenance", "on", "--message", "Soon."]
        with subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE) as waiting:
            try:
                assert any(line.startswith(b"1 race is running.") for line in waiting.stdout)
            finally:
                ada.do("resign", race)
            assert b"The running races have ended." in waiting.stdout.read()
        assert waiting.returncode == 0
        server.run("backup", tmp_path / "site.backup")

    with server:
        assert notice_of(server) == {"message": "Soon."}
        wait_until(lambda: REMINDER in server.log)
        assert REMINDER in server.run("doctor", server.url, check=False).stdout
        server.run("maintenance", "off")
        assert "ok     Races can start." in server.run("doctor", server.url, check=False).stdout
        ada.start()

    restored = Server(tmp_path / "restored").prepare()
    restored.run("restore", tmp_path / "site.backup")
    assert restored.run("maintenance").stdout == "Maintenance is off.\n"
