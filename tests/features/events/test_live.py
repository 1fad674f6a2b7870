"""An event's socket and its chat."""

import pytest
from django.dispatch import Signal

from games.features.events.queries import EventReading
from games.features.moderation.actions import remove_chat_message
from games.live import feed
from games.models import Entrant, Event, Remark
from games.races import changes
from tests.features.events.club import Club, later
from tests.people import PASSWORD, Person, ok
from tests.server import wait_until


def said(chat):
    return [message["text"] for message in sorted(chat, key=lambda message: message["id"])]


either_way = pytest.mark.parametrize("query", ["", "?chat=changes"])


def test_a_socket_gets_what_changes_and_ends_up_with_what_the_api_says(site, ada, bob, visitor):
    club = Club(ada, rounds=1)
    socket = site.follow(visitor, f"events/{club.code}/")

    ok(club.do("join", bob))
    assert socket.receive().keys() == {"type", "entrants", "counts"}
    club.start()
    socket.until(lambda view: view["entrants"][0]["playing"])
    club.play({bob: 1})
    view = socket.until(lambda view: view["status"] == "finished")

    expected = club.read()
    del expected["url"]
    assert {name: view[name] for name in expected} == expected
    socket.send({"type": "ping"}, {"type": "sync"})
    assert socket.answers(2) == [("pong", None), ("invalid", None)]


def test_a_change_reaches_all_though_another_comes_while_it_is_sent(site, ada, bob, monkeypatch):
    monkeypatch.setattr(feed, "VIEWERS_AT_ONCE", 1)
    club = Club(ada)
    early = [site.follow(ada, f"events/{club.code}/") for _ in range(8)]

    ok(club.do("join", bob))
    late = site.follow(bob, f"events/{club.code}/")
    ok(club.do("chat", text="Hello"))

    for socket in (*early, late):
        assert socket.until(lambda view: view["chat"])["entrants"] == club.read("entrants")


def test_a_new_emblem_reaches_its_list_and_its_chat(site, ada, bob):
    club = Club(ada)
    ok(bob.post("me/emblem/", emblem="cat"))
    ok(club.do("join", bob))
    ok(club.do("chat", bob, text="Hello"))
    socket = site.follow(ada, f"events/{club.code}/")

    ok(bob.post("me/emblem/", emblem="key"))

    frame = socket.receive()
    assert (frame["entrants"][-1]["emblem"], frame["chat"][0]["emblem"]) == ("key", "key")


def test_a_change_arrives_even_if_its_notice_is_lost(site, ada, monkeypatch):
    club = Club(ada)
    socket = site.follow(ada, f"events/{club.code}/")
    monkeypatch.setattr(changes, "changes_committed", Signal())

    ok(club.change(name="Quiet night"))

    assert socket.receive() == {"type": "changes", "name": "Quiet night"}


def test_a_socket_to_no_event_is_closed(site):
    assert site.open("/ws/v1/events/nothing/", {}).receive() == {"type": "closed", "code": 4404}


def test_a_worker_starts_a_round_for_those_with_it_or_an_old_round_open(site, ada, bob, cy, clock):
    club = Club(ada, ada, bob, cy, starts_at=later(days=1), repeat="weekly", rounds=1)
    club.start()
    old = club.play({ada: 0, bob: 0, cy: 0})
    clock.advance(days=8, seconds=-1)

    socket = site.follow(ada, f"events/{club.code}/")
    site.connect(bob, old)
    wait_until(lambda: Entrant.objects.filter(there_until__gt=clock.now).count() == 2)
    clock.advance(seconds=1)

    socket.until(lambda view: view["race"] != old)
    assert (Event.objects.get().evening, club.seated()) == (2, ["ada", "bob"])


def test_a_socket_knows_its_reader_by_their_account(site, ada, visitor):
    gil = Person.guest("Gil")
    club = Club(ada, gil)
    own, other = (site.follow(one, f"events/{club.code}/") for one in (gil, visitor))
    assert (own.view["you"], other.view["you"]) == (gil.player, None)

    ok(gil.post("accounts/", username="Gilbert", password=PASSWORD))

    assert own.until(lambda view: view["you"] != gil.player)["you"] == "gilbert"
    assert other.receive().keys() == {"type", "entrants"}


def test_a_socket_that_asks_gets_only_the_new_line_and_any_other_the_whole_chat(site, ada):
    club = Club(ada)
    ok(club.do("chat", text="Hello"))
    page = site.follow(ada, f"events/{club.code}/?chat=changes")
    program = site.follow(ada, f"events/{club.code}/")

    hello, again = ok(club.do("chat", text="Again"))["chat"]

    assert page.receive() == {"type": "chat", "chat": [again], "removed": []}
    assert program.receive() == {"type": "changes", "chat": [hello, again]}
    remove_chat_message(Remark.objects.get(text="Hello"))
    assert page.receive() == {"type": "chat", "chat": [], "removed": [hello["id"]]}


def test_a_line_of_chat_reloads_nothing_else_of_the_event(site, ada, monkeypatch):
    club = Club(ada)
    socket = site.follow(ada, f"events/{club.code}/")
    reloads, fields = [], EventReading.fields
    monkeypatch.setattr(EventReading, "fields", lambda one: reloads.append(one) or fields(one))

    ok(club.do("chat", text="Hello"))

    socket.until(lambda view: view["chat"])
    assert reloads == []


@either_way
def test_a_socket_loses_the_chat_when_its_reader_is_kept_out(site, ada, bob, query):
    club = Club(ada, bob)
    ok(club.do("chat", text="Hello"))
    socket = site.follow(bob, f"events/{club.code}/{query}")

    ok(club.do("remove", player="bob", keep_out=True))

    socket.until(lambda view: view["kept_out"])
    socket.send({"type": "ping"})
    assert socket.answers(1) == [("pong", None)]
    assert socket.view["chat"] == []


@either_way
def test_one_chat_spans_the_rounds_and_players_get_no_held_back_messages(
    site, ada, bob, cy, clock, query
):
    club = Club(ada, bob, cy)
    ok(club.do("chat", ada, text="Welcome"))
    player, watcher = (site.follow(person, f"events/{club.code}/{query}") for person in (bob, ada))
    clock.advance(seconds=1)
    first = club.start()

    ok(club.do("chat", ada, text="The ace is next"))
    ok(cy.do("chat", first, text="Good luck"))

    everything = ["Welcome", "The ace is next", "Good luck"]
    watcher.until(lambda view: said(view["chat"]) == everything)
    player.until(lambda view: said(view["chat"]) == ["Welcome", "Good luck"])
    assert "The ace" not in str(player.frames) + bob.get(f"events/{club.code}/chat/").text
    club.play({bob: 0, cy: 0})
    player.until(lambda view: said(view["chat"]) == everything)
    watcher.until(lambda view: [line["aside"] for line in view["chat"]] == [False] * 3)
    ok(club.do("chat", bob, text="Again"))
    clock.advance(seconds=1)
    earlier = ok(bob.get(f"races/{club.start()}/chat/"))["earlier_chat"]
    assert said(earlier) == [*everything, "Again"]
