"""After a keep-out, newcomers wait for the host's yes, since a guest can be new at will."""

import pytest

from games.features.user_data.actions import claim_races, delete_account
from games.models import Race
from games.races import approval
from tests.migrating import run_again
from tests.people import Person, ok, refusal, rows

NOT_ALLOWED = (403, "not_allowed")


@pytest.fixture
def pest(db):
    return Person.guest("Pest")


@pytest.fixture
def code(ada, bob, pest):
    code = ada.host(bob, pest, countdown=0)
    ok(pest.do("chat", code, text="Boo"))
    ok(ada.do("remove", code, player=pest.player, keep_out=True))
    ok(bob.do("chat", code, text="That is better"))
    return code


def names(race):
    return [[one["name"] for one in race[people]] for people in ("standings", "applicants")]


def heard(person, code):
    chat = ok(person.get(f"races/{code}/chat/"))
    return [message["text"] for message in chat["earlier_chat"] + chat["chat"]]


def test_a_newcomer_asks_once_and_is_seated_when_the_host_approves(ada, bob, cy, code):
    for _ in range(2):
        assert names(ok(cy.do("join", code))) == [["Ada", "bob"], ["cy"]]
    assert refusal(bob.do("let-in", code, player="cy")) == (403, "not_host")

    for _ in range(2):
        assert names(ok(ada.do("let-in", code, player="cy"))) == [["Ada", "bob", "cy"], []]

    ok(cy.do("leave", code))
    assert names(ok(cy.do("join", code))) == [["Ada", "bob", "cy"], []]


def test_neither_the_one_kept_out_nor_their_new_guest_account_reads_or_writes(
    site, ada, code, pest
):
    socket, again = site.connect(pest, code), Person.guest("Nice")
    ok(again.do("join", code))

    for stranger in (pest, again, Person()):
        assert heard(stranger, code) == []
        assert "That is better" not in stranger.client.get(f"/r/{code}/").text
    assert (socket.view["chat"], heard(ada, code)) == ([], ["Boo", "That is better"])
    for stranger in (pest, again):
        assert refusal(stranger.do("chat", code, text="Boo")) == NOT_ALLOWED


def test_a_request_can_be_turned_down_or_taken_back(ada, cy, code):
    ok(cy.do("join", code))
    assert ok(ada.do("remove", code, player="cy"))["applicants"] == []

    ok(cy.do("join", code))
    assert ok(cy.do("leave", code))["applicants"] == []


def test_approval_needs_a_free_seat_and_the_request_stays(ada, cy, code):
    ok(cy.do("join", code))
    ok(ada.change(code, seats=2))

    assert refusal(ada.do("let-in", code, player="cy")) == (409, "race_full")
    assert names(ada.race(code)) == [["Ada", "bob"], ["cy"]]


def test_a_latecomer_waits_on_in_the_rematch_and_cannot_make_it_or_talk_into_it(ada, bob, cy, code):
    ok(ada.do("start", code))
    assert ok(cy.do("queue", code, queued=True))["queue"] == []
    for player in (ada, bob):
        ok(player.do("resign", code))
    assert refusal(cy.do("rematch", code)) == NOT_ALLOWED

    following = ok(ada.do("rematch", code))

    assert (names(following), heard(cy, following["code"])) == ([["Ada"], ["cy"]], [])
    assert names(ok(bob.do("rematch", code))) == [["Ada", "bob"], ["cy"]]


def test_approval_during_the_race_is_a_seat_in_the_next(ada, bob, cy, code):
    ok(ada.do("start", code))
    ok(cy.do("queue", code, queued=True))
    ok(ada.do("let-in", code, player="cy"))
    for player in (ada, bob):
        ok(player.do("resign", code))

    assert names(ok(ada.do("rematch", code))) == [["Ada", "cy"], []]


def test_the_page_of_an_earlier_race_is_no_way_in(ada, bob, cy):
    first = ada.start(bob)
    for player in (ada, bob):
        ok(player.do("resign", first))
    second = ok(ada.do("rematch", first))["code"]
    ok(ada.do("remove", second, player="bob", keep_out=True))

    ok(ada.do("chat", first, text="Peace at last"))
    assert [heard(person, first) for person in (ada, bob, cy)] == [["Peace at last"], [], []]
    assert refusal(cy.do("chat", first, text="Me again")) == NOT_ALLOWED
    assert names(ok(cy.do("rematch", first))) == [["Ada"], ["cy"]]


def test_deleting_the_account_opens_nothing_and_the_host_can_still_end_the_keep_out(
    ada, bob, cy, code, pest
):
    delete_account(pest.user)
    assert names(ok(cy.do("join", code))) == [["Ada", "bob"], ["cy"]]
    ok(ada.do("start", code))
    for player in (ada, bob):
        ok(player.do("resign", code))
    following = ok(ada.do("rematch", code))
    [gone] = following["kept_out"]

    race = ok(ada.do("let-in", following["code"], player=gone["player"]))

    assert (gone["name"], race["approval"]) == ("Former player", False)
    assert names(race) == [["Ada", "cy"], []]


def test_a_request_goes_when_its_guest_signs_in_as_someone_seated(ada, bob, code):
    phone = Person.guest("Bob")
    ok(phone.do("join", code))

    claim_races(phone.user, bob.user)

    assert names(ok(ada.do("let-in", code, player="bob"))) == [["Ada", "bob"], []]


def test_letting_in_the_last_one_who_is_kept_out_ends_the_waiting(ada, bob, cy, code, pest):
    ok(ada.do("remove", code, player="bob", keep_out=True))
    assert ok(ada.do("let-in", code, player="bob"))["approval"]
    assert rows(ok(bob.do("join", code))) == [("ada",), ("bob",)]

    assert not ok(ada.do("let-in", code, player=pest.player))["approval"]

    assert names(ok(cy.do("join", code))) == [["Ada", "bob", "cy"], []]


def test_only_so_many_can_wait(cy, code, monkeypatch):
    monkeypatch.setattr(approval, "MOST_APPLICANTS", 1)
    ok(cy.do("join", code))

    assert refusal(Person.guest("Dee").do("join", code)) == (409, "race_full")


def test_races_that_kept_someone_out_before_the_upgrade_need_approval(ada, code):
    other = ada.host()
    Race.objects.update(approval=False)

    run_again("approval_after_keep_outs")

    assert [ada.race(one)["approval"] for one in (code, other)] == [True, False]
