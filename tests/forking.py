"""Runs `emperor` commands in forks of a process that has imported the libraries already.

Importing them is most of the time that a command takes to start. Each fork reads its own
settings, runs the real entry point, and exits as any Python program does.
"""

import atexit
import json
import os
import signal
import subprocess
import sys
import threading
import time
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import interpreter

# None of these reads the settings, or starts a thread or an event loop.
LIBRARIES = [
    "argon2",
    "channels.routing",
    "daphne.http_protocol",
    "daphne.ws_protocol",
    "django.contrib.admin",
    "django.contrib.humanize.templatetags.humanize",
    "django.contrib.staticfiles.storage",
    "django.core.management.commands.migrate",
    "django.db.backends.postgresql.base",
    "django.db.backends.sqlite3.base",
    "django.test",
    "django.views.generic",
    "filelock",
    "games.solver",
    "ifaddr",
    "openskill.models",
    "platformdirs",
    "prometheus_client",
    "psycopg_pool",
    "redis.asyncio",
    "rest_framework.compat",
    "segno",
]

_one_at_a_time = threading.Lock()


class Fork:
    """A running `emperor` command, with what the tests use of `subprocess.Popen`.

    Its output is added to the files at the paths `stdout` and `stderr`.
    """

    def __init__(self, arguments, *, env, cwd, stdout, stderr):
        self.arguments, self.returncode = arguments, None
        self.pid = _ask("start", arguments, env, cwd, [stdout, stderr])

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask("poll", self.pid)
        return self.returncode

    def wait(self, timeout=600):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(self.arguments, timeout)
            time.sleep(0.02)
        return self.returncode

    def terminate(self):
        if self.poll() is None:
            os.kill(self.pid, signal.SIGTERM)

    def kill(self):
        if self.poll() is None:
            os.kill(self.pid, signal.SIGKILL)


def run(arguments, **where):
    """Like `subprocess.run(["emperor", *arguments], capture_output=True, text=True, ...)`."""
    with TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        fork = Fork(arguments, **where, stdout=stdout, stderr=stderr)
        try:
            code = fork.wait()
        finally:
            fork.kill()
        return subprocess.CompletedProcess(arguments, code, stdout.read_text(), stderr.read_text())


def _ask(*request):
    with _one_at_a_time:
        print(json.dumps(request, default=str), file=_parent().stdin)
        return json.loads(_parent().stdout.readline())


@cache
def _parent():
    parent = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "", "PYTHONDONTWRITEBYTECODE": ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    )
    atexit.register(parent.communicate)
    return parent


def _answer_requests():
    for library in LIBRARIES:
        import_module(library)
    interpreter.collect_garbage_seldom()
    for line in sys.stdin:
        match json.loads(line):
            case ["start", *command]:
                if not (answer := os.fork()):
                    _become_the_command(*command)
            case ["poll", pid]:
                has_ended, status = os.waitpid(pid, os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if has_ended else None
        print(json.dumps(answer), flush=True)


def _become_the_command(arguments, environment, folder, outputs):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, file in enumerate(outputs, start=1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["emperor", *arguments]
    sys.exit(interpreter.with_a_large_stack(import_module("emperor_site.cli").main))


if __name__ == "__main__":
    _answer_requests()
