from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import psycopg
import pytest
from redis import Redis as Client

from emperor_site import environment, supervisor
from emperor_site.common.database import Lock
from tests.deals import FOR_A_GENTLE_RACE
from tests.people import PASSWORD
from tests.server import Server, http, start_together, wait_until, with_constants
from tests.services.load import api, open_socket, receive, send_move, socket_to, start_race
from tests.services.programs import PgBouncer, Redis


def refusal_of(server):
    return server.refusal("serve", "--port", server.port)


def test_two_tabs_of_one_player_on_different_workers_share_one_game(workers):
    code, [person] = start_race(workers[0], 1)

    with socket_to(workers[0], code, person) as one, socket_to(workers[1], code, person) as other:
        for seq, (mover, watcher) in enumerate([(one, other), (other, one)] * 2, start=1):
            send_move(mover, seq)
            game = receive(mover, "ack", "error")["game"]
            while receive(watcher, "snapshot", "progress").get("game") != game:
                pass

    assert (game["seq"], game["board"]["stock"]) == (4, 60)


def test_workers_that_start_together_on_an_empty_database_both_serve_it(worker, postgresql):
    empty = postgresql.new_database()

    one, other = start_together(worker(DATABASE_URL=empty), worker(DATABASE_URL=empty))

    code, _ = start_race(one, 1)
    assert api(other, f"races/{code}/").json()["status"] == "running"


def test_a_second_worker_on_sqlite_without_redis_is_refused(tmp_path):
    with Server(tmp_path):
        assert "set REDIS_URL" in refusal_of(Server(tmp_path))


@pytest.mark.parametrize(
    ("fault", "reason"),
    [({"REDIS_URL": ""}, "set REDIS_URL"), ({"SECRET_KEY": "another"}, "the same SECRET_KEY")],
)
def test_a_second_worker_that_could_not_work_with_the_first_is_refused(worker, fault, reason):
    worker().start()

    assert reason in refusal_of(worker(**fault))


def test_a_worker_takes_its_locks_again_when_postgresql_has_dropped_them(worker, database_url):
    worker().start()
    holders = f"""
        SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE datname = current_database() AND locktype = 'advisory'
        AND classid IN ({Lock.SERVING:d}, {Lock.SECRET_KEY:d})
    """
    with psycopg.connect(database_url, autocommit=True) as database:
        [old] = set(database.execute(holders))
        database.execute("SELECT pg_terminate_backend(%s)", old)
        wait_until(lambda: len([one for one in database.execute(holders) if one != old]) == 2)

    assert "the same SECRET_KEY" in refusal_of(worker(SECRET_KEY="another"))


def test_a_pooler_is_refused_in_transaction_mode_and_works_in_session_mode(worker, database_url):
    with PgBouncer(database_url, "transaction") as pooler:
        assert "Use its session mode" in refusal_of(worker(DATABASE_URL=pooler.url))
    with PgBouncer(database_url, "session") as pooler, worker(DATABASE_URL=pooler.url) as server:
        code, _ = start_race(server, 1)
        assert api(server, f"races/{code}/").json()["status"] == "running"


def test_a_redis_password_may_hold_a_comma(worker):
    with Redis() as redis:
        with Client(port=redis.port) as client:
            client.config_set("requirepass", "a,b")
        with worker(REDIS_URL=f"redis://:a,b@127.0.0.1:{redis.port}/0") as server:
            assert http.get(f"{server.url}/healthz").json() == {"status": "ok"}


def test_a_database_that_cannot_be_reached_is_named_in_one_line(worker, postgresql):
    assert "does not exist" in refusal_of(worker(DATABASE_URL=postgresql.url("nowhere")))


