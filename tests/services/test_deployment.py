"""docker/Caddyfile, over HTTPS, in front of two workers on PostgreSQL and Redis."""

import json
import re
import secrets
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from socket import create_connection

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server import Server, cookie_of, http, wait_until
from tests.services.load import WON, headers_of, sees, send_move
from tests.services.programs import Service, find_program
from tests.shared import PATIENCE

DOCKER = Path(__file__).parents[2] / "docker"
pytestmark = pytest.mark.xdist_group("deployment")  # one process, which sets up once

# These keep Caddy on loopback, with certificates of its own making that only the tests trust.
OPTIONS = """
{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
"""


class Caddy(Service):
    def __init__(self, workers):
        self.workers = workers

    @property
    def url(self):
        return f"https://localhost:{self.port}"

    @property
    def tls(self):
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        return ssl.create_default_context(cafile=root)

    def command(self):
        caddyfile = (DOCKER / "Caddyfile").read_text().replace("\n{\n", OPTIONS)
        assert OPTIONS in caddyfile
        (self.folder / "Caddyfile").write_text(caddyfile)
        return [
            "env",
            f"XDG_DATA_HOME={self.folder}",
            f"XDG_CONFIG_HOME={self.folder}",
            f"EMPEROR_URL={self.url}",
            f"EMPEROR_WORKERS={' '.join(f'127.0.0.1:{w.port}' for w in self.workers)}",
            find_program("caddy", "caddy"),
            "run",
        ]

    def ping(self):
        try:
            return httpx.get(f"{self.url}/metrics", verify=self.tls, trust_env=False)
        except (OSError, httpx.TransportError):
            return False


class Site:
    """The site as the internet sees it."""

    def __init__(self, proxy, client):
        self.proxy, self.client, self.workers = proxy, client, proxy.workers

    def post(self, path, person=None, **body):
        return self.client.post(f"/api/v1/{path}", json=body, headers=headers_of(person))

    def do(self, path, person=None, **body):
        return self.post(path, person, **body).raise_for_status().json()

    def start_race(self, *names):
        host, *others = people = [self.do("guests/", name=name) for name in names]
        code = self.do("races/", host, seed=WON["seed"], countdown=0)["code"]
        for person in others:
            self.do(f"races/{code}/join/", person)
        self.do(f"races/{code}/start/", host)
        return code, *people

    def reaches_every_worker(self):
        self.client.get("/api/v1/races/nothing/")
        return all(metric(w, 'emperor_responses_total{status="404"}') for w in self.workers)

    def is_healthy(self):
        return all(http.get(f"{worker.url}/healthz").is_success for worker in self.workers)

    def socket(self, code, person):
        return connect(
            f"wss://localhost:{self.proxy.port}/ws/v1/races/{code}/",
            additional_headers=headers_of(person),
            ssl=self.proxy.tls,
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
        )


@pytest.fixture(scope="module")
def site(postgresql, redis, tmp_path_factory):
    environment = {
        "DATABASE_URL": postgresql.new_database(migrated=True),
        "REDIS_URL": redis.url,
        "SECRET_KEY": secrets.token_hex(32),
        "EMPEROR_TRUSTED_PROXIES": "127.0.0.1",
        "EMPEROR_METRICS": "on",
    }
    workers = [Server(tmp_path_factory.mktemp("worker"), **environment) for _ in range(2)]
    with Caddy(workers) as proxy, ExitStack() as stack:
        for worker in workers:
            worker.environment["EMPEROR_URL"] = proxy.url
            stack.enter_context(worker)
        options = {"verify": proxy.tls, "trust_env": False, "timeout": PATIENCE}
        site = Site(proxy, stack.enter_context(httpx.Client(base_url=proxy.url, **options)))
        wait_until(site.reaches_every_worker)
        yield site


def hear(socket, is_awaited):
    while not is_awaited(message := json.loads(socket.recv(PATIENCE))):
        assert message["type"] != "error", message
    return message


def play(socket, first, last):
    for seq in range(first, last + 1):
        send_move(socket, seq, WON["moves"][seq - 1])
    return hear(socket, lambda message: message["type"] == "ack" and message["seq"] == last)


def metric(worker, name):
    text = http.get(f"{worker.url}/metrics").text
    return sum(map(float, re.findall(rf"^{re.escape(name)} (\S+)$", text, re.MULTILINE)))


def passes_the_images_health_check(worker):
    dockerfile = (DOCKER / "Dockerfile").read_text()
    [command] = re.findall(r'^ +CMD (\["python".*)', dockerfile, re.MULTILINE)
    _, *arguments = json.loads(command.replace("8000", str(worker.port)))
    return subprocess.run([sys.executable, *arguments], timeout=60).returncode == 0


