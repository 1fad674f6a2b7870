"""A backup of the first release opens whole, by `emperor restore` and on a real server."""

import gzip
from pathlib import Path

import pytest

from games.engine import Record
from tests.people import PASSWORD
from tests.server import Server, http
from tests.services.load import WON, api, headers_of


@pytest.mark.slow
def test_a_backup_of_the_first_release_restores(tmp_path):
    backup = Path(__file__).parent / "first-release.backup.gz"
    (tmp_path / "backup").write_bytes(gzip.decompress(backup.read_bytes()))
    server = Server(tmp_path / "data")

    server.run("restore", tmp_path / "backup")

    with server:
        ada = api(server, "tokens/", {}, username="ada", password=PASSWORD).json()
        [race] = api(server, "races/").json()["results"]
        record = Record.parse(api(server, f"races/{race['code']}/record/").content)
        chat = f"{server.url}/api/v1/races/{race['code']}/chat/"
        [message] = http.get(chat, headers=headers_of(ada)).json()["chat"]
    assert [play.best for play in record.verify()] == [16, 0]
    assert [move for _, move in record.games[0].moves] == WON["moves"][:60]
    assert message["text"] == "Good luck"
    assert race["owner"] == "ada"
    assert [(row["stock"], row["hidden"]) for row in race["standings"]] == [
        (len(play.position.stock), len(play.position.face_down) - len(play.position.stock))
        for play in record.verify()
    ]
