"""Whatever happens to a race reaches every socket."""

import asyncio

import pytest
from django.db import OperationalError
from django.dispatch import Signal

from emperor_site.common.threads import shared_thread
from games.live import hub, race_room
from games.live.relay import Relay
from games.models import Race
from games.races import changes
from tests.people import Person, ok
from tests.sockets import running_site
from tests.vectors import vector

WON = vector("won")
pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture(autouse=True)
def no_safety_net(monkeypatch):
    """Change notices alone must do it, without the check against the database."""
    monkeypatch.setattr(hub, "CHECK_EVERY", 3600)


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize("watch", ["masked", "open", "progress"])
def test_a_snapshot_and_what_follows_equal_a_fresh_snapshot(site, ada, bob, cy, visitor, watch):
    code = ada.host(seed=WON["seed"], countdown=0, watch=watch)
    people = [ada, bob, cy, visitor]
    sockets = [site.connect(person, code) for person in people]
    steps = [
        lambda: ok(bob.do("join", code)),
        lambda: ok(cy.do("join", code)),
        lambda: ok(bob.do("ready", code, ready=True)),
        lambda: ok(cy.do("leave", code)),
        lambda: ok(ada.change(code, seats=2)),
        lambda: ok(cy.do("chat", code, text="Good luck")),
        lambda: ok(cy.post("me/emblem/", colour="teal", emblem="key")),
        lambda: ok(cy.post("me/emblem/", colour="red")),
        lambda: ok(bob.post("me/emblem/", colour="lime", emblem="cat")),
        lambda: ok(ada.do("start", code)),
        lambda: ok(cy.do("queue", code, queued=True)),
        lambda: ok(cy.do("chat", code, text="An ace is next")),
        lambda: ada.post_moves(code, WON["moves"][:60]),
        lambda: bob.play(code, WON["moves"][:90]),
        lambda: ok(ada.do("resign", code)),
        lambda: bob.post_moves(code, WON["moves"][90:100]),
        lambda: ok(ada.do("mute", code, player="cy", muted=True)),
        lambda: ok(bob.do("resign", code)),
        lambda: ok(bob.post("me/emblem/", colour="blue")),
        lambda: ok(bob.do("rematch", code)),
    ]

    for step in steps:
        step()
        for person, socket in zip(people, sockets, strict=True):
            fresh = site.connect(person, code)
            assert socket.until(fresh.view.__eq__) == fresh.view
            fresh.close()


@pytest.mark.usefixtures("clock")
def test_progress_holds_only_what_changed(site, ada, bob, visitor):
    code = ada.start(bob, watch="open")
    spectator, rival, other_tab = (site.connect(person, code) for person in (visitor, bob, ada))

    game = ada.play(code, ["draw"])

    row = ada.race(code)["standings"][0]
    progress = {"type": "progress", "standings": [row], "boards": {}}
    assert spectator.receive() == progress | {"boards": {"ada": game["board"]}}
    assert rival.receive() == progress
    assert other_tab.receive() == progress | {"game": game}


def test_the_clock_starts_and_ends_a_race_with_nobody_asking(site, ada, clock):
    socket = site.connect(ada, ada.start(countdown=5, time_limit=60))
    assert (socket.view["race"]["status"], socket.view["game"]) == ("countdown", None)

    clock.advance(seconds=5)
    assert socket.until_status("running")["game"]["seq"] == 0
    clock.advance(seconds=60)
    assert socket.until_status("finished")["game"]["status"] == "timed_out"


def test_a_notice_that_follows_lost_ones_brings_all_their_moves(site, ada, visitor, monkeypatch):
    code = ada.start()
    socket = site.connect(visitor, code)
    with monkeypatch.context() as outage:
        outage.setattr(changes, "changes_committed", Signal())
        ada.post_moves(code, ["draw", "draw"])

    ada.play(code, ["draw"])

    assert socket.until_seq("ada", 3)["boards"]["ada"]["stock"] == 61


def test_the_database_makes_up_for_notices_that_never_come(ada, monkeypatch):
    monkeypatch.setattr(hub, "CHECK_EVERY", 0.05)
    monkeypatch.setattr(Relay, "listen", lambda relay: asyncio.sleep(3600))
    code = ada.start()
    with running_site() as deaf:
        socket = deaf.connect(Person(), code)
        monkeypatch.setattr(changes, "changes_committed", Signal())

        ada.play(code, ["draw"])
        assert socket.until_seq("ada", 1)["rows"]["ada"]["status"] == "playing"
        ada.do("resign", code)
        assert socket.until_status("finished")["rows"]["ada"]["status"] == "resigned"
        deaf.portal.call(shared_thread.run, Race.objects.all().delete)  # between two jobs
        assert socket.answer() == {"type": "closed", "code": 4404}


def test_a_line_of_chat_comes_though_reading_it_failed_at_first(site, ada, monkeypatch):
    def fail(state):
        raise OperationalError

    monkeypatch.setattr(race_room.RaceRoom, "compare", lambda *versions: None)
    monkeypatch.setattr(race_room, "with_new_chat", fail)
    code = ada.host()
    socket = site.connect(ada, code)

    ada.do("chat", code, text="Hello")

    assert socket.until(lambda view: view["chat"])["chat"][0]["text"] == "Hello"
