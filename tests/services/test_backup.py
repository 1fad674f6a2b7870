"""`emperor backup` and `emperor restore`, as an operator runs them, on both databases."""

import gzip
import itertools
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import httpx
import psycopg
import pytest

from emperor_site.backup import archive
from tests.people import PASSWORD
from tests.server import Server, cookie_of, start_together, wait_until
from tests.vectors import vector

pytestmark = pytest.mark.xdist_group("backup")  # one process, which sets up once

WON = vector("won")
DATABASES = ["sqlite", "postgresql"]
# Every value of every model, so that a model added later is compared too.
DUMP = ["dumpdata", "--skip-checks", "--all", "--format", "xml"]
DUMP += ["--exclude", "games.heartbeat", "--exclude", "games.access"]  # which no restore brings
LATER_MIGRATION = """
INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2100-01-01')
"""
# PostgreSQL is read a table at a time. This lets another connection commit before every query.
BACK_UP_AMID_WRITES = """
from django.core.management import call_command
from django.db import connection
from emperor_site.common.database import own_connection

other = own_connection()

def after_a_write(execute, *query):
    other.execute("UPDATE games_game SET ms = ms + 1; UPDATE games_move SET ms = ms + 1")
    return execute(*query)

with connection.execute_wrapper(after_a_write):
    call_command("backup", "site.backup")
"""
# Heats seat two. An evening with a final is over, and in the next only Ada has yet to finish.
HOLD_A_TOURNAMENT = """
from datetime import timedelta
from django.utils import timezone
from games.features.events import actions, organising, settings
from games.races import heats, moves
from tests.people import store_moves

heats.MOST_SEATS = 2
ada, *others = [User.objects.get(username="Ada"), *map(User.objects.create_user, ["cy", "di"])]
code = settings.create_event(
    ada, ["bob"], name="Cup", rounds=1, final=2, teams=["Röd", "Blå"], repeat="weekly",
    starts_at=timezone.now() + timedelta(days=1),
    race_settings={"countdown": 0, "time_limit": 86400},
).code
for user in (ada, *others):
    actions.join_event(code, user, "Röd")
for stopping in ([ada, *others], [ada, *others], others):
    organising.start_next_round(code, ada)
    for user in stopping:
        moves.resign(user.seats.latest("id").race.code, user)
store_moves(ada.seats.latest("id").race.code, ada, ["draw"], first=1)
organising.tell_everyone(code, ada, "Last one!")
print(code)
"""


class Client(httpx.Client):
    def __init__(self, server, token=None, **options):
        headers = {"Authorization": f"Token {token}"} if token else {}
        options |= {"trust_env": False, "verify": False}  # plain HTTP needs no certificates loaded
        super().__init__(base_url=server.url, headers=headers, timeout=60, **options)

    def read(self, path):
        return self.get(f"/api/v1/{path}").raise_for_status().json()

    def do(self, path, **body):
        return self.post(f"/api/v1/{path}", json=body).raise_for_status().json()

    def start(self, moves, **settings):
        code = self.do("races/", seed=WON["seed"], countdown=0, time_limit=86400, **settings)[
            "code"
        ]
        self.do(f"races/{code}/start/")
        for seq, move in enumerate(moves, start=1):
            self.do(f"races/{code}/moves/", seq=seq, move=move)
        return code


@dataclass
class Original:
    """A stopped site with a member's and a guest's races, a tournament, and its backup."""

    server: Server
    file: Path
    token: str
    cookies: httpx.Cookies
    finished: str
    running: str
    guests: str
    record: dict
    tournament: str

    @cached_property
    def dump(self):
        return sorted(self.server.run(*DUMP).stdout.split("<object "))


@pytest.fixture(scope="module")
def new_site(request, tmp_path_factory):
    def new_site(database="sqlite", *, migrated=False, **environment):
        """Migrating is slow. A test that is not about it asks for a site that has its tables."""
        if database == "postgresql":
            postgresql = request.getfixturevalue("postgresql")
            environment["DATABASE_URL"] = postgresql.new_database(migrated=migrated)
        site = Server(tmp_path_factory.mktemp(database), **environment)
        return site.prepare() if migrated else site

    return new_site


