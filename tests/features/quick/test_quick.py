from datetime import datetime

import pytest

from accounts.models import User
from games.background.bots import claim_bots, script_bots
from games.models import Deal, Race
from games.solver.jobs import bot_moves
from tests.deals import FOR_A_GENTLE_RACE, stock_pool
from tests.features.ladder.climbing import AHEAD, begin, climb, quick
from tests.people import Person, boards_along, ok, refusal, rows
from tests.reading import snapshot_in
from tests.vectors import moves_to


@pytest.fixture(autouse=True)
def _easy_deals(db, clock):
    stock_pool(**FOR_A_GENTLE_RACE, count=3)


def test_a_quick_race_is_a_listed_sprint_of_six_seats_with_no_host(ada, visitor):
    race = quick(ada)

    expected = {"status": "lobby", "seats": 6, "host": None, "owner": None, "quick": True}
    expected |= {"variant": "emperor", "target": 20, "listed": True, "deal_grade": "easy"}
    assert {name: race[name] for name in expected} == expected
    assert refusal(visitor.post("quick/")) == (401, "not_signed_in")


def test_nobody_gets_a_hosts_powers(ada, bob):
    code = quick(ada)["code"]
    quick(bob)
    ok(ada.do("leave", code))

    tries = [bob.do("start", code), bob.do("bots", code, level="easy"), bob.change(code, seats=9)]
    assert set(map(refusal, tries)) == {(403, "not_host")}
    assert bob.race(code)["host"] is None


def seconds_to_wait(race, clock):
    return (datetime.fromisoformat(race["gathers_until"]) - clock.now).total_seconds()


def test_someone_alone_waits_three_seconds(ada, clock):
    code = quick(ada)["code"]
    clock.advance(seconds=2)
    assert ada.race(code)["status"] == "lobby"
    clock.advance(seconds=1)
    assert ada.race(code)["status"] == "countdown"


@pytest.mark.parametrize(("seconds", "wait"), [(29, 15), (30, 3)])
def test_a_lobby_waits_for_someone_else_who_has_just_finished(ada, bob, clock, seconds, wait):
    climb(clock, (bob, AHEAD))
    clock.advance(seconds=seconds)
    assert seconds_to_wait(quick(ada), clock) == wait


def test_ones_own_last_race_is_no_reason_to_wait(ada, clock):
    climb(clock, (ada, AHEAD))
    assert seconds_to_wait(quick(ada), clock) == 3


def test_nobody_waits_for_someone_who_walked_away_from_their_race(ada, bob, clock):
    code = begin(clock, bob)
    clock.advance(seconds=61)
    assert ada.race(code)["status"] == "finished"
    assert seconds_to_wait(quick(ada), clock) == 3


def test_someone_who_joins_by_its_link_makes_the_lobby_wait_too(ada, bob, clock):
    assert seconds_to_wait(ok(bob.do("join", quick(ada)["code"])), clock) == 15


def test_two_wait_fifteen_seconds_and_bots_make_the_field_up_to_three(ada, bob, clock):
    code = quick(ada)["code"]
    clock.advance(seconds=2)
    assert quick(bob)["code"] == code
    clock.advance(seconds=12)
    assert ada.race(code)["status"] == "lobby"

    clock.advance(seconds=1)

    race = ada.race(code)
    assert race["status"] == "countdown"
    assert rows(race, "kind") == [("ada", "member"), ("bob", "member"), ("bot~novice1", "bot")]


def test_a_quick_race_starts_when_all_are_ready_even_alone(ada, bob, cy):
    alone = ok(ada.do("ready", quick(ada)["code"], ready=True))
    assert [row["name"] for row in alone["standings"]] == ["Ada", "Jester", "Squire"]

    code = quick(bob)["code"]
    quick(cy)
    assert ok(bob.do("ready", code, ready=True))["status"] == "lobby"
    assert ok(cy.do("ready", code, ready=True))["status"] == "countdown"


def test_a_quick_race_starts_when_full_and_the_seventh_opens_another(clock):
    races = [quick(Person.guest(f"Racer {number}")) for number in range(7)]

    assert [race["status"] for race in races] == [*["lobby"] * 5, "countdown", "lobby"]
    assert {row["kind"] for row in races[5]["standings"]} == {"guest"}
    assert races[0]["code"] == races[5]["code"] != races[6]["code"]
    assert seconds_to_wait(races[6], clock) == 15


def test_asking_again_gives_the_same_race_until_ones_game_has_ended(ada, bob, clock):
    code = quick(ada)["code"]
    quick(bob)
    for seconds in (0, 15, 3):
        clock.advance(seconds=seconds)
        assert quick(ada)["code"] == code

    ada.play(code, moves_to(20))

    assert quick(ada)["code"] != code == quick(bob)["code"]


def test_a_race_whose_time_ran_out_unseen_is_not_given_again(ada, clock):
    code = quick(ada)["code"]
    ok(ada.do("ready", code, ready=True))
    clock.advance(minutes=6)
    assert quick(ada)["code"] != code


def test_after_the_last_one_leaves_the_next_player_opens_another(ada, bob):
    left = ok(ada.do("leave", quick(ada)["code"]))
    assert left["status"] == "cancelled"
    assert rows(quick(bob)) == [("bob",)]


def test_with_no_deal_at_hand_the_field_is_made_and_waits(ada):
    Deal.objects.all().delete()
    race = ok(ada.do("ready", quick(ada)["code"], ready=True))
    assert (race["status"], race["starts_at"], len(race["standings"])) == ("countdown", None, 3)


def test_the_novice_bot_is_slower_than_the_next_one(ada, clock):
    code = quick(ada)["code"]
    ok(ada.do("ready", code, ready=True))
    while claimed := claim_bots():  # how many rounds depends on the seats' ids, which seed the bots
        _, jobs = claimed
        script_bots(code, jobs, [bot_moves(*job) for job in jobs])
    clock.advance(seconds=3)
    ada.race(code)

    for _ in range(3):  # she moves, or the race would stop for her
        clock.advance(seconds=40)
        ada.play(code, ["draw"])

    moves = dict(rows(ada.race(code), "seq"))
    assert 15 <= moves["bot~novice1"] <= 28
    assert moves["bot~novice1"] < moves["bot~casual1"]


def test_the_button_makes_a_visitor_a_guest_with_a_seat(client):
    assert client.get("/quick/").url == "/"
    assert not Race.objects.exists()

    snapshot = snapshot_in(client.post("/quick/", follow=True))

    [row] = snapshot["race"]["standings"]
    assert (row["player"], row["kind"], row["name"][:6]) == (snapshot["you"], "guest", "Guest ")


def test_a_closed_site_refuses_the_button(client, settings):
    settings.SIGNUP = "closed"
    assert "This site is for its members." in client.post("/quick/", follow=True).text
    assert not User.objects.exists()


def test_the_front_pages_sample_is_a_race_that_the_first_bot_wins(client):
    sample = client.get("/quick/sample.json").json()

    games = list(sample["games"].values())
    ends = [sum(boards_along(sample["board"], steps)[-1]["foundations"]) for steps in games]
    assert ends == [sample["target"]] * 3
    assert min(games, key=lambda steps: steps[-1]["ms"]) is games[0]
