"""Who may join an event and read its chat, once its link is no longer enough."""

import pytest

from games.features.events import actions as event_actions
from games.features.user_data.actions import claim_races, delete_account
from tests.features.events.club import Club
from tests.people import Person, ok, refusal


def chat_of(club, person):
    return [one["text"] for one in ok(person.get(f"events/{club.code}/chat/"))["chat"]]


def inbox(person):
    return [one["kind"] for one in ok(person.get("me/inbox/"))["results"]]


@pytest.fixture
def troll(db):
    return Person.guest("Troll")


@pytest.fixture
def club(ada, bob, troll):
    """Bob is in it, and the troll is kept out."""
    club = Club(ada, bob, troll)
    ok(club.do("chat", bob, text="Hello"))
    ok(club.do("remove", player=troll.player, keep_out=True))
    return club


def test_a_newcomer_waits_for_the_organisers_yes(club, ada):
    gil = Person.guest("Gil")
    ok(club.do("join", gil))
    code = club.start()

    assert (club.names("waiting"), club.seated()) == (["Gil"], ["bob"])
    assert inbox(ada) == ["entrant_waiting"]
    tries = [club.do("chat", gil, text="Boo"), gil.do("chat", code, text="Boo")]
    assert (set(map(refusal, tries)), chat_of(club, gil)) == ({(403, "not_allowed")}, [])
    ok(club.do("let-in", player=gil.player))
    assert (club.names("entrants"), club.names("waiting")) == (["bob", "Gil"], [])
    assert (chat_of(club, gil), inbox(ada)) == (["Hello"], [])


def test_only_those_who_are_in_it_read_the_chat(club, ada, bob, cy, troll, visitor):
    read = [chat_of(club, person) for person in (ada, bob, troll, cy, visitor)]

    assert read == [["Hello"], ["Hello"], [], [], []]
    assert "Hello" not in visitor.client.get(f"/e/{club.code}/").text
    assert refusal(club.do("chat", cy, text="Boo")) == (403, "not_allowed")


def test_the_organiser_and_whoever_has_taken_part_do_not_wait(club, ada, bob):
    ok(club.do("leave", bob))
    for person in (bob, ada):
        ok(club.do("join", person))

    assert club.names("entrants") == ["bob", "Ada"]


def test_someone_who_waits_can_withdraw_or_be_turned_down(club, cy):
    gil = Person.guest("Gil")
    for person in (cy, gil):
        ok(club.do("join", person))

    ok(club.do("leave", cy))
    ok(club.do("remove", player=gil.player))

    assert (club.names("entrants"), club.names("waiting")) == (["bob"], [])


def test_deleting_the_account_is_no_way_back_in_and_the_organiser_can_lift_it(club, troll, cy):
    delete_account(troll.user)
    assert ok(club.do("join", Person.guest("Troll")))["waiting"][0]["name"] == "Troll"

    [gone] = club.read("kept_out")
    assert ok(club.do("let-in", player=gone["player"]))["needs_approval"] is False
    ok(club.do("join", cy))
    assert club.names("entrants") == ["bob", "cy"]


def test_someone_let_in_again_does_not_wait_while_others_are_kept_out(club, bob, troll):
    ok(club.do("remove", player="bob", keep_out=True))
    ok(club.do("let-in", player=troll.player))

    assert ok(club.do("join", troll))["entrants"][0]["name"] == "Troll"


def test_nobody_waits_for_an_organiser_who_is_gone(club, ada, cy):
    club.start()
    ok(club.do("join", cy))

    delete_account(ada.user)

    assert club.names("waiting") == []
    assert [one["name"] for one in ok(club.do("join", cy))["entrants"]] == ["bob", "cy"]


def test_the_event_and_its_queue_keep_their_sizes(club, cy, monkeypatch):
    monkeypatch.setattr(event_actions, "MOST_WAITING", 1)
    ok(club.do("join", cy))
    assert refusal(club.do("join", Person.guest("Gil"))) == (409, "race_full")

    monkeypatch.setattr(event_actions, "MOST_ENTRANTS", 1)
    assert refusal(club.do("let-in", player="cy")) == (409, "race_full")


def test_a_listed_round_does_not_publish_the_events_chat(ada, bob, visitor, clock):
    club = Club(ada, bob, race_settings={"countdown": 0, "listed": True})
    ok(club.do("chat", bob, text="Between us"))
    assert chat_of(club, visitor) == ["Between us"]
    clock.advance(seconds=1)

    code = club.start()

    assert "Between us" not in visitor.get(f"races/{code}/chat/").text
    ok(bob.do("chat", code, text="In the open"))
    assert (chat_of(club, visitor), chat_of(club, bob)) == ([], ["In the open"])


def test_whoever_joins_after_a_listed_round_reads_nothing_from_before_it(ada, bob, cy, clock):
    club = Club(ada, bob)
    ok(club.do("chat", bob, text="Between us"))
    clock.advance(seconds=1)
    private = club.start()
    ok(bob.do("chat", private, text="Between us too"))
    club.play({bob: 1})
    clock.advance(seconds=1)
    for listed in (True, False):
        ok(club.change(race_settings={"countdown": 0, "listed": listed}))
        club.start()
        latest = club.play({bob: 1})
        clock.advance(seconds=1)

    ok(cy.do("chat", private, text="Hi"))

    chats = [f"events/{club.code}/chat/", f"races/{private}/chat/", f"races/{latest}/chat/"]
    assert [chat for chat in chats if "Between us" in cy.get(chat).text] == []
    assert "Between us too" in bob.get(f"races/{private}/chat/").text


def test_an_organiser_who_asked_as_a_guest_does_not_wait_for_her_own_yes(club, ada):
    phone = Person.guest("Ada")
    ok(club.do("join", phone))

    claim_races(phone.user, ada.user)

    assert (club.names("entrants"), club.names("waiting")) == (["bob", "Ada"], [])


def test_a_listed_round_that_is_over_leads_only_its_own_people_to_the_event(ada, bob, cy, visitor):
    club = Club(ada, bob, race_settings={"countdown": 0, "listed": True})
    code = club.start()
    assert visitor.race(code)["event"] == club.code

    club.play({bob: 1})

    found = [person.race(code)["event"] for person in (ada, bob, cy, visitor)]
    assert found == [club.code, club.code, None, None]
    pages = ("/", "/api/v1/races/", f"/r/{code}/", f"/r/{code}/tv/", f"/r/{code}/overlay/")
    assert [page for page in pages if club.code in visitor.client.get(page).text] == []


def test_a_cancellation_ends_the_wait(club, ada, cy):
    ok(club.do("join", cy))
    ok(club.do("cancel"))

    assert (inbox(ada), inbox(cy)) == ([], ["event_cancelled"])


def test_a_rounds_chat_is_closed_to_whoever_the_event_keeps_out(site, ada, bob, cy, visitor, clock):
    club = Club(ada, bob, cy)
    ok(club.do("chat", bob, text="Hello"))
    clock.advance(seconds=1)
    code = club.start()
    for person, text in ((bob, "Good luck"), (cy, "Boo")):
        ok(person.do("chat", code, text=text))
    socket = site.connect(cy, code)

    ok(club.do("remove", player="cy", keep_out=True))

    socket.until(lambda view: view["chat"] == view["earlier_chat"] == [])
    answers = [ok(person.get(f"races/{code}/chat/")) for person in (ada, bob, cy, visitor)]
    read = [[one["text"] for one in found["earlier_chat"] + found["chat"]] for found in answers]
    assert read == [["Hello", "Good luck"], ["Hello", "Good luck"], [], []]
