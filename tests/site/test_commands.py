import asyncio
import gc
import logging
import socket
from importlib.metadata import version

import pytest
from django.core.management import call_command
from websockets.exceptions import ConnectionClosed

from tests.people import PASSWORD
from tests.server import Server, http, wait_until
from tests.services.load import api, receive, socket_to, start_race

pytestmark = pytest.mark.xdist_group("commands")  # one process, which sets up once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    server.create_superuser("Root", PASSWORD)  # before the first `serve`
    with server:
        yield server


def test_serve_prints_its_address_and_keeps_its_data_over_a_restart(server):
    root = api(server, "tokens/", {}, username="root", password=PASSWORD).json()
    key = (server.data_dir / "secret-key").read_text()

    server.stop()
    logged = len(server.log)
    server.start()

    wait_until(lambda: f"Emperor is running at {server.url}/" in server.log[logged:])
    assert api(server, "races/", root).json()["host"] == "root"
    assert (server.data_dir / "secret-key").read_text() == key
    assert "Traceback" not in server.log


def test_daphne_closes_a_socket_that_sends_over_16_kib(server):
    code, _ = start_race(server, 1)

    with socket_to(server, code) as client:
        receive(client, "snapshot")
        client.send("x" * (16 * 1024 + 1))
        with pytest.raises(ConnectionClosed) as closed:
            receive(client, "error")
    assert closed.value.rcvd.code == 1009


def test_the_version_is_emperors_own(server):
    assert server.run("--version").stdout.strip() == version("emperor")


def test_only_a_server_for_the_network_answers_to_any_name(server):
    def status():
        headers = {"Host": "adas-laptop.local"}
        return http.get(f"{server.url}/api/v1/races/", headers=headers).status_code

    assert status() == 400
    server.stop()
    logged = len(server.log)
    server.start("--host", "0.0.0.0")
    assert status() == 200
    wait_until(lambda: "Press Ctrl+C to stop.\n" in server.log[logged:])


def test_a_port_in_use_is_refused_in_one_line(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Address already in use" in server.refusal("serve", "--port", taken.getsockname()[1])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMPEROR_URL", "cards.example.org"),
        ("EMPEROR_URL", "https://example.org/cards"),
        ("DATABASE_URL", "mysql://ada:hunter2@localhost/cards"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost:x/0"),
        ("EMPEROR_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_wrong_variable_stops_start_up_and_is_named(server, name, value):
    line = server.refusal("serve", "--port", 0, **{name: value})

    assert (name in line, "hunter2" in line) == (True, False)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)  # exits if they do not


def test_a_redis_that_stays_down_is_logged_once_a_minute(caplog):
    for _ in range(3):
        logging.getLogger("channels_redis.pubsub").error("Unexpected exception in receive task")

    assert len(caplog.records) == 1


def test_a_call_cancelled_by_a_hang_up_is_not_logged_but_one_that_failed_is(caplog):
    async def leave_unread():
        for outcome in (asyncio.CancelledError, ValueError):
            asyncio.Future().set_exception(outcome)

    gc.collect()  # what earlier tests left unread
    caplog.clear()
    asyncio.run(leave_unread())

    assert [record.exc_info[0] for record in caplog.records] == [ValueError]
    [console] = [handler for handler in logging.root.handlers if handler.name == "console"]
    assert console.filter(caplog.records[0])
