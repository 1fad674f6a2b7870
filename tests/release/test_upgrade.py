"""`serve` on the data folder that a release has left."""

import sqlite3
from contextlib import closing

import pytest

from emperor_site.backup import archive
from tests.server import Server, cookie_of, http
from tests.services.load import receive, socket_to

from . import visits
from .conftest import RELEASES, Release


@pytest.fixture
def release():
    """The last with sessions in the old form. test_restored_site.py opens them all."""
    return Release(next(folder for folder in RELEASES if folder.name == "0.2.0"))


@pytest.fixture
def server(release, tmp_path):
    """It has a generated key, and a nightly backup that the release made."""
    server = Server(tmp_path / "data")
    (server.data_dir / "secret-key").write_text(visits.SECRET_KEY)
    for name in ("emperor.sqlite3", "nightly"):
        (server.data_dir / name).write_bytes(release.unpack("backup"))
    execute(server.data_dir / "emperor.sqlite3", "DROP TABLE backup_label")
    # Its sessions are alive whenever the test is run.
    alive = "UPDATE django_session SET expire_date = datetime('now', '+9 days')"
    execute(server.data_dir / "emperor.sqlite3", alive)
    return server


def execute(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql).fetchall()


def migrations_in(file):
    return execute(file, "SELECT app, name FROM django_migrations")


def player_on_a_socket(server, release, cookie):
    options = {"origin": server.url, "additional_headers": {"Cookie": cookie}}
    with socket_to(server, release.keys["races"]["running"], **options) as socket:
        return receive(socket, "snapshot")["you"]


@pytest.mark.slow
def test_an_upgrade_is_backed_up_first_and_sessions_and_the_nightly_backup_go_on(server, release):
    as_released = migrations_in(server.data_dir / "emperor.sqlite3")
    adas = release.keys["sessions"]["ada"]

    with server:
        assert player_on_a_socket(server, release, f"sessionid={adas}") == "ada"
        page = http.get(f"{server.url}/accounts/", headers={"Cookie": f"sessionid={adas}"})
        server.run("backup", "nightly")

    assert (page.status_code, cookie_of("sessionid", page.cookies)) == (200, adas)
    [before] = server.data_dir.glob("backups/before-upgrade-*.backup")
    assert f"Backed up to {before}" in server.log
    assert migrations_in(before) == as_released != migrations_in(server.data_dir / "nightly")
    secrets = [visits.SECRET_KEY, *release.keys["sessions"].values()]
    assert [secret for secret in secrets if secret.encode() in before.read_bytes()] == []
    assert (server.data_dir / "emperor.sqlite3").stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_without_that_backup_nothing_is_migrated(server):
    as_released = migrations_in(server.data_dir / "emperor.sqlite3")
    (server.data_dir / "backups").write_text("in the way")

    line = server.prepare().refusal("serve", "--port", server.port)

    assert "Without a backup, nothing is migrated." in line
    assert migrations_in(server.data_dir / "emperor.sqlite3") == as_released


@pytest.mark.slow
def test_a_backup_that_carries_its_key_keeps_its_sessions_under_a_new_one(
    server, release, tmp_path
):
    backup = server.data_dir / "emperor.sqlite3"
    archive.stamp(backup, archive.Label("then", secret_key=visits.SECRET_KEY))
    new = Server(tmp_path / "new").prepare()

    new.run("restore", backup)

    with new:
        cookie = f"sessionid={release.keys['sessions']['ada']}"
        assert player_on_a_socket(new, release, cookie) == "ada"
    assert (new.data_dir / "secret-key").read_text() != visits.SECRET_KEY