def test_fifty_callers_for_a_quick_race_get_one_seat_each_in_nine_races(worker):
    no_hurry = {
        "games.features.quick.actions.LOBBY_TIME": timedelta(hours=1),
        "games.features.quick.actions.LOBBY_TIME_ALONE": timedelta(hours=1),
        "emperor_site.limiter.PATIENCE_SECONDS": 3600,
    }
    workers = start_together(
        *(worker(command=with_constants(no_hurry)).prepare() for _ in range(2))
    )
    workers[0].stock_pool(9, **FOR_A_GENTLE_RACE)
    people = [api(workers[0], "guests/", {}, name="Racer").json() for _ in range(50)]
    calls = [(worker, person) for person in people for worker in workers]  # each asks both
    at_once = Barrier(len(calls))

    def call(worker, person):
        at_once.wait()
        return api(worker, "quick/", person).raise_for_status().json()["code"]

    with ThreadPoolExecutor(len(calls)) as threads:
        codes = list(threads.map(call, *zip(*calls, strict=True)))

    races = api(workers[1], "races/").json()["results"]
    seats = [(row["player"], race["code"]) for race in races for row in race["standings"]]
    told = {(person["player"], code) for (_, person), code in zip(calls, codes, strict=True)}
    assert sorted(seat for seat in seats if seat[0].startswith("guest")) == sorted(told)
    assert (len(told), len(races)) == (50, 9)


def test_two_workers_start_each_round_once_and_one_goes_on_alone(workers, database_url):
    one, other = workers
    owner = api(one, "accounts/", {}, username="olga", password=PASSWORD).json()
    start = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    settings = {"rounds": 2, "pause": 600, "race_settings": {"countdown": 0, "time_limit": 1}}
    code = api(one, "events/", owner, name="Club", starts_at=start, **settings).json()["code"]
    api(one, f"events/{code}/join/", owner).raise_for_status()

    with (
        open_socket(other, f"events/{code}/") as socket,
        psycopg.connect(database_url, autocommit=True) as database,
    ):
        database.execute("UPDATE games_event SET starts_at = now(), due_at = now()")
        while receive(socket, "snapshot", "changes").get("race_status") != "finished":
            pass
        one.kill()
        database.execute("UPDATE games_event SET due_at = now()")  # the pause is over
        while receive(socket, "changes").get("status") != "finished":
            pass

    assert api(other, f"events/{code}/").json()["standings"][0]["by_round"] == [1, 1]
    assert api(other, "players/olga/").json()["games"] == 2


def test_workers_follow_the_races_that_they_have_sockets_in_across_a_restart_of_redis(worker):
    def following():
        return [redis.listeners(f"*__group__moves.{code}") for code in (left, kept, entered)]

    with Redis() as redis:
        one, other = start_together(worker(REDIS_URL=redis.url), worker(REDIS_URL=redis.url))
        left, kept, entered = (start_race(one, 1)[0] for _ in range(3))
        with socket_to(one, left) as leaving, socket_to(one, kept), socket_to(other, kept):
            wait_until(lambda: following() == [1, 2, 0])
            redis.stop()
            leaving.close()
            with socket_to(other, entered) as entering:
                assert receive(entering, "snapshot")["race"]["code"] == entered
                wait_until(lambda: "is waiting for a service" in one.log)
                redis.start()

                wait_until(lambda: following() == [0, 2, 1])


def test_two_sites_on_one_redis_do_not_hear_each_other(worker, postgresql):
    with Redis() as redis, Client(port=redis.port) as client:
        sites = [
            worker(
                REDIS_URL=f"{redis.url[:-1]}{n}",
                DATABASE_URL=postgresql.new_database(migrated=True),
            )
            for n in (3, 4)
        ]
        start_together(*sites)

        wait_until(lambda: redis.listeners("*__group__worker.*") == 2)

        groups = client.pubsub_channels("*__group__worker.*")
        assert len({group.partition(b"__group__")[0] for group in groups}) == 2


def test_two_workers_and_a_backup_fit_a_pooler_of_twenty_connections(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://emperor@localhost/site")
    pooled = environment.database(tmp_path)["OPTIONS"]["pool"]["max_size"]
    threads, lock, backup = 2, 1, 2

    assert 2 * (pooled + threads + lock) + backup <= 20
    assert pooled + threads == supervisor.CONNECTIONS_OF_A_WORKER
