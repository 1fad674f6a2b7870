import pytest

from emperor_site import environment
from tests.server import Server


@pytest.mark.parametrize(
    ("public", "network", "host", "expected"),
    [
        ("", "", "localhost:8000", "http://localhost:8000"),
        ("", "http://192.168.1.7:8000", "127.0.0.1:8000", "http://192.168.1.7:8000"),
        ("", "http://192.168.1.7:8000", "10.0.0.7:8000", "http://10.0.0.7:8000"),
        ("", "http://192.168.1.7:8000", "elsewhere.invalid", "http://192.168.1.7:8000"),
        ("https://cards.example.org", "", "localhost:8000", "https://cards.example.org"),
    ],
)
def test_a_races_link_is_one_that_friends_can_open(ada, settings, public, network, host, expected):
    settings.PUBLIC_URL, settings.NETWORK_URL = public, network
    settings.OTHER_NETWORK_URLS, settings.ALLOWED_HOSTS = ["http://10.0.0.7:8000"], ["*"]
    code = ada.host()

    race = ada.client.get(f"/api/v1/races/{code}/", headers={"Host": host}).json()

    assert race["url"] == f"{expected}/r/{code}/"


def test_the_public_address_is_read_as_a_browser_would_send_it(monkeypatch):
    monkeypatch.setenv("EMPEROR_URL", " HTTPS://Cards.Example.org:443/ ")

    assert environment.public_url() == "https://cards.example.org"


def test_a_sockets_host_header_does_not_reach_its_link(site, ada):
    socket = site.connect(ada, ada.host(), Host="elsewhere.invalid")

    assert socket.view["race"]["url"].startswith("http://localhost/")


@pytest.mark.parametrize(
    "header", ["X-Forwarded-Host", "Forwarded", "X-Forwarded-Prefix", "X-Script-Name", "Referer"]
)
def test_no_other_header_reaches_a_link_or_a_redirect(ada, header):
    headers = {header: "elsewhere.invalid"}
    code = ada.host()

    race = ada.client.get(f"/api/v1/races/{code}/", headers=headers).json()

    assert race["url"] == f"http://testserver/r/{code}/"
    assert ada.client.get(f"/r/{code}", headers=headers).url == f"/r/{code}/"


def test_the_way_to_https_leads_to_the_public_host_whatever_host_was_asked(tmp_path):
    ask = (
        "from django.test import Client; print(Client(HTTP_HOST='localhost:1').get('/rules/').url)"
    )
    server = Server(tmp_path, EMPEROR_URL="https://cards.example.org")

    assert server.run("shell", "-v0", "-c", ask).stdout == "https://cards.example.org/rules/\n"
