"""A PostgreSQL and a Redis of the tests' own, from the machine's programs, on loopback."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest
import redis

from tests.server import Server, free_port, wait_until
from tests.shared import made_once

MIGRATED = "migrated"


def find_program(name, package):
    debians = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    path = shutil.which(name, path=os.pathsep.join([*debians, os.environ["PATH"], "/usr/sbin"]))
    return path or pytest.skip(f"This test needs `{name}`. On Debian: `apt install {package}`.")


class Service:
    """`with Service() as service:` runs it. In between, it can be stopped and started again."""

    stop_signal = signal.SIGTERM
    user = None

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="emperor-service-"))
        self.process = None
        try:
            self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        """What must be done once, before the first start."""

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log
            )
        wait_until(self._is_up)
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return self.ping()
        except (psycopg.OperationalError, redis.RedisError):
            return False


class PostgreSQL(Service):
    stop_signal = signal.SIGINT  # does not wait for its clients
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def prepare(self):
        shutil.copytree(made_once("postgresql", _make_cluster) / "data", self.folder / "data")
        self._hand_over_the_folder()

    def _hand_over_the_folder(self):
        if self.user:
            for path in [self.folder, *self.folder.rglob("*")]:
                shutil.chown(path, self.user)

    def command(self):
        postgres = find_program("postgres", "postgresql")
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [postgres, "-D", "data", *address, "-c", "fsync=off"]

    def url(self, name="postgres"):
        return f"postgres://emperor@127.0.0.1:{self.port}/{name}"

    def ping(self):
        with psycopg.connect(self.url()):
            return True

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers on them."""
        parent = psutil.Process(self.process.pid)
        with ExitStack() as thaw:
            parent.suspend()
            thaw.callback(parent.resume)
            wait_until(lambda: parent.status() == psutil.STATUS_STOPPED)  # so its children stay
            for child in parent.children():
                child.suspend()
                thaw.callback(child.resume)
            yield

    def new_database(self, *, migrated=False):
        """The URL of a new database, which is empty, or has the tables of a new site."""
        name = f"emperor_{secrets.token_hex(4)}"
        template = MIGRATED if migrated else "template1"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


class _FirstPostgreSQL(PostgreSQL):
    def prepare(self):
        initdb = find_program("initdb", "postgresql")
        self._hand_over_the_folder()
        options = ["-D", "data", "-U", "emperor", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(
            [initdb, *options, "--locale=C.UTF-8"],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )


def _make_cluster(folder):
    """The files that every PostgreSQL of a run starts from."""
    with _FirstPostgreSQL() as first:
        with psycopg.connect(first.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {MIGRATED}")
        Server(folder / "site", DATABASE_URL=first.url(MIGRATED)).run("migrate", "--skip-checks")
        first.stop()
        shutil.copytree(first.folder / "data", folder / "data")


class Redis(Service):
    def command(self):
        server = find_program("redis-server", "redis-server")
        return [server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def ping(self):
        with redis.Redis.from_url(self.url, retry=None) as client:
            return client.ping()

    def listeners(self, pattern):
        with redis.Redis.from_url(self.url) as client:
            return sum(n for _, n in client.pubsub_numsub(*client.pubsub_channels(pattern)))


class PgBouncer(Service):
    user = PostgreSQL.user

    def __init__(self, database_url, mode):
        self._target, self._mode = urlsplit(database_url), mode

    @property
    def url(self):
        return f"postgres://emperor@127.0.0.1:{self.port}/site"

    def command(self):
        server = f"host=127.0.0.1 port={self._target.port} dbname={self._target.path[1:]}"
        (self.folder / "ini").write_text(
            f"[databases]\nsite = {server} user=emperor\n[pgbouncer]\nauth_type = any\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"pool_mode = {self._mode}\n"
        )
        self.folder.chmod(0o755)
        return [find_program("pgbouncer", "pgbouncer"), "ini"]

    def ping(self):
        with psycopg.connect(self.url):
            return True
