import asyncio
import logging
import socket
from importlib.metadata import version

import pytest
from django.core.management import call_command
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.people import PASSWORD
from tests.server import Server, http, wait_until

pytestmark = pytest.mark.xdist_group("commands")  # one process, which sets up once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    server.create_superuser("Root", PASSWORD)  # before the first `serve`
    with server:
        yield server


def post(server, path, token=None, **body):
    headers = {"Authorization": f"Token {token}"} if token else {}
    url = f"{server.url}/api/v1/{path}"
    return http.post(url, json=body, headers=headers).raise_for_status().json()


def test_serve_prints_its_address_and_keeps_its_data_over_a_restart(server):
    token = post(server, "tokens/", username="root", password=PASSWORD)["token"]
    key = (server.data_dir / "secret-key").read_text()

    server.stop()
    server.start()

    assert f"Emperor is running at {server.url}/" in server.log
    assert post(server, "races/", token)["host"] == "root"
    assert (server.data_dir / "secret-key").read_text() == key
    assert "Traceback" not in server.log


def test_daphne_closes_a_socket_that_sends_over_16_kib(server):
    code = post(server, "races/", post(server, "guests/", name="Ada")["token"])["code"]

    with connect(f"ws://127.0.0.1:{server.port}/ws/v1/races/{code}/", proxy=None) as client:
        assert '"snapshot"' in client.recv(10)
        client.send("x" * (16 * 1024 + 1))
        with pytest.raises(ConnectionClosed) as closed:
            client.recv(10)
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
        result = server.run("serve", "--port", taken.getsockname()[1], check=False)

    [line] = result.stderr.splitlines()
    assert (result.returncode, "Address already in use" in line) == (1, True)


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
    result = server.run("serve", "--port", 0, check=False, **{name: value})

    [line] = result.stderr.splitlines()
    assert (result.returncode, name in line, "hunter2" in line) == (1, True, False)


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

    asyncio.run(leave_unread())

    assert [record.exc_info[0] for record in caplog.records] == [ValueError]
    [console] = [handler for handler in logging.root.handlers if handler.name == "console"]
    assert console.filter(caplog.records[0])