@pytest.fixture(scope="module")
def originals(new_site, tmp_path_factory):
    def fill(server):
        with server, Client(server) as guest:
            token = guest.do("accounts/", username="Ada", password=PASSWORD)["token"]
            with Client(server, token) as ada:
                finished = ada.start(WON["moves"][:30])
                ada.do(f"races/{finished}/chat/", text="Grüße, ♠ 'and' \\ %s")
                ada.do(f"races/{finished}/resign/")
                ada.do(f"races/{finished}/rematch/")
                running = ada.start(WON["moves"][:20])
                event = ada.do("events/", name="Клуб", rounds=1, race_settings={"countdown": 0})
                ada.do(f"events/{event['code']}/join/")
                ada.do(f"events/{event['code']}/chat/", text="Soon")
                first_round = ada.do(f"events/{event['code']}/start/")["race"]
                ada.do(f"races/{first_round}/resign/")
                guest.do("accounts/", username="bob", password=PASSWORD)
                ada.do(f"races/{finished}/challenge/", player="bob")
                ada.do("me/blocks/", player="bob", blocked=True)
                record = ada.read(f"races/{finished}/record/")
            csrf = cookie_of("csrftoken", guest.get("/accounts/guest/").cookies)
            guest.post("/accounts/guest/", data={"name": "Zoë", "csrfmiddlewaretoken": csrf})
            guest.headers["X-CSRFToken"] = cookie_of("csrftoken", guest.cookies)
            guests = guest.start(WON["moves"][:5])
        root = str(Path(__file__).parents[2])
        held = server.run("shell", "-v0", "--command", HOLD_A_TOURNAMENT, PYTHONPATH=root)
        tournament = held.stdout.strip()
        file = tmp_path_factory.mktemp("backups") / "site.backup"
        server.run("backup", file)
        return Original(
            server, file, token, guest.cookies, finished, running, guests, record, tournament
        )

    made = {}

    def originals(database):
        return made.get(database) or made.setdefault(
            database, fill(new_site(database, migrated=True))
        )

    return originals


@pytest.fixture
def original(originals):
    return originals("sqlite")


def query(file, sql):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(sql).fetchall()


@contextmanager
def altered(file, copy):
    """A copy of a backup to change, which is then made a whole backup again."""
    shutil.copy(file, copy)
    with closing(sqlite3.connect(copy)) as database, database:
        yield database
    archive.stamp(copy, archive.read_label(file))


@pytest.mark.parametrize(("source", "target"), list(itertools.product(DATABASES, DATABASES)))
def test_a_restored_site_carries_on_where_the_backup_was_made(originals, new_site, source, target):
    is_migrated = (source, target) != ("sqlite", "postgresql")  # tests/release has an empty SQLite
    original, site = originals(source), new_site(target, migrated=is_migrated)

    restored = site.run("restore", original.file)

    assert restored.stderr == ""
    assert sorted(site.run(*DUMP).stdout.split("<object ")) == original.dump
    with site, Client(site, original.token) as ada, Client(site, cookies=original.cookies) as guest:
        assert guest.read(f"races/{original.guests}/game/")["seq"] == 5
        assert ada.read(f"races/{original.finished}/record/") == original.record
        game = ada.do(f"races/{original.running}/moves/", seq=21, move=WON["moves"][20])
        assert (game["seq"], game["status"]) == (21, "playing")
        assert ada.do("tokens/", username="ada", password=PASSWORD)["player"] == "ada"
        assert ada.read(f"races/{ada.start(['draw'])}/game/")["seq"] == 1
        play_out_the_tournament(ada, f"events/{original.tournament}/")
    assert "Traceback" not in site.log


def play_out_the_tournament(ada, path):
    event = ada.read(path)
    hers, finished = event["races"]
    assert (event["organisers"], event["message"]["text"]) == (["bob"], "Last one!")
    assert [row["final_place"] for row in ada.read(f"{path}evenings/1/")["standings"]] == [1] * 3
    assert ada.get(f"/api/v1/races/{finished}/record/").json()["code"] == "sealed"

    ada.do(f"races/{hers}/resign/")

    assert ada.read(f"races/{finished}/record/")["seed"]
    assert [team["name"] for team in ada.read(path)["team_standings"] if team["points"]] == ["Röd"]


@pytest.mark.parametrize("database", DATABASES)
def test_a_backup_made_during_play_is_of_one_instant(new_site, database, tmp_path):
    site, file = new_site(database, migrated=True), tmp_path / "site.backup"
    acknowledged, enough = [], threading.Event()

    def play(token):
        with Client(site, token) as player:
            code = player.start([], seats=1, undo="free")
            for seq, move in enumerate(itertools.cycle(["draw", "undo"]), start=1):
                if enough.is_set():
                    return
                player.do(f"races/{code}/moves/", seq=seq, move=move)
                acknowledged.append(seq)

    with site, Client(site) as visitor, ThreadPoolExecutor() as pool:
        playing = pool.submit(play, visitor.do("guests/", name="Ada")["token"])
        try:
            wait_until(lambda: acknowledged or playing.done())
            before = len(acknowledged)
            site.run("backup", file)
        finally:
            enough.set()
        playing.result()

    [(tally,)] = query(file, "SELECT seq FROM games_game")
    assert before <= tally <= len(acknowledged)
    assert query(file, "SELECT count(*), max(seq) FROM games_move") == [(tally, tally)]
    assert query(file, "PRAGMA foreign_key_check") == []


