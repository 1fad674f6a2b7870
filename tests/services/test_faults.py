"""Faults under load. Each test ends by replaying every log against what was acknowledged."""

import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from games.engine import Record
from tests.server import Server, http, wait_until
from tests.services.load import WON, Load, api, receive, sees, send_move, socket_to, start_race
from tests.services.programs import PostgreSQL

NO_ROOM_FOR_MOVES = """
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left'; END $$;
    CREATE TRIGGER fail BEFORE INSERT ON games_move EXECUTE FUNCTION fail()
"""
TIME_IS_NEARLY_UP = """
    UPDATE games_race SET ends_at = datetime('now', '+2 seconds'),
                          due_at = datetime('now', '+2 seconds')
"""
HAS_BEEN_AN_OUTAGE = """
    SELECT 1 FROM games_heartbeat, games_race WHERE at < now() - interval '6 s' OR lost_ms > 0
"""


def health(server):
    response = http.get(f"{server.url}/healthz")
    return response.status_code, response.json().get("down", [])


@pytest.mark.slow
def test_workers_that_are_killed_again_and_again_lose_nothing(workers):
    with Load(workers) as load:
        for victim in workers * 2:
            victim.kill()
            victim.start()
            load.goes_on()
        load.finish()

    load.assert_nothing_was_lost()
    assert not load.refusals


def test_after_a_restart_a_deadline_ends_the_race_as_it_stood(tmp_path):
    with Server(tmp_path) as server:
        with Load([server], time_limit=600) as load:
            server.kill()
        with closing(sqlite3.connect(tmp_path / "emperor.sqlite3")) as database, database:
            database.execute(TIME_IS_NEARLY_UP)
        server.start()

        # Its clock ends them, before anyone asks.
        wait_until(lambda: server.log.count("is finished") == 2)
        load.assert_nothing_was_lost()
        race = api(server, f"races/{load.racers[0].code}/").json()
        assert {row["status"] for row in race["standings"]} == {"timed_out"}


def test_play_goes_on_and_spectators_catch_up_while_redis_is_down(workers, redis):
    with Load(workers) as load, socket_to(workers[1], load.racers[0].code) as spectator:
        racer = load.racers[0]  # on the other worker
        with stopped(redis):
            load.goes_on()
            assert sees(spectator, racer.person, racer.goal)
            assert health(workers[0]) == (200, ["redis"])
        wait_until(lambda: redis.listeners(f"*__group__moves.{racer.code}") == 2)
        load.finish()
        assert sees(spectator, racer.person, len(WON["moves"]))

    load.assert_nothing_was_lost()
    assert (load.refusals, health(workers[0])) == ({}, (200, []))


@pytest.mark.slow
def test_sockets_that_idle_for_a_minute_still_play_and_hear(workers):
    with (
        Load(workers) as load,
        socket_to(workers[1], load.racers[0].code, ping_interval=None) as spectator,
    ):
        code, [person] = start_race(workers[0], 1)
        with socket_to(workers[0], code, person, ping_interval=None) as player:
            time.sleep(65)
            send_move(player, 1)
            assert receive(player, "ack", "error")["type"] == "ack"
        load.finish()
        assert sees(spectator, load.racers[0].person, len(WON["moves"]))

    load.assert_nothing_was_lost()


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@pytest.mark.parametrize("outage", [stopped, PostgreSQL.frozen])
def test_moves_are_unavailable_while_postgresql_is_out_and_play_resumes(
    workers, postgresql, outage
):
    with Load(workers) as load:
        with outage(postgresql):
            for racer in load.racers:
                racer.goal += 1
            wait_until(lambda: all(racer.refusals["unavailable"] for racer in load.racers))
            assert health(workers[0]) == (503, ["database"])
            assert api(workers[0], f"races/{load.racers[0].code}/").json()["code"] == "unavailable"
        load.finish()

    wait_until(lambda: health(workers[0]) == (200, []))
    load.assert_nothing_was_lost()


