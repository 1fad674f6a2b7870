"""A real `emperor serve` in a process of its own, on a free loopback port."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path

import httpx
import psutil

from tests.shared import PATIENCE, claim, made_once
from tests.vectors import moves_to, vector

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
_NOT_INHERITED = (
    *("EMPEROR_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DJANGO_"),
    "PYTHONDONTWRITEBYTECODE",  # or every start would compile the source again
)
_FIRST_START = [
    "from emperor_site.common import database; database.migrate()",
    "from emperor_site import static_files; static_files.collect()",
]
_WITH_CONSTANTS = """
import datetime, os, unittest.mock, django
from emperor_site.cli import main
os.environ["DJANGO_SETTINGS_MODULE"] = "emperor_site.settings"
django.setup()
for name, value in {values!r}.items():
    unittest.mock.patch(name, value).start()
main()
"""
# Below those that the system hands out, or any socket could take one before its server has started.
_PORTS = range(11_000, 32_000)

# `httpx.get` would load the certificate authorities for every request, which takes longer than it.
http = httpx.Client(
    trust_env=False,
    timeout=PATIENCE,
    limits=httpx.Limits(max_keepalive_connections=0),
    cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
)


def script_to_stock(grade="easy", target=104, count=1, variant="emperor"):
    """For `emperor shell`. It puts the deal of a vector that was won into the pool."""
    proof = [variant, vector("won", variant)["seed"], moves_to(target, variant), grade, target]
    return (
        f"deal = Deal.proven(*{proof!r}); deal.pooled = True; "
        f"Deal.objects.bulk_create([deal] * {count})"
    )


def free_port():
    """One that is not meant for another test's server either, which may have yet to start."""
    while True:
        if claim(f"port-{(port := secrets.choice(_PORTS))}") and is_free(port):
            return port


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def wait_until(condition, seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        time.sleep(0.05)
    return value


def prepared_data():
    """The data folder that a first start leaves."""

    def fill(folder):
        with ThreadPoolExecutor() as threads:
            list(threads.map(partial(Server(folder).run, "shell", "-c"), _FIRST_START))

    return made_once("data", fill)


def start_together(*servers):
    with ThreadPoolExecutor() as threads:
        return list(threads.map(Server.start, servers))


class Server:
    """`with Server(folder) as server:` serves at `server.url`. Keywords set the environment.

    It starts from prepared data. With a `command`, that program is run instead, and makes its
    own first start.
    """

    def __init__(self, data_dir, *, command=None, **environment):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.command, self._starts_prepared = command or MANAGE, command is None
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = self.data_dir / f"server-{self.port}.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        ours = {"EMPEROR_DATA_DIR": str(data_dir), "EMPEROR_THROTTLE": "off", "EMPEROR_POOL": "0"}
        self.environment = inherited | ours | {"EMPEROR_BACKUPS": "0"} | environment

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def run(self, *arguments, check=True, **environment):
        """Run another `emperor` command on this server's data."""
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment | environment,
            cwd=self.data_dir,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def refusal(self, *arguments, **environment):
        """The one line with which a command fails."""
        result = self.run(*arguments, check=False, **environment)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
        return result.stderr

    def create_superuser(self, username, password):
        arguments = ["--noinput", "--username", username, "--email", "admin@example.org"]
        self.run("createsuperuser", *arguments, DJANGO_SUPERUSER_PASSWORD=password)

    def stock_pool(self, count, **kind):
        """With copies of a winnable deal, since the solver is slow to find one."""
        self.run("shell", "-c", script_to_stock(count=count, **kind))

    def prepare(self):
        """Gives the data folder what it lacks of a first start's work, which is slow."""
        prepared = prepared_data()
        static, database = self.data_dir / "static", self.data_dir / "emperor.sqlite3"
        if not static.exists():
            static.symlink_to(prepared / static.name)
        if not database.exists() and not self.environment.get("DATABASE_URL"):
            shutil.copy(prepared / database.name, database)
        return self

    def start(self, *arguments):
        if self._starts_prepared:
            self.prepare()
        command = [*self.command, "serve", "--port", str(self.port), *arguments]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.data_dir, stdout=log, stderr=log
            )
        try:
            wait_until(self._answers, seconds=2 * PATIENCE)
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def workers(self):
        """Of `serve --workers`: the processes that listen on its port."""
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if self.port in ports_of(child, psutil.CONN_LISTEN)]

    @property
    def log(self):
        return self.log_file.read_text()

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            return http.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False


def ports_of(process, status):
    """The local port of each of its TCP sockets that has this status."""
    try:
        return [one.laddr.port for one in process.net_connections("tcp") if one.status == status]
    except (psutil.NoSuchProcess, psutil.AccessDenied):  # the second, while it is ending
        return []


def cookie_of(start, cookies):
    """A real server adds its site's id to the name."""
    [name] = [name for name in cookies if name.startswith(f"{start}_")]
    return cookies[name]


def with_constants(values):
    """The `command` of a `Server` that has other values for some constants, by dotted name."""
    return [sys.executable, "-c", _WITH_CONSTANTS.format(values=values)]
