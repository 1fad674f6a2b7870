"""Making an account a program's, whatever it is in the middle of."""

import pytest
from django.test import Client

from games.features.moderation.actions import void_game
from games.features.user_data.actions import switch_to_program
from games.models import Game, LadderChange, Rating
from games.races.moves import resign
from tests.features.ladder.climbing import AHEAD, begin, climb, ladder
from tests.people import PASSWORD, Person, ok, rows
from tests.results import WON, finish, finish_daily
from tests.text import browser_of, section, table_in, words
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")
SWITCH = "/accounts/program/"


def switch_back(admin, person):
    path = f"/admin/accounts/user/{person.user.pk}/switch_back/"
    return words(admin.post(path, {"reason": "A slip."}, follow=True).text)


def test_the_switch_says_what_follows_and_asks_for_the_password(ada, member):
    assert SWITCH in member.get("/accounts/").text
    assert "You cannot switch it back." in member.get(SWITCH).text
    assert "That is not your password." in member.post(SWITCH, {"password": "wrong"}).text
    assert not ada.user.program

    page = member.post(SWITCH, {"password": PASSWORD}, follow=True)

    assert "This account is a program’s." in section(page, "program")
    assert ok(ada.get("players/ada/"))["program"] is True


def test_no_form_and_no_route_switches_it_back(hal, admin):
    browser_of(hal).post(SWITCH, {"password": PASSWORD, "program": ""})
    hal.post("accounts/", username="hal2", password=PASSWORD, program=False)
    form = {"username": "hal", "name": "Hal", "is_active": "on", "program": ""}
    admin.post(f"/admin/accounts/user/{hal.user.pk}/change/", form)

    assert (hal.user.name, hal.user.program) == ("Hal", True)


def test_a_guest_must_sign_up_first(db):
    guest = Person.guest("Dee")

    assert browser_of(guest).post(SWITCH).status_code == 403
    assert not guest.user.program


def test_its_ratings_move_and_its_daily_result_leaves_the_table(ada, bob, clock, client):
    code = finish((ada, 60), (bob, 20), rated=True)
    climb(clock, (ada, AHEAD))
    finish_daily(ada, clock)
    before = ada.race(code)["standings"]

    switch_to_program(ada.user)

    assert "Ada" not in client.get("/leaderboard/").text
    assert sum("Ada program" in row for row in table_in(client.get("/leaderboard/programs/"))) == 2
    assert table_in(client.get("/daily/?format=full"), "table") == []
    assert "Programs are not in the table." in browser_of(ada).get("/daily/").text
    assert ada.race(code)["standings"] == before


def test_in_a_rated_race_it_is_tagged_at_once_and_changes_no_persons_rating(ada, bob):
    lobby, running = bob.host(ada), ada.start(bob, rated=True)
    ada.play(running, WON["moves"][:60])
    bob.play(running, WON["moves"][:20])

    switch_to_program(ada.user)
    for person in (ada, bob):
        resign(running, person.user)

    assert rows(bob.race(lobby), "program") == [("bob", False), ("ada", True)]
    assert rows(bob.race(running), "program") == [("ada", True), ("bob", False)]
    assert not Rating.objects.exists()


def become_a_program(how, guest):
    if how == "signing up":
        ok(guest.post("accounts/", username="robot", password=PASSWORD, program=True))
    else:
        browser_of(guest).post("/accounts/login/", {"username": "hal", "password": PASSWORD})


@pytest.mark.parametrize("seconds", [0, 15], ids=["lobby", "countdown"])
def test_it_leaves_a_quick_race_of_people_that_has_not_begun(ada, bob, clock, seconds):
    [code] = {ok(person.post("quick/"))["code"] for person in (ada, bob)}
    clock.advance(seconds=seconds)

    switch_to_program(ada.user)

    assert ("ada",) not in rows(bob.race(code))
    assert ok(ada.post("quick/"))["open_to"] == "programs"


@pytest.mark.parametrize("how", ["signing up", "signing in"])
def test_so_does_a_guest_whose_games_go_to_a_program(bob, hal, how):
    guest = Person.guest("Dee")
    [code] = {ok(person.post("quick/"))["code"] for person in (guest, bob)}

    become_a_program(how, guest)

    assert rows(bob.race(code)) == [("bob",)]


@pytest.mark.parametrize("how", ["signing up", "signing in"])
def test_in_a_running_quick_race_it_stops_and_is_no_persons_rival(bob, hal, clock, how):
    guest = Person.guest("Dee")
    code = begin(clock, guest, bob)
    guest.race(code)
    guest.play(code, moves_to(AHEAD))

    become_a_program(how, guest)
    resign(code, bob.user)

    assert rows(bob.race(code), "status", "program")[0] == (guest.player, "resigned", True)
    [duel_with_the_bot] = LadderChange.objects.get(seat__player="bob").duels
    assert duel_with_the_bot[1] == 0  # only a bot's rating is that sure


def test_in_an_event_it_stays_and_is_tagged(ada, bob):
    code = ok(bob.post("events/", name="Friday"))["code"]
    ok(ada.post(f"events/{code}/join/"))

    switch_to_program(ada.user)

    entrants = ok(bob.get(f"events/{code}/"))["entrants"]
    assert [one["player"] for one in entrants if one.get("program")] == ["ada"]


def test_a_superuser_undoes_a_mistake_and_the_earlier_rating_returns(ada, clock, admin):
    climb(clock, (ada, AHEAD))
    switch_to_program(ada.user)

    assert "Made it a person's again." in switch_back(admin, ada)
    assert "Ada" in section(Client().get("/leaderboard/"), "ladder")


def test_a_moderator_cannot(hal, moderator):
    assert "Only a superuser can do that." in switch_back(moderator, hal)
    assert hal.user.program


@pytest.mark.parametrize("kind", ["quick", "rated"])
def test_nor_can_anyone_until_what_it_earned_as_a_program_is_voided(hal, robby, clock, admin, kind):
    if kind == "quick":
        climb(clock, (hal, AHEAD))
    else:
        finish((hal, 60), (robby, 20), rated=True)

    assert "Void those results first." in switch_back(admin, hal)
    assert hal.user.program

    void_game(Game.objects.get(seats__player="hal"))
    switch_back(admin, hal)

    assert (hal.user.program, ladder(hal)) == (False, None)
    assert ok(hal.get("players/hal/"))["ratings"] == {}


def test_nor_while_it_is_in_a_race_that_would_rate_it(hal, admin):
    hal.post("quick/")

    assert "That account is in a race." in switch_back(admin, hal)
    assert hal.user.program