def test_a_race_on_two_workers_goes_on_when_one_is_stopped(site):
    code, ada, bob = site.start_race("Ada", "Bob")

    with site.socket(code, ada) as adas, site.socket(code, bob) as bobs:
        play(adas, 1, 40)
        assert sees(bobs, ada, 40)
        assert [metric(worker, "emperor_sockets") for worker in site.workers] == [1, 1]

        leaving = max(site.workers, key=lambda worker: metric(worker, "emperor_moves_total"))
        leaving.stop()
        try:
            with pytest.raises(ConnectionClosed):
                hear(adas, lambda message: False)
            with site.socket(code, ada) as adas_next:
                assert hear(adas_next, bool)["game"]["seq"] == 40
                assert play(adas_next, 41, 80)["game"]["seq"] == 80
                assert sees(bobs, ada, 80)
                assert play(adas_next, 81, len(WON["moves"]))["game"]["status"] == "won"
            # Before 2.11.2, Caddy fails a POST to a worker that it does not yet know to be down.
            wait_until(lambda: site.post(f"races/{code}/resign/", bob).is_success)
        finally:
            leaving.start()
            wait_until(site.reaches_every_worker)

    race = site.client.get(f"/api/v1/races/{code}/").json()
    assert [(row["name"], row["best"]) for row in race["standings"]] == [("Ada", 104), ("Bob", 0)]
    assert (race["status"], race["url"]) == ("finished", f"{site.proxy.url}/r/{code}/")
    assert "Traceback" not in "".join(worker.log for worker in site.workers)


def test_a_form_from_one_worker_is_taken_by_the_other(site):
    csrf = cookie_of("csrftoken", site.client.get("/accounts/guest/").cookies)

    answer = site.client.post(
        "/accounts/guest/",
        data={"name": "Ada", "csrfmiddlewaretoken": csrf},
        headers={"Origin": site.proxy.url},
    )
    site.client.cookies.clear()

    assert answer.status_code == 302
    assert [cookie.secure for cookie in answer.cookies.jar if "session" in cookie.name] == [True]


@pytest.mark.parametrize("path", ["/metrics", "/metrics?x=1", "/%6Detrics", "/metrics/"])
def test_metrics_are_not_passed_on(site, path):
    assert site.client.get(path).status_code == 404


def test_clients_still_reach_a_worker_while_the_database_is_down(site, postgresql):
    code, ada = site.start_race("Ada")
    assert passes_the_images_health_check(site.workers[0])

    postgresql.stop()
    try:
        assert not passes_the_images_health_check(site.workers[0])
        refusal = site.post(f"races/{code}/moves/", ada, seq=1, move="draw")
    finally:
        postgresql.start()
        wait_until(site.is_healthy)  # the next test may reach either worker

    assert (refusal.status_code, refusal.json()["code"]) == (503, "unavailable")


def test_no_log_holds_a_private_link(site):
    link = "/accounts/reset/Nw/s3cret/"
    headers = {"Referer": f"{site.proxy.url}{link}"}
    assert site.client.post(link, headers=headers).status_code == 403  # it has no cookies
    # Caddy logs what it could not pass on, such as a body that is not what it says.
    with create_connection(("127.0.0.1", site.proxy.port)) as raw:
        caller = site.proxy.tls.wrap_socket(raw, server_hostname="localhost")
        head = f"POST {link} HTTP/1.1\r\nHost: localhost\r\nReferer: {headers['Referer']}\r\n"
        caller.sendall(f"{head}Transfer-Encoding: chunked\r\n\r\nnot a chunk\r\n".encode())
        wait_until(lambda: "http.log.error" in (site.proxy.folder / "log").read_text())
        caller.close()

    logs = "".join([(site.proxy.folder / "log").read_text(), *(w.log for w in site.workers)])
    assert ("/accounts/reset/[hidden]" in logs, "s3cret" in logs) == (True, False)


def test_the_doctor_finds_nothing_wrong(site):
    root = site.proxy.folder / "caddy/pki/authorities/local/root.crt"
    report = site.workers[0].run("doctor", check=False, SSL_CERT_FILE=str(root)).stdout
    assert [line.split()[0] for line in report.splitlines()] == ["ok"] * 7 + ["note"] * 3, report


def test_the_doctor_names_a_certificate_that_is_not_trusted(site):
    assert "no certificate that browsers trust" in site.workers[0].run("doctor", check=False).stdout


def test_caddy_refuses_an_address_that_ends_in_a_slash():
    def adapts(url):
        environment = {"EMPEROR_URL": url, "EMPEROR_WORKERS": "127.0.0.1:8000"}
        command = [find_program("caddy", "caddy"), "adapt", "--config", DOCKER / "Caddyfile"]
        return subprocess.run(command, env=environment, capture_output=True).returncode == 0

    assert (adapts("https://cards.example.org"), adapts("https://cards.example.org/")) == (
        True,
        False,
    )


def test_a_pull_keeps_postgresqls_c_library_and_systemd_waits_before_a_restart():
    """Another glibc may sort text differently, which spoils indexes."""
    assert "image: postgres:17-trixie\n" in (DOCKER / "compose.yaml").read_text()
    assert "\nRestartSec=5\n" in (DOCKER / "emperor.service").read_text()
