"""The usual mistakes in hosting: each works, or is named with its fix."""

import resource
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from django.core import signing
from django.core.exceptions import ImproperlyConfigured

from emperor_site import checkups, doctor, environment
from emperor_site.environment import secret_key
from tests.people import PASSWORD, Person, ok
from tests.server import MANAGE, Server, free_port, http, wait_until, with_constants


class CarelessProxy(BaseHTTPRequestHandler):
    """It drops `Upgrade`, as nginx does unless it is told otherwise."""

    def do_GET(self):
        headers = {name: self.headers[name] for name in self.headers if name != "Upgrade"}
        headers |= {"Connection": "close", **self.server.added}
        answer = http.get(self.server.site + self.path, headers=headers)
        self.send_response(answer.status_code)
        self.end_headers()
        self.wfile.write(answer.content)


def test_the_doctor_names_each_mistake(tmp_path):
    proxy = ThreadingHTTPServer(("127.0.0.1", 0), CarelessProxy)
    url, nobody = f"http://localhost:{proxy.server_port}", free_port()
    mail = f"smtp://127.0.0.1:{nobody}?from=cards@example.org"
    with proxy, Server(tmp_path, EMPEROR_URL=url, EMPEROR_MAIL_URL=mail) as server:
        proxy.site, proxy.added = server.url, {"X-Forwarded-For": "192.0.2.7"}
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        through_the_proxy = server.run("doctor", check=False)
        proxy.added = {"Host": "backend"}
        renamed = server.run("doctor", check=False).stdout
        elsewhere = server.run("doctor", server.url, check=False).stdout
        another_site = server.run("doctor", check=False, SECRET_KEY="another").stdout
        nowhere = server.run("doctor", f"http://127.0.0.1:{nobody}", check=False).stdout
        proxy.shutdown()

    assert through_the_proxy.returncode == 1
    for fix in ("the Upgrade", "EMPEROR_TRUSTED_PROXIES=127.0.0.1", "Check EMPEROR_MAIL_URL"):
        assert fix in through_the_proxy.stdout
    assert "changes the Host header to backend" in renamed
    assert f"The server's address is {url}." in elsewhere
    assert "answers 404, and not as this site" in another_site
    assert "cannot be reached" in nowhere
    assert "WebSockets are not getting through" in server.log


@pytest.mark.parametrize(
    ("public_url", "url", "host", "fix"),
    [
        ("", "https://tunnel.example", "localhost", "EMPEROR_URL=https://tunnel.example."),
        ("", "http://localhost:8080", "localhost:8000", "changes the Host header"),
        ("https://cards.example", "https://cards.example", "localhost", "set the X-Forwarded-For"),
    ],
)
def test_the_server_tells_the_doctor_how_a_request_came(
    client, settings, public_url, url, host, fix
):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public_url, ["localhost"]
    token = signing.dumps("", salt=doctor.PROBE)
    answer = client.get(doctor.PROBE, {"token": token}, headers={"Origin": url, "Host": host})
    assert fix in next(filter(None, signing.loads(answer.text, salt=doctor.PROBE).values()))


@pytest.mark.parametrize(("free", "is_named"), [(199_000_000, True), (200_000_000, False)])
def test_a_disk_that_is_nearly_full_is_named_at_start_up(monkeypatch, free, is_named):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    assert any("Only 199 MB are free" in line for line in checkups.at_start_up()) == is_named


def test_a_low_limit_on_open_files_is_raised_or_else_named(tmp_path):
    def start_up(soft, hard):
        script = (
            f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, {soft, hard});"
            "from emperor_site.checkups import raise_open_files as work;"
            "print(work()[:36], r.getrlimit(r.RLIMIT_NOFILE)[0])"
        )
        return subprocess.check_output([sys.executable, "-c", script], text=True).strip()

    hard = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 2048)
    assert start_up(256, hard) == str(hard)
    assert start_up(256, 256) == "This process may open only 256 files 256"


@pytest.mark.slow
def test_a_crowd_signs_up_under_a_limit_of_512_mb_on_addresses(tmp_path):
    def sign_up(number):
        account = {"username": f"user{number}", "password": PASSWORD}
        return http.post(f"{server.url}/api/v1/accounts/", json=account).status_code

    command = ["sh", "-c", 'ulimit -v 524288 && exec "$@"', "sh", *MANAGE]
    with Server(tmp_path, command=command).prepare() as server, ThreadPoolExecutor(24) as threads:
        assert list(threads.map(sign_up, range(24))) == [201] * 24


def test_a_tunnels_name_gets_the_line_to_set(db, client):
    answer = client.get("/", headers={"Host": "Funny-Name.example.org"})
    assert answer.status_code == 400
    assert "EMPEROR_URL=https://funny-name.example.org<" in answer.text
    assert "<blink>" not in client.get("/", headers={"Host": "<blink>"}).text


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" https://Bücher.example/ ", "https://xn--bcher-kva.example"),
        ("https://straße.example:8443", "https://xn--strae-oqa.example:8443"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_an_address_is_taken_as_a_browser_would_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("EMPEROR_URL", typed)
    assert environment.public_url() == origin


def test_an_unknown_option_of_the_database_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://u:secret@host/name?sslmode=require&pgbouncer=1")
    with pytest.raises(ImproperlyConfigured, match="does not know: pgbouncer"):
        environment.database(tmp_path)


def test_sqlite_syncs_as_far_as_the_disk(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    config = environment.database(tmp_path)
    with closing(sqlite3.connect(config["NAME"])) as database:
        database.executescript(config["OPTIONS"]["init_command"])
        assert database.execute(
            "SELECT * FROM pragma_fullfsync, pragma_synchronous"
        ).fetchone() == (1, 2)


def test_the_schema_has_the_game_that_comes_with_out_of_step(db):
    schema = ok(Person().get("schema/"))
    refusal = schema["paths"]["/api/v1/races/{code}/moves/"]["post"]["responses"]["409"]
    name = refusal["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    assert {"code", "game"} <= schema["components"]["schemas"][name]["properties"].keys()


def test_a_client_that_never_finishes_its_request_is_hung_up_on(tmp_path):
    command = with_constants({"emperor_site.common.limits.SENDING_SECONDS": 0.5})
    with (
        Server(tmp_path, command=command).prepare() as server,
        socket.create_connection(("127.0.0.1", server.port)) as client,
    ):
        client.sendall(b"GET / HTTP/1.1\r\nX-Endless: ")

        with pytest.raises(ConnectionError):
            wait_until(lambda: client.sendall(b"y"))


def test_a_secret_key_that_an_editor_saved_with_a_bom_is_the_same_key(tmp_path, monkeypatch):
    monkeypatch.delenv("SECRET_KEY", raising=False)
    (tmp_path / "secret-key").write_text("knave\r\n", encoding="utf-8-sig")

    assert secret_key(tmp_path) == "knave"