def test_what_is_written_between_two_tables_is_in_neither(original, new_site):
    site = new_site("postgresql", migrated=True)
    site.run("restore", original.file)

    site.run("shell", "--no-imports", "--command", BACK_UP_AMID_WRITES)

    gaps = "SELECT g.ms - m.ms FROM games_game g JOIN games_move m USING (seq) WHERE game_id = id"
    assert query(site.data_dir / "site.backup", gaps) == [(0,)] * 4


@pytest.mark.parametrize("database", DATABASES)
def test_a_newer_release_backs_up_a_site_without_migrating_it(original, new_site, database):
    old, new = new_site(database, migrated=True), new_site(database, migrated=True)
    file = old.data_dir / "site.backup"
    old.run("restore", original.file)
    old.run("migrate", "--skip-checks", "axes", "zero")  # as if this release brought that table

    old.run("backup", file)
    new.run("restore", file)

    assert "[ ] 0001_initial" in old.run("showmigrations", "--skip-checks", "axes").stdout
    assert query(file, "SELECT name FROM sqlite_master WHERE name = 'axes_accessattempt'") == []
    assert new.run(*DUMP, "games").stdout == original.server.run(*DUMP, "games").stdout
    assert new.run("dumpdata", "--skip-checks", "axes").stdout == "[]"


def test_a_backup_is_one_private_file_that_replaces_an_older_one(original, tmp_path):
    file = tmp_path / "site.backup"
    with altered(original.file, file) as database:
        database.execute("DELETE FROM games_move")
    file.chmod(0o644)

    original.server.run("backup", file)

    assert list(tmp_path.iterdir()) == [file]
    assert file.stat().st_mode & 0o777 == 0o600
    assert query(file, "SELECT count(*) FROM games_move") == [(56,)]


@pytest.mark.parametrize("name", ["secret-key", "emperor.sqlite3"])
def test_a_backup_replaces_nothing_but_a_backup(original, name):
    file = original.server.data_dir / name
    content = file.read_bytes()

    assert "Something other than a backup is there" in original.server.refusal("backup", file)
    assert file.read_bytes() == content


def test_a_backup_names_what_is_wrong_with_its_path(original, tmp_path):
    assert "That is a folder" in original.server.refusal("backup", tmp_path)
    assert "No such file or directory" in original.server.refusal("backup", tmp_path / "a" / "b")


@pytest.mark.parametrize("database", DATABASES)
def test_a_site_that_is_not_there_replaces_no_backup(original, new_site, database, tmp_path):
    file = Path(shutil.copy(original.file, tmp_path))

    assert "There is no site in" in new_site(database).refusal("backup", file)
    assert file.read_bytes() == original.file.read_bytes()


@pytest.mark.parametrize("database", DATABASES)
def test_a_site_that_has_lost_its_data_replaces_no_backup(original, new_site, database, tmp_path):
    file = Path(shutil.copy(original.file, tmp_path))

    line = new_site(database, migrated=True).refusal("backup", file)

    assert "is of another site, or this one has lost its data" in line
    assert file.read_bytes() == original.file.read_bytes()
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("database", DATABASES)
def test_a_backup_holds_no_key_cookie_or_token(originals, database):
    original = originals(database)
    key = (original.server.data_dir / "secret-key").read_text()
    secrets = [key, original.token, cookie_of("sessionid", original.cookies)]

    assert [secret for secret in secrets if secret.encode() in original.file.read_bytes()] == []


@pytest.mark.parametrize("database", DATABASES)
def test_a_site_with_data_is_not_restored_into(original, new_site, database):
    site = new_site(database, migrated=True)
    site.create_superuser("root", PASSWORD)

    assert "This site already has users" in site.refusal("restore", original.file)
    assert '"username": "root"' in site.run("dumpdata", "--skip-checks", "accounts.User").stdout


