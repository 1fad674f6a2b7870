"""`emperor serve --workers N`."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import psutil
import psycopg
import pytest
from django.core.management import CommandError, call_command
from websockets.exceptions import ConnectionClosed

from emperor_site import supervisor
from emperor_site.common.database import Lock
from tests.server import Server, http, is_free, ports_of, wait_until
from tests.services.load import Load, receive, sees, send_move, socket_to, start_race


def start(server):
    server.start("--workers", "2")
    wait_until(lambda: "Press Ctrl+C" in server.log)
    return server


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def sockets_on_every_worker(server, code, held):
    """The kernel chooses by a hash, so both get one long before the 64th."""
    sockets = []
    while not all(server.port in ports_of(w, psutil.CONN_ESTABLISHED) for w in server.workers()):
        assert len(sockets) < 64
        sockets.append(held.enter_context(socket_to(server, code)))
        receive(sockets[-1], "snapshot")
    return sockets


@pytest.mark.slow
def test_workers_share_a_port_a_race_their_metrics_and_one_backup(worker):
    server = start(worker(EMPEROR_METRICS="on", EMPEROR_BACKUPS="1"))
    code, [person] = start_race(server, 1)
    assert len(server.workers()) == 2
    second = worker().refusal("serve", "--port", server.port, "--workers", 2)
    assert "Address already in use" in second

    with ExitStack() as held:
        player = held.enter_context(socket_to(server, code, person))
        send_move(player, 1)
        receive(player, "ack")
        spectators = sockets_on_every_worker(server, code, held)
        send_move(player, 2)
        receive(player, "ack")
        for spectator in spectators:
            assert sees(spectator, person, 2)
        for _ in range(8):  # whichever worker answers
            metrics = http.get(f"{server.url}/metrics").text.splitlines()
            assert f"emperor_sockets {len(spectators) + 1}.0" in metrics
            assert "emperor_moves_total 2.0" in metrics
        wait_until(lambda: "Backed up to" in server.log)
        workers = server.workers()

        server.process.send_signal(signal.SIGINT)

        for spectator in spectators:
            with pytest.raises(ConnectionClosed) as closed:
                receive(spectator, "nothing")
            assert closed.value.rcvd.code == 4503
    assert (server.process.wait(30), all(map(has_ended, workers))) == (0, True)
    assert (server.log.count("Emperor is running"), server.log.count("Backed up to")) == (1, 1)
    assert sorted(re.findall(r"\[worker (\d)\] \S+ Stopping, once", server.log)) == ["1", "2"]


@pytest.mark.slow
def test_a_dead_worker_is_replaced_and_none_outlives_the_supervisor(worker):
    server = start(worker())
    with Load([server]) as load:
        victim, other = server.workers()
        victim.kill()
        load.goes_on()
        wait_until(lambda: has_ended(victim) and len(server.workers()) == 2)
        assert other in server.workers()
        load.finish()
    load.assert_nothing_was_lost()
    assert re.search(r"Worker \d ended with signal 9", server.log)
    family = psutil.Process(server.process.pid).children(recursive=True)

    server.kill()

    wait_until(lambda: all(map(has_ended, family)) and is_free(server.port))


def test_the_port_is_kept_while_migrating_and_freed_by_a_kill(worker, database_url):
    server = worker().prepare()
    waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with psycopg.connect(database_url, autocommit=True) as database:
        database.execute("SELECT pg_advisory_lock(%s, 0)", [Lock.MIGRATING])
        command = [*server.command, "serve", f"--port={server.port}", "--workers=2"]
        process = subprocess.Popen(command, env=server.environment)
        try:
            wait_until(lambda: database.execute(waiting).fetchone())
            family = psutil.Process(process.pid).children()
            with pytest.raises(OSError, match="Address already in use"):
                socket.create_server(("127.0.0.1", server.port))
        finally:
            process.kill()
            process.wait()

        wait_until(lambda: all(map(has_ended, family)) and is_free(server.port))


def test_a_worker_that_cannot_start_ends_the_command(tmp_path):
    script = (
        "import os, sys; os.getenv('EMPEROR_WORKER_NUMBER') and sys.exit('It is broken.');"
        "from emperor_site.cli import main; main()"
    )
    server = Server(tmp_path, command=[sys.executable, "-c", script]).prepare()

    result = server.run("serve", "--port", 0, "--workers", 1, check=False)

    assert (result.returncode, result.stdout) == (1, "")
    assert "It is broken.\nCommandError: Worker 1 could not start." in result.stderr


def test_a_worker_that_keeps_dying_is_replaced_ever_later(monkeypatch, caplog):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(supervisor, "time", clock)
    monkeypatch.setattr(sys, "orig_argv", ["python", "-S", "-c", "raise SystemExit(3)"])
    worker, starts = supervisor.WorkerProcess(1, [], {}), []

    for clock.now in range(98):
        before = worker.process
        before.wait()
        worker.replace_if_dead()
        if worker.process is not before:
            starts.append(clock.now)
    worker.process.wait()
    clock.now += 31  # this one lasted
    worker.replace_if_dead()
    worker.process.wait()

    assert starts == [1, 4, 9, 18, 35, 66, 97]
    assert caplog.messages[-1] == "Worker 1 ended with status 3. Another starts in 0 s."


@pytest.mark.parametrize("count", [0, -1, 65])
def test_a_number_of_workers_that_makes_no_sense_is_refused(count):
    with pytest.raises(CommandError, match=f"--workers is {count}. It must be from 1 to 64"):
        call_command("serve", "--workers", count)


def test_workers_are_refused_where_the_system_would_not_spread_connections(monkeypatch):
    monkeypatch.setattr(supervisor, "sys", SimpleNamespace(platform="darwin"))
    with pytest.raises(CommandError, match="--workers needs Linux"):
        call_command("serve", "--workers", 2)


@pytest.mark.parametrize(
    ("count", "environment", "reason"),
    [
        (2, {"DATABASE_URL": "", "REDIS_URL": ""}, "Set DATABASE_URL and REDIS_URL,"),
        (2, {"REDIS_URL": ""}, "Set REDIS_URL,"),
        (14, {}, "max_connections must be at least 106, and it is 100"),
    ],
)
def test_workers_that_lack_a_service_are_refused_in_one_line(worker, count, environment, reason):
    assert reason in worker(**environment).refusal("serve", "--port", 0, "--workers", count)
