"""What a host can do, and what happens when nobody is there to do it."""

import pytest

from games.engine import commitment
from games.models import Deal
from tests.people import ok, refusal, rows


def test_changing_a_setting_clears_ready(ada, bob):
    code = ada.host(bob)
    bob.do("ready", code, ready=True)
    assert rows(ok(ada.change(code, seats=8)), "ready") == [("ada", False), ("bob", True)]

    race = ok(ada.change(code, variant="rank-and-file"))

    assert (race["variant"], race["seats"]) == ("rank-and-file", 8)
    assert rows(race, "ready") == [("ada", False), ("bob", False)]


def test_the_seed_can_be_chosen_and_given_up_again(ada):
    code = ada.host()

    chosen = ok(ada.change(code, seed="Friday"))
    secret = ok(ada.change(code, seed=None))

    assert (chosen["seed_chosen"], chosen["commitment"]) == (True, commitment("friday"))
    assert (secret["seed_chosen"], secret["commitment"]) == (False, Deal.objects.get().commitment)
    assert ok(ada.change(code, seed=None)) == secret


@pytest.mark.parametrize("settings", [{"seats": 1}, {"undo": "free"}, {"seed": "x", "seats": 99}])
def test_a_bad_change_changes_nothing(ada, bob, settings):
    code = ada.host(bob)
    before = ada.race(code)

    assert refusal(ada.change(code, **settings)) == (400, "invalid")
    assert ada.race(code) == before


def test_only_the_host_changes_and_removes_and_only_in_the_lobby(ada, bob, cy):
    code = ada.host(bob, cy)

    assert refusal(bob.change(code, seats=3)) == (403, "not_host")
    assert refusal(bob.do("remove", code, player="cy")) == (403, "not_host")
    assert rows(ok(ada.do("remove", code, player=" CY"))) == [("ada",), ("bob",)]
    assert refusal(ada.do("remove", code, player="cy")) == (404, "not_found")
    ada.do("start", code)
    assert refusal(ada.change(code, seats=3)) == (409, "race_started")
    assert refusal(ada.do("remove", code, player="bob")) == (409, "race_started")


def test_after_a_minute_away_the_hosts_powers_go_to_the_next_player_who_is_there(
    ada, bob, cy, clock
):
    code = ada.host(bob, cy)

    clock.advance(seconds=59)
    assert refusal(cy.do("start", code)) == (403, "not_host")
    clock.advance(seconds=1)

    assert ok(cy.do("start", code))["host"] == "cy"


@pytest.mark.parametrize(("listed", "minutes"), [(True, 15), (False, 12 * 60)])
def test_a_lobby_that_nobody_is_in_closes(ada, bob, clock, listed, minutes):
    code = ada.host(listed=listed)
    clock.advance(minutes=minutes - 1)
    ok(bob.do("join", code))

    clock.advance(minutes=minutes - 1)
    assert ada.race(code)["status"] == "lobby"
    clock.advance(minutes=1)
    assert ada.race(code)["status"] == "cancelled"