@pytest.mark.parametrize("database", DATABASES)
def test_an_empty_site_is_restored_into_only_once_it_has_stopped(original, new_site, database):
    with new_site(database, migrated=True) as site:
        # With PostgreSQL, the server may be on another machine.
        elsewhere = {"EMPEROR_DATA_DIR": str(new_site().data_dir)} if database != "sqlite" else {}
        assert "The site is running" in site.refusal("restore", original.file, **elsewhere)

    assert "Restored the site as it was at" in site.run("restore", original.file).stdout


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda content: b"", "It is not a backup"),
        (gzip.compress, "It is not a backup"),
        (lambda content: content.replace(b"EMPR", bytes(4), 1), "It is not a backup"),
        (lambda content: content[:-4096], "cut short, damaged or edited"),
        (lambda content: content.replace(b"draw", b"undo", 1), "cut short, damaged or edited"),
    ],
    ids=["empty", "packed", "another database", "truncated", "one value changed"],
)
def test_only_a_whole_backup_is_restored(original, new_site, tmp_path, spoil, reason):
    site, file = new_site(), tmp_path / "site.backup"
    file.write_bytes(spoil(original.file.read_bytes()))

    assert reason in site.refusal("restore", file)
    assert not (site.data_dir / "emperor.sqlite3").exists()


def test_a_backup_from_a_newer_release_is_refused(original, new_site, tmp_path):
    site, file = new_site(), tmp_path / "site.backup"
    with altered(original.file, file) as database:
        database.execute(LATER_MIGRATION)

    assert "from a newer release (migration games.9999_later)" in site.refusal("restore", file)
    assert not (site.data_dir / "emperor.sqlite3").exists()


def test_a_restore_that_fails_half_way_leaves_the_site_empty(original, new_site, tmp_path):
    site, file = new_site("postgresql", migrated=True), tmp_path / "site.backup"
    with altered(original.file, file) as database:
        database.execute("UPDATE games_move SET text = 'too long for PostgreSQL' WHERE seq = 30")

    assert "value too long" in site.refusal("restore", file)
    with psycopg.connect(site.environment["DATABASE_URL"]) as connection:
        assert connection.execute("SELECT count(*) FROM accounts_user").fetchall() == [(0,)]


def test_a_restore_empties_the_pool_of_deals(new_site):
    old, new = new_site(migrated=True), new_site(migrated=True)
    old.stock_pool(2)
    old.run("backup", "site.backup")

    new.run("restore", old.data_dir / "site.backup")

    deals = "SELECT count(*) FROM games_deal"
    assert [query(site.data_dir / "emperor.sqlite3", deals) for site in (old, new)] == [
        [(2,)],
        [(0,)],
    ]


def test_of_two_workers_one_makes_the_daily_backup(original, worker):
    workers = [worker(EMPEROR_BACKUPS="7") for _ in range(2)]
    workers[0].run("restore", original.file)

    start_together(*workers)

    [made] = wait_until(lambda: [f for w in workers for f in w.data_dir.glob("backups/*.backup")])
    assert query(made, "SELECT count(*) FROM games_move") == [(56,)]
    assert sum((each.data_dir / "backups").exists() for each in workers) == 1


def test_a_daily_backup_that_fails_is_logged_and_reported_by_the_doctor(original, new_site):
    site = new_site(EMPEROR_BACKUPS="7")
    shutil.copy(original.server.data_dir / "emperor.sqlite3", site.data_dir)
    (site.data_dir / "backups").write_text("in the way")

    with site:
        wait_until(lambda: "The daily backup failed. Cannot back up to" in site.log)
        report = site.run("doctor", site.url, check=False)

    assert (report.returncode, "WRONG  A backup failed at" in report.stdout) == (1, True)
    assert "Traceback" not in site.log


def test_a_later_releases_database_is_refused_with_the_way_back(new_site):
    site = new_site(migrated=True)
    with closing(sqlite3.connect(site.data_dir / "emperor.sqlite3")) as database, database:
        database.execute(LATER_MIGRATION)
    way_back = site.data_dir / "backups/before-upgrade-2100.backup"
    way_back.parent.mkdir()
    way_back.touch()

    line = site.refusal("serve", "--port", site.port)

    assert "from a newer release (migration games.9999_later)" in line
    assert f"`emperor restore` {way_back}" in line


def test_a_damaged_database_is_refused_with_the_way_back(new_site):
    site = new_site(migrated=True)
    (site.data_dir / "emperor.sqlite3").write_text("no database " * 100)

    assert "`emperor restore` the newest file" in site.refusal("serve", "--port", site.port)


def test_a_new_database_beside_a_sites_backups_is_refused_with_the_way_back(original, new_site):
    site = new_site(migrated=True)
    (site.data_dir / "backups").mkdir()
    backup = shutil.copy(original.file, site.data_dir / "backups" / "daily-2027-03-01-0.backup")

    assert f"emperor restore {backup}" in site.refusal("serve", "--port", site.port)
