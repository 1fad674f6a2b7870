import pytest

from games.live import hub, race_room, viewer
from games.models import Seat
from tests.server import wait_until


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(hub, "CHECK_EVERY", 0.05)


def away_becomes(socket, players):
    return socket.until(lambda view: view["away"] == players)


def let_presence_lapse(clock):
    """In two jumps, since an update that was on its way at the first gets the new time."""
    clock.advance(seconds=9)
    wait_until(Seat.objects.filter(seen_at=clock.now).exists)
    clock.advance(seconds=9)


def test_rivals_see_a_player_go_and_come_back(site, ada, bob, clock):
    code = ada.start(bob)
    rival = site.connect(ada, code)
    site.connect(bob, code).close()
    assert rival.view["away"] == []

    let_presence_lapse(clock)
    assert away_becomes(rival, ["bob"])
    site.connect(bob, code)
    assert away_becomes(rival, [])


def test_who_is_away_is_passed_on_without_reading_the_race_again(
    site, ada, bob, clock, monkeypatch
):
    rival = site.connect(ada, ada.start(bob))
    monkeypatch.delattr(race_room, "load_race")

    clock.advance(seconds=9)

    assert away_becomes(rival, ["bob"])


def test_a_client_that_stops_pinging_is_away_though_its_socket_is_open(
    site, ada, bob, clock, monkeypatch
):
    code = ada.start(bob)
    rival, silent = site.connect(ada, code), site.connect(bob, code)
    silent.send({"type": "ping"})
    silent.answer()

    monkeypatch.setattr(viewer, "MAX_SILENCE", 0)
    let_presence_lapse(clock)

    assert away_becomes(rival, ["bob"])


def test_the_next_player_is_made_host_when_the_host_has_been_gone_a_minute(site, ada, bob, clock):
    socket = site.connect(bob, ada.host(bob))

    clock.advance(seconds=60)

    assert socket.until(lambda view: view["race"]["host"] == "bob")["race"]["status"] == "lobby"
