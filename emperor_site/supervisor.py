"""`serve --workers`: one process that starts the workers, replaces any that dies, and stops them.

A worker is the same command again, with its number in the environment. Each listens on the port
with SO_REUSEPORT, so Linux spreads connections evenly over those that are up.
"""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from threading import Thread

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from prometheus_client import multiprocess

from .common.database import own_connection
from .common.metrics import SHARED_FOLDER

logger = logging.getLogger(__name__)

MAX_WORKERS = 64
CONNECTIONS_OF_A_WORKER, OWN_CONNECTIONS = 7, 5  # to PostgreSQL, at most. Ours include a backup's
CHECK_EVERY = 0.1  # seconds, as are the next three
STEADY_AFTER = 30  # a worker that dies younger doubles the pause before the next
LONGEST_PAUSE = 30
KILL_AFTER = 9.2  # a worker gives itself nine to stop, and a container gets ten


def check(count: int) -> None:
    """Raises CommandError if so many workers cannot run here."""
    if not 1 <= count <= MAX_WORKERS:
        raise CommandError(
            f"--workers is {count}. It must be from 1 to {MAX_WORKERS}: about one for each core."
        )
    if sys.platform != "linux":
        raise CommandError(
            "--workers needs Linux, which spreads a port's connections over processes. "
            "Here, run an `emperor serve` on each of several ports, behind a proxy."
        )
    is_set = {"DATABASE_URL": connection.vendor == "postgresql", "REDIS_URL": settings.REDIS_URL}
    if count > 1 and (missing := [name for name in is_set if not is_set[name]]):
        raise CommandError(
            "Several workers share a PostgreSQL and a Redis, so --workers needs DATABASE_URL and "
            f"REDIS_URL. Set {' and '.join(missing)}, or leave --workers out."
        )


def check_connections(count: int) -> None:
    """Pools grow on demand, so too few would show only once the site is busy."""
    if connection.vendor != "postgresql":
        return
    with own_connection() as database:  # no pool may be open when `serve` forks to migrate
        [(most, reserved)] = database.execute(
            "SELECT current_setting('max_connections')::int, "
            "current_setting('superuser_reserved_connections')::int"
        )
    if (needed := count * CONNECTIONS_OF_A_WORKER + OWN_CONNECTIONS + reserved) > most:
        raise CommandError(
            f"For --workers {count}, PostgreSQL's max_connections must be at least {needed}, and "
            f"it is {most}. Raise it, or run fewer workers."
        )


@contextmanager
def port_reserved(address: str, port: int) -> Iterator[int]:
    """For our workers, even while none listens. A second `serve` finds it in use."""
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        # Only for binding, past the last run's connections. Left on, it would let anyone in.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((address, port))
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        yield holder.getsockname()[1]


class WorkerProcess:
    """Its standard input is a socket, on which it says that it listens, and sees us end."""

    def __init__(self, number: int, options: list[str], environment: dict[str, str]) -> None:
        self.number = number
        self._command = [sys.executable, *sys.orig_argv[1:], *options]
        self._environment = environment | {"EMPEROR_WORKER_NUMBER": str(number)}
        self._pause = 0.0
        self._start()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self._restart_at: float | None = None
        self._link, theirs = socket.socketpair()
        with theirs:  # in a session of its own, so that Ctrl+C reaches only us
            self.process = subprocess.Popen(
                self._command, stdin=theirs.fileno(), env=self._environment, start_new_session=True
            )

    def has_listened(self) -> bool:
        with suppress(BlockingIOError):
            return bool(self._link.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
        return False

    def replace_if_dead(self) -> None:
        now = time.monotonic()
        if self._restart_at is None and (status := self.process.poll()) is not None:
            self._link.close()
            if folder := self._environment.get(SHARED_FOLDER):
                multiprocess.mark_process_dead(self.process.pid, folder)  # type: ignore[no-untyped-call]
            was_steady = now - self._started_at > STEADY_AFTER
            self._pause = 0 if was_steady else min(2 * self._pause or 1, LONGEST_PAUSE)
            self._restart_at = now + self._pause
            how = f"signal {-status}" if status < 0 else f"status {status}"
            logger.error(
                "Worker %d ended with %s. Another starts in %d s.", self.number, how, self._pause
            )
        if self._restart_at is not None and now >= self._restart_at:
            try:
                self._start()
            except OSError as fault:  # such as a lack of memory, which may be what killed it
                logger.error("Worker %d could not be started: %s", self.number, fault)


def supervise_workers(
    count: int, address: str, port: int, on_listening: Callable[[], None]
) -> None:
    """Until SIGTERM or Ctrl+C. Raises CommandError if a worker fails before all have listened."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, frame: signals.append(number))
    workers: list[WorkerProcess] = []
    options = [f"--host={address}", f"--port={port}"]
    with _workers_environment() as environment:
        try:
            workers.extend(WorkerProcess(n + 1, options, environment) for n in range(count))
            while not signals and not all(worker.has_listened() for worker in workers):
                if dead := [one.number for one in workers if one.process.poll() is not None]:
                    raise CommandError(f"Worker {dead[0]} could not start. See the lines above.")
                time.sleep(CHECK_EVERY)
            if not signals:
                on_listening()
            while not signals:
                for worker in workers:
                    worker.replace_if_dead()
                time.sleep(CHECK_EVERY)
        finally:
            _stop(workers)


@contextmanager
def _workers_environment() -> Iterator[dict[str, str]]:
    if settings.METRICS:
        with TemporaryDirectory(prefix="emperor-metrics-") as folder:
            yield {**os.environ, SHARED_FOLDER: folder}
    else:
        yield dict(os.environ)


def _stop(workers: list[WorkerProcess]) -> None:
    deadline = time.monotonic() + KILL_AFTER
    for worker in workers:
        worker.process.terminate()
    for worker in workers:
        try:
            worker.process.wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            logger.warning("Worker %d does not stop, and is killed.", worker.number)
            worker.process.kill()
            worker.process.wait()


def report_listening() -> None:
    """In a worker. From now on it stops when the supervisor ends, however that ends."""

    def stop_with_the_supervisor() -> None:
        with suppress(OSError):
            os.write(0, b".")
            os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    Thread(target=stop_with_the_supervisor, name="supervisor", daemon=True).start()
