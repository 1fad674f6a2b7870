import asyncio
import logging
from ipaddress import ip_network

import pytest
from axes.models import AccessAttempt

from accounts.models import Token, User
from emperor_site.proxies import behind_proxies
from games.live import hub
from tests.people import Person
from tests.server import Server


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client", "scheme"),
    [
        ("10.0.0.2", "203.0.113.7", "203.0.113.7", "https"),
        ("10.0.0.2", "198.51.100.1, 203.0.113.7, 10.0.0.9", "203.0.113.7", "https"),
        ("::ffff:10.0.0.2", "203.0.113.7", "203.0.113.7", "https"),
        ("10.0.0.2", "nonsense", "10.0.0.2", "https"),
        ("203.0.113.7", "198.51.100.1", "203.0.113.7", "http"),
    ],
)
def test_only_a_trusted_proxy_is_believed(settings, peer, forwarded_for, client, scheme):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", b"https")]
    seen = {}

    async def application(scope, receive, send):
        seen.update(scope)

    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    asyncio.run(behind_proxies(application)(scope, None, None))

    assert (seen["client"][0], seen["scheme"]) == (client, scheme)


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/nowhere", "/api/v1/races/"])
def test_every_page_has_a_strict_content_security_policy(visitor, path):
    policy = visitor.client.get(path).headers["Content-Security-Policy"].split("; ")

    assert {"default-src 'none'", "script-src 'self'", "style-src 'self'"} <= set(policy)


ENDINGS = {
    "signing out": lambda client: client.post("/accounts/logout/"),
    "a new password": lambda client: User.objects.filter(username="Ada").update(password="new"),
    "revoking": lambda client: Token.objects.filter(user__username="Ada").delete(),
    "deactivating": lambda client: User.objects.filter(username="Ada").update(is_active=False),
}


@pytest.mark.parametrize(
    ("ending", "ended"),
    [
        ("signing out", {"cookie"}),
        ("a new password", {"cookie"}),
        ("revoking", {"token"}),
        ("deactivating", {"cookie", "token"}),
    ],
)
@pytest.mark.django_db(transaction=True)
def test_a_socket_ends_with_what_signed_it_in(monkeypatch, request, ending, ended):
    monkeypatch.setattr(hub, "CHECK_EVERY", 0.05)
    site, ada, bob, client = map(request.getfixturevalue, ["site", "ada", "bob", "client"])
    code = ada.start(bob)
    client.force_login(User.objects.get(username="Ada"))
    cookie = {"Cookie": f"sessionid={client.session.session_key}", "Origin": "http://testserver"}
    sockets = {
        "cookie": site.connect(Person(), code, **cookie),
        "token": site.connect(ada, code),
        "rival": site.connect(bob, code),
    }

    ENDINGS[ending](client)

    for name in ended:
        assert sockets.pop(name).answer() == {"type": "closed", "code": 4401}
    for socket in sockets.values():
        socket.send({"type": "ping"})
        assert socket.answer()["type"] == "pong"


def test_metrics_are_off_unless_asked_for(ada, client, settings):
    assert client.get("/metrics").status_code == 404
    settings.METRICS = True
    ada.host()

    assert (
        'emperor_responses_total{status="201"}'
        in Person().client.get("/metrics", headers={"Host": "worker1:8000"}).text
    )


def test_the_deployment_check_is_clean(tmp_path):
    server = Server(tmp_path, EMPEROR_URL="https://cards.example.org", EMPEROR_THROTTLE="on")

    result = server.run("check", "--deploy", "--fail-level", "WARNING")

    assert "no issues" in result.stdout


@pytest.mark.parametrize(
    ("path", "logged"),
    [
        ("/accounts/guest/link/7/1wXyz/s3cret_-A/", "/accounts/guest/link/[hidden]"),
        ("/accounts/reset/Nw/d1-s3cret/", "/accounts/reset/[hidden]"),
        ("/?next=%2Faccounts%2Freset%2FNw%2Fs3cret", "/?next=%2Faccounts%2Freset%2F[hidden]"),
        ("/r/abc/", "/r/abc/"),
    ],
)
def test_the_log_hides_a_private_link_in_a_message_and_in_a_traceback(path, logged):
    [console] = [handler for handler in logging.root.handlers if handler.name == "console"]
    fault = (ValueError, ValueError(path), None)
    record = logging.makeLogRecord({"msg": "Forbidden: %s", "args": (path,), "exc_info": fault})

    assert console.format(record).endswith(f"Forbidden: {logged}\nValueError: {logged}")


def test_a_failed_sign_in_does_not_store_the_private_link_that_led_to_it(ada, client, settings):
    settings.AXES_ENABLED = True
    form = {"username": "ada", "password": "wrong", "next": "/accounts/reset/Nw/s3cret/"}

    client.post(f"/accounts/login/?next={form['next']}", form)

    assert "s3cret" not in str(AccessAttempt.objects.values().get())


@pytest.mark.parametrize("path", ["/api/v1/races/", "/accounts/reset/", "/nowhere.csv"])
def test_an_answer_is_not_for_caches_unless_it_says_so(visitor, path):
    assert "private" in visitor.client.get(path)["Cache-Control"]
    assert visitor.client.get("/manifest.webmanifest")["Cache-Control"] == "max-age=86400"
