"""Whoever made the evening stays in charge of it, and can keep someone out."""

import pytest

from accounts.models import User
from games import actions
from games.models import Mute
from tests.people import PASSWORD, Person, ok, refusal, rows

NOT_ALLOWED = (403, "not_allowed")


def finish(code, *people):
    ok(people[0].do("start", code))
    for person in people:
        ok(person.do("resign", code))
    return code


def keys(people):
    return [person["player"] for person in people]


def test_the_owner_keeps_every_power_after_the_hosts_have_passed_on(ada, bob, cy, clock):
    code = ada.host(bob, cy)
    clock.advance(minutes=2)
    race = ok(bob.change(code, seats=5))
    assert (race["host"], race["owner"]) == ("bob", "ada")

    ok(ada.change(code, seats=6))
    ok(ada.do("bots", code, level="easy"))
    ok(ada.do("mute", code, player="bob", muted=True))
    ok(ada.do("remove", code, player="cy"))
    race = ok(ada.do("start", code))

    assert (race["host"], race["owner"], race["status"]) == ("bob", "ada", "countdown")


def test_the_owner_is_neither_removed_nor_muted(ada, bob, clock):
    code = ada.host(bob)
    clock.advance(minutes=2)

    assert refusal(bob.do("remove", code, player="ada", keep_out=True)) == NOT_ALLOWED
    assert refusal(bob.do("mute", code, player="ada", muted=True)) == NOT_ALLOWED
    assert rows(ada.race(code)) == [("ada",), ("bob",)]


def test_whoever_presses_rematch_first_does_not_take_the_evening(ada, bob):
    first = finish(ada.host(bob, countdown=0), ada, bob)
    second = ok(bob.do("rematch", first))
    assert (second["host"], second["owner"]) == ("bob", "ada")

    assert ok(ada.change(second["code"], seats=3))["seats"] == 3
    third = ok(bob.do("rematch", finish(second["code"], bob)))
    assert third["owner"] == "ada"


@pytest.mark.parametrize(("action", "body"), [("leave", {}), ("remove", {"player": "ada"})])
def test_an_owner_who_leaves_a_lobby_gives_the_evening_up(ada, bob, action, body):
    code = ada.host(bob, countdown=0)

    race = ok(ada.do(action, code, **body))

    assert (race["host"], race["owner"]) == ("bob", None)
    assert refusal(ada.do("start", code)) == (403, "not_host")
    assert ok(bob.do("rematch", finish(code, bob)))["owner"] is None


def test_a_guest_who_signs_in_still_owns_a_rematch_that_they_have_not_joined(ada, bob, client):
    client.post("/accounts/guest/", {"name": "Gil"})
    code = actions.create_race(User.objects.get(name="Gil"), countdown=0).code
    ok(bob.do("join", code))
    actions.start_race(code, User.objects.get(name="Gil"))
    actions.resign(code, User.objects.get(name="Gil"))
    ok(bob.do("resign", code))
    again = ok(bob.do("rematch", code))["code"]

    client.post("/accounts/login/", {"username": "ada", "password": PASSWORD})

    race = ok(ada.change(again, seats=4))
    assert (race["owner"], keys(race["awaited"])) == ("ada", ["ada"])


def test_a_guest_who_signs_in_beside_their_own_seat_leaves_none_behind(ada, bob, client):
    code = bob.host(ada)
    client.post(f"/r/{code}/", {"name": "Ada by phone"})

    client.post("/accounts/login/", {"username": "ada", "password": PASSWORD})

    assert rows(bob.race(code)) == [("bob",), ("ada",)]


def test_someone_who_is_only_removed_may_come_back(ada, bob):
    code = ada.host(bob)
    assert ok(ada.do("remove", code, player="bob"))["kept_out"] == []
    assert rows(ok(bob.do("join", code))) == [("ada",), ("bob",)]


def test_someone_kept_out_stays_out_of_every_rematch_until_they_are_let_in(ada, bob):
    code = ada.host(bob, countdown=0)
    assert keys(ok(ada.do("remove", code, player="bob", keep_out=True))["kept_out"]) == ["bob"]
    assert refusal(bob.do("join", code)) == NOT_ALLOWED
    assert refusal(bob.do("chat", code, text="Oi")) == NOT_ALLOWED
    ok(ada.do("start", code))
    assert refusal(bob.do("queue", code, queued=True)) == NOT_ALLOWED
    ok(ada.do("resign", code))
    assert refusal(bob.do("rematch", code)) == NOT_ALLOWED
    second = finish(ok(ada.do("rematch", code))["code"], ada)
    third = ok(ada.do("rematch", second))["code"]
    for action, link in [("rematch", code), ("rematch", second), ("join", third)]:
        assert refusal(bob.do(action, link)) == NOT_ALLOWED
    assert refusal(bob.do("let-in", third, player="bob")) == (403, "not_host")

    assert ok(ada.do("let-in", third, player="Bob"))["kept_out"] == []

    ok(bob.do("chat", code, text="Sorry"))
    assert rows(ok(bob.do("rematch", second))) == [("ada",), ("bob",)]


def test_a_guest_who_is_kept_out_stays_out_as_a_member(ada):
    guest = Person.guest("Dee")
    code = ada.host(guest)
    ok(ada.do("remove", code, player=guest.player, keep_out=True))

    ok(guest.post("accounts/", username="Delia", password=PASSWORD))

    assert refusal(guest.do("join", code)) == NOT_ALLOWED
    assert keys(ada.race(code)["kept_out"]) == ["delia"]


def test_a_spectator_who_has_spoken_can_be_kept_out(ada, bob):
    code = ada.host()
    ok(bob.do("chat", code, text="Spam"))

    ok(ada.do("remove", code, player="bob", keep_out=True))

    assert refusal(bob.do("join", code)) == NOT_ALLOWED


def test_a_deleted_account_leaves_no_mute_and_an_older_one_can_be_lifted(ada, bob, cy):
    code = ada.host(bob, cy)
    for player in ("bob", "cy"):
        ok(ada.do("mute", code, player=player, muted=True))
    Mute.objects.filter(player="cy").update(user=None)  # as a deletion once left it

    actions.delete_account(User.objects.get(username="bob"))

    assert keys(ada.race(code)["muted"]) == ["cy"]
    assert ok(ada.do("mute", code, player="cy", muted=False))["muted"] == []


def test_the_race_names_who_chose_its_seed_after_they_have_left(ada, bob):
    code = ada.host(bob, seed="friday")

    race = ok(ada.do("leave", code))

    assert (race["host"], race["seed_chosen_by"]["name"]) == ("bob", "Ada")
    assert ok(bob.change(code, seed="monday"))["seed_chosen_by"]["name"] == "bob"
    assert ok(bob.change(code, seed=None))["seed_chosen_by"] is None


def test_a_shared_board_names_who_stopped_it(ada, bob):
    code = ada.start(bob, together=True)
    assert ada.race(code)["stopped_by"] is None

    ok(bob.do("resign", code))

    assert ok(ada.do("resign", code))["stopped_by"] == "bob"
