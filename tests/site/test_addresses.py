import pytest

from emperor_site import environment


@pytest.mark.parametrize(
    ("public", "network", "host", "expected"),
    [
        ("", "", "localhost:8000", "http://localhost:8000"),
        ("", "http://192.168.1.7:8000", "127.0.0.1:8000", "http://192.168.1.7:8000"),
        ("https://cards.example.org", "", "localhost:8000", "https://cards.example.org"),
    ],
)
def test_a_races_link_is_one_that_friends_can_open(ada, settings, public, network, host, expected):
    settings.PUBLIC_URL, settings.NETWORK_URL = public, network
    code = ada.host()

    race = ada.client.get(f"/api/v1/races/{code}/", headers={"Host": host}).json()

    assert race["url"] == f"{expected}/r/{code}/"


def test_the_public_address_is_read_as_a_browser_would_send_it(monkeypatch):
    monkeypatch.setenv("EMPEROR_URL", " HTTPS://Cards.Example.org:443/ ")

    assert environment.public_url() == "https://cards.example.org"
