"""What was stored with a release opens whole in this one. Each release adds a backup here."""

import gzip
from pathlib import Path

import pytest

from games.engine import Record
from tests.people import PASSWORD
from tests.server import Server
from tests.services.load import WON, api


@pytest.mark.parametrize(
    "backup", sorted(Path(__file__).parent.glob("*.backup.gz")), ids=lambda p: p.name
)
def test_a_backup_of_an_earlier_release_restores(tmp_path, backup):
    (tmp_path / "backup").write_bytes(gzip.decompress(backup.read_bytes()))
    server = Server(tmp_path / "data")

    server.run("restore", tmp_path / "backup")

    with server:
        assert api(server, "tokens/", {}, username="ada", password=PASSWORD).status_code == 200
        [race] = api(server, "races/").json()["results"]
        record = Record.parse(api(server, f"races/{race['code']}/record/").content)
        [remark] = api(server, f"races/{race['code']}/chat/").json()["chat"]
    assert [play.best for play in record.verify()] == [16, 0]
    assert [move for _, move in record.games[0].moves] == WON["moves"][:60]
    assert remark["text"] == "Good luck"
    assert race["owner"] == "ada"
    assert [(row["stock"], row["hidden"]) for row in race["standings"]] == [
        (len(play.position.stock), len(play.position.face_down) - len(play.position.stock))
        for play in record.verify()
    ]