@pytest.mark.parametrize("table", ["games_race", "games_game"])
def test_a_locked_row_holds_up_only_its_own_race(worker, database_url, table):
    server = worker().start()
    code, [person] = start_race(server, 1)
    with Load([server]) as load, socket_to(server, code, person) as socket:
        with psycopg.connect(database_url) as other:
            other.execute(f"SELECT 1 FROM {table} ORDER BY id LIMIT 1 FOR UPDATE")
            send_move(socket, 1)
            load.goes_on()
            assert receive(socket, "ack", "error")["code"] == "unavailable"
            assert health(server) == (200, [])
        send_move(socket, 1)
        assert receive(socket, "ack", "error")["type"] == "ack"
        load.finish()

    load.assert_nothing_was_lost()
    assert not load.refusals


def test_moves_are_unavailable_while_the_disk_is_full_and_play_resumes(tmp_path):
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")
    with Server(tmp_path) as server:
        with Load([server]) as load:
            room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, room[1]))
            for racer in load.racers:
                racer.goal += 1
            wait_until(lambda: all(racer.refusals["unavailable"] for racer in load.racers))
            assert api(server, f"races/{load.racers[0].code}/").json()["status"] == "running"
            wait_until(lambda: health(server) == (503, ["database"]))
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
            load.finish()

        wait_until(lambda: health(server) == (200, []))
        load.assert_nothing_was_lost()


def test_a_worker_that_can_store_all_but_moves_is_unhealthy_and_gives_the_time_back(
    worker, database_url
):
    server = worker().start()
    with Load([server]) as load, psycopg.connect(database_url, autocommit=True) as database:
        database.execute(NO_ROOM_FOR_MOVES)
        for racer in load.racers:
            racer.goal += 1
        wait_until(lambda: health(server) == (503, ["database"]))
        wait_until(lambda: database.execute(HAS_BEEN_AN_OUTAGE).fetchone())
        database.execute("DROP FUNCTION fail CASCADE")
        load.finish()

    wait_until(lambda: health(server) == (200, []))
    load.assert_nothing_was_lost()
    assert api(server, f"races/{load.racers[0].code}/").json()["lost_ms"] > 5000
    assert server.log.count("No space left") == 1


def test_the_last_move_a_resignation_and_the_deadline_give_one_result(workers):
    *line, winning = WON["moves"]
    last = len(WON["moves"])

    def collide(lead):
        code, [person] = start_race(workers[0], 1, time_limit=8)
        deadline = datetime.fromisoformat(api(workers[0], f"races/{code}/").json()["ends_at"])

        def at_the_deadline(action):
            time.sleep(max(0, deadline.timestamp() - lead - time.time()))
            return action()

        with socket_to(workers[0], code, person) as socket, ThreadPoolExecutor() as threads:
            for seq, move in enumerate(line, start=1):
                send_move(socket, seq, move)
            acks = sum(receive(socket, "ack", "error")["type"] == "ack" for _ in line)
            resigning = threads.submit(
                at_the_deadline, lambda: api(workers[1], f"races/{code}/resign/", person)
            )
            at_the_deadline(lambda: (time.sleep(lead / 3), send_move(socket, last, winning)))
            acks += receive(socket, "ack", "error")["type"] == "ack"
        return code, acks, resigning.result().status_code == 200

    with ThreadPoolExecutor(8) as threads:
        outcomes = list(threads.map(collide, [0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4]))

    for code, acks, resigned in outcomes:
        [one, other] = (api(server, f"races/{code}/record/").content for server in workers)
        record = Record.parse(one)
        record.verify()
        status = "won" if acks == last else "resigned" if resigned else "timed_out"
        assert (record.games[0].status, len(record.games[0].moves), one) == (status, acks, other)
        assert not (resigned and acks == last)


def test_a_worker_that_is_told_to_stop_closes_its_sockets_and_exits_cleanly(workers):
    with Load(workers) as load, socket_to(workers[0], load.racers[0].code) as spectator:
        receive(spectator, "snapshot")
        workers[0].stop()
        with pytest.raises(ConnectionClosed) as closed:
            receive(spectator, "nothing")
        assert (closed.value.rcvd.code, workers[0].process.returncode) == (4503, 0)
        load.finish()
        load.servers = workers[1:]

    load.assert_nothing_was_lost()
