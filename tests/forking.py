"""Runs `emperor` commands in forks of a process that has imported the libraries already.

Importing them is most of a short command's time. Each fork reads its own settings, runs the real
entry point, and exits as any Python program does.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import threading
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

TIME_LIMIT = 600  # seconds
# None of these reads the settings.
LIBRARIES = [
    "argon2",
    "channels.routing",
    "django.contrib.admin",
    "django.contrib.staticfiles.storage",
    "django.core.management.commands.migrate",
    "django.db.backends.postgresql.base",
    "django.db.backends.sqlite3.base",
    "django.test",
    "django.views.generic",
    "filelock",
    "games.solver",
    "openskill.models",
    "prometheus_client",
    "psycopg_pool",
    "pygments.lexers.css",
    "pygments.lexers.javascript",
    "redis.asyncio",
    "rest_framework.compat",
    "segno",
]

_one_at_a_time = threading.Lock()


def run(arguments, *, env, cwd):
    """Like `subprocess.run(["emperor", *arguments], capture_output=True, text=True, ...)`."""
    with _one_at_a_time, TemporaryDirectory() as folder:
        outputs = [Path(folder, "stdout"), Path(folder, "stderr")]
        print(json.dumps([arguments, env, cwd, outputs], default=str), file=_parent().stdin)
        code = int(_parent().stdout.readline())
        return subprocess.CompletedProcess(arguments, code, *map(Path.read_text, outputs))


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


def _fork_for_each_request():
    for library in LIBRARIES:
        import_module(library)
    gc.freeze()
    for request in sys.stdin:
        if not (child := os.fork()):
            return _become_the_command(*json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    return None


def _become_the_command(arguments, environment, folder, outputs):
    signal.alarm(TIME_LIMIT)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, file in enumerate(outputs, start=1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["emperor", *arguments]
    import_module("emperor_site.cli").main()


if __name__ == "__main__":
    _fork_for_each_request()
