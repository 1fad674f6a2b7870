"""Whoever made the evening stays in charge of it, and can keep someone out."""

import pytest

from accounts.models import User
from games.features.user_data.actions import delete_account
from games.models import Mute
from games.races.lobby import start_race
from games.races.moves import resign
from games.races.settings import create_race
from tests.people import PASSWORD, Person, ok, refusal, rows
from tests.races.helpers import resign_all

NOT_ALLOWED = (403, "not_allowed")


def finish(code, *people):
    ok(people[0].do("start", code))
    return resign_all(code, *people)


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


def test_whoever_presses_rematch_first_does_not_become_the_owner(ada, bob):
    first = finish(ada.host(bob, countdown=0), ada, bob)
    second = ok(bob.do("rematch", first))
    assert (second["host"], second["owner"]) == ("bob", "ada")

    assert ok(ada.change(second["code"], seats=3))["seats"] == 3
    third = ok(bob.do("rematch", finish(second["code"], bob)))
    assert third["owner"] == "ada"


@pytest.mark.parametrize(("action", "body"), [("leave", {}), ("remove", {"player": "ada"})])
def test_an_owner_who_leaves_a_lobby_is_the_owner_no_more(ada, bob, action, body):
    code = ada.host(bob, countdown=0)

    race = ok(ada.do(action, code, **body))

    assert (race["host"], race["owner"]) == ("bob", None)
    assert refusal(ada.do("start", code)) == (403, "not_host")
    assert ok(bob.do("rematch", finish(code, bob)))["owner"] is None


def test_a_guest_who_signs_in_still_owns_a_rematch_that_they_have_not_joined(ada, bob, client):
    client.post("/accounts/guest/", {"name": "Gil"})
    code = create_race(User.objects.get(name="Gil"), countdown=0).code
    ok(bob.do("join", code))
    start_race(code, User.objects.get(name="Gil"))
    resign(code, User.objects.get(name="Gil"))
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

    delete_account(User.objects.get(username="bob"))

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


def test_newcomers_do_not_start_a_rematch_before_someone_of_the_last_race_has_come(ada, bob, cy):
    first, dee = finish(ada.host(bob, countdown=0), ada, bob), Person.guest("Dee")
    code = ok(cy.do("rematch", first))["code"]
    ok(dee.do("join", code))

    assert refusal(cy.do("start", code)) == NOT_ALLOWED
    assert refusal(cy.do("remove", code, player="bob", keep_out=True)) == NOT_ALLOWED
    assert refusal(cy.do("let-in", code, player="eve")) == NOT_ALLOWED
    assert refusal(cy.do("mute", code, player="bob", muted=False)) == NOT_ALLOWED
    ok(cy.do("ready", code, ready=True))
    assert ok(dee.do("ready", code, ready=True))["status"] == "lobby"

    ok(bob.do("join", code))
    assert ok(bob.do("ready", code, ready=True))["status"] == "running"


def test_a_bot_gives_its_seat_to_a_player_of_the_last_race(ada, bob):
    first = finish(ada.host(bob, countdown=0, seats=2), ada, bob)
    code = ok(bob.do("rematch", first))["code"]
    ok(bob.do("bots", code, level="easy"))

    assert rows(ok(ada.do("rematch", first))) == [("bob",), ("ada",)]


def test_muting_and_keeping_out_reach_a_rematch_that_is_already_open(ada, bob, cy):
    first = finish(ada.host(bob, cy, countdown=0), ada, bob, cy)
    code = ok(bob.do("rematch", first))["code"]
    ok(cy.do("join", code))

    ok(ada.do("mute", first, player="bob", muted=True))
    ok(ada.do("remove", first, player="cy", keep_out=True))

    race = ada.race(code)
    assert (keys(race["muted"]), keys(race["kept_out"])) == (["bob"], ["cy"])
    assert rows(race) == [("bob",)]
    ok(ada.do("mute", first, player="bob", muted=False))
    assert ada.race(code)["muted"] == []


def test_the_host_of_an_earlier_race_has_no_say_in_a_later_one(ada, bob, cy):
    second = ok(bob.do("rematch", finish(ada.host(bob, cy, countdown=0), ada, bob, cy)))["code"]
    ok(cy.do("join", second))
    third = ok(cy.do("rematch", finish(second, bob, cy)))["code"]

    ok(bob.do("remove", second, player="cy", keep_out=True))

    assert rows(cy.race(third)) == [("cy",)]


def test_someone_kept_out_during_a_race_plays_it_out_and_is_not_awaited(ada, bob, cy):
    code = ada.start(bob)
    ok(cy.do("queue", code, queued=True))
    assert refusal(ada.do("remove", code, player="bob")) == (409, "race_started")

    ok(ada.do("remove", code, player="bob", keep_out=True))
    assert ok(ada.do("remove", code, player="cy", keep_out=True))["queue"] == []

    assert refusal(bob.do("chat", code, text="Oi")) == NOT_ALLOWED
    assert bob.play(code, ["draw"])["seq"] == 1
    for person in ada, bob:
        ok(person.do("resign", code))
    race = ok(ada.do("rematch", code))
    assert (race["awaited"], keys(race["kept_out"])) == ([], ["bob", "cy"])


def test_a_namesake_keeps_their_number_in_races_that_the_other_sits_out(ada):
    sam, other = Person.guest("Sam"), Person.guest("Sam")
    first = finish(ada.host(sam, countdown=0), ada, sam)
    second = ok(ada.do("rematch", first))["code"]
    ok(other.do("join", second))
    finish(second, ada, other)

    table = ok(ada.get(f"races/{second}/series/"))["standings"]
    marks = {row["player"]: row["mark"] for row in table if row["name"] == "Sam"}
    for code, person in (first, sam), (second, other):
        assert ada.race(code)["standings"][1]["mark"] == marks[person.player]
