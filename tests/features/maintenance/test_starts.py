"""Every way in which a race starts, during maintenance and after it."""

import pytest

from accounts.models import User
from emperor_site.common import steady
from games.features.maintenance.actions import turn_off, turn_on
from games.features.maintenance.resuming import steps_to_resume
from games.models import Heartbeat, Race, Seat
from games.races.seating import update_seen_at
from tests.deals import offer_deal
from tests.people import Person, ok, refusal, rows
from tests.results import begin_daily, finish

from .helpers import end_maintenance

pytestmark = pytest.mark.usefixtures("known_deal")
REFUSED = (409, "maintenance")


def are_there(*people):
    update_seen_at(Seat.objects.filter(user__in=[person.user for person in people]))


def all_ready(host, *others):
    code = host.host(*others, countdown=0)
    for person in (host, *others):
        ok(person.do("ready", code, ready=True))
    return code


def test_start_is_refused_until_it_is_off(ada, bob):
    code = ada.host(bob, countdown=0)
    turn_on()

    assert refusal(ada.do("start", code)) == REFUSED
    assert ada.race(code)["status"] == "lobby"
    turn_off()
    assert ok(ada.do("start", code))["status"] == "running"


def test_races_that_have_been_started_go_on(ada, bob, cy, clock):
    running, counting = ada.start(), bob.start(countdown=5)
    awaiting_a_deal = cy.start(winnable=True)
    turn_on()

    offer_deal()
    clock.advance(seconds=5)

    for person, code in [(ada, running), (bob, counting), (cy, awaiting_a_deal)]:
        assert person.play(code, ["draw"])["seq"] == 1


@pytest.mark.parametrize("path", ["/solo/", "/bot/", "/daily/", "/r/{}/ghosts/"])
def test_a_button_that_starts_a_game_says_why_not_and_leaves_nothing(client, ada, path):
    code = finish((ada, 3))
    turn_on()

    page = client.post(path.format(code), {"name": "Gil"}, follow=True)

    assert "No race can start during maintenance." in page.text
    assert (Race.objects.count(), User.objects.count()) == (1, 1)


def test_no_daily_try_is_used_up_and_one_that_has_begun_is_found(ada, bob, clock):
    begun = begin_daily(ada, clock)
    turn_on()

    assert ok(ada.post("daily/"))["code"] == begun
    assert refusal(bob.post("daily/")) == REFUSED
    clock.advance(hours=1)
    end_maintenance()
    assert ok(bob.post("daily/"))["status"] == "countdown"


def test_practice_is_refused_and_starting_over_ends_no_game(ada):
    code = finish((ada, 5))
    practice = ok(ada.do("practice", code, player="ada", seq=2))["code"]
    turn_on()

    assert refusal(ada.do("practice", code, player="ada", seq=2)) == REFUSED
    assert refusal(ada.do("practice/again", practice)) == REFUSED
    assert ada.game(practice)["status"] == "playing"


def test_a_lobby_in_which_all_are_ready_starts_afterwards(ada, bob, clock):
    turn_on()
    code = all_ready(ada, bob)
    ok(ada.do("bots", code, level="easy"))
    clock.advance(minutes=10)
    assert ada.race(code)["status"] == "lobby"

    are_there(ada, bob)
    end_maintenance()

    assert ada.race(code)["status"] == "running"
    assert steps_to_resume() == []


def test_it_then_waits_for_whoever_has_gone_away(ada, bob, clock):
    turn_on()
    code = all_ready(ada, bob)
    clock.advance(minutes=10)

    are_there(ada)
    end_maintenance()

    assert rows(ada.race(code), "ready") == [("ada", True), ("bob", False)]
    assert ok(bob.do("ready", code, ready=True))["status"] == "running"


def test_after_a_restart_pages_have_time_to_come_back(ada, bob, clock):
    turn_on()
    code = all_ready(ada, bob)
    clock.advance(minutes=10)
    Heartbeat.objects.create(pk=1, at=steady.now(), resumed_at=steady.now())

    end_maintenance()
    assert rows(ada.race(code), "ready") == [("ada", True), ("bob", True)]

    clock.advance(seconds=15)
    Heartbeat.objects.update(at=steady.now())
    are_there(ada, bob)
    end_maintenance()
    assert ada.race(code)["status"] == "running"


def test_a_rematch_is_made_and_waits(ada, bob):
    code = ada.start(bob)
    turn_on()
    for person in (ada, bob):
        ok(person.do("resign", code))
        ok(person.do("queue", code, queued=True))

    rematch = ok(ada.do("rematch", code))

    assert (rematch["status"], rows(rematch, "ready")) == ("lobby", [("ada", True), ("bob", True)])
    end_maintenance()
    assert ada.race(rematch["code"])["status"] == "running"


def test_a_quick_race_gathers_again_without_those_who_have_gone(ada, bob, clock):
    code = ok(ada.post("quick/"))["code"]
    turn_on()
    ok(bob.post("quick/"))
    clock.advance(minutes=20)
    assert ada.race(code)["status"] == "lobby"

    are_there(ada)
    end_maintenance()

    clock.advance(seconds=14)
    race = ada.race(code)
    assert (race["status"], rows(race)) == ("lobby", [("ada",)])
    clock.advance(seconds=1)
    assert ada.race(code)["status"] == "countdown"


def test_a_full_quick_race_that_waits_turns_nobody_away(db):
    turn_on()

    races = [ok(Person.guest(f"Guest {n}").post("quick/")) for n in range(7)]

    assert [len(race["standings"]) for race in races] == [1, 2, 3, 4, 5, 6, 1]
    assert {race["status"] for race in races} == {"lobby"}


def test_a_lobby_is_idle_only_from_the_end_of_maintenance(ada, visitor, clock):
    code = ada.host(listed=True)
    turn_on()
    clock.advance(hours=1)
    assert visitor.race(code)["status"] == "lobby"
    clock.advance(minutes=14)
    end_maintenance()

    clock.advance(minutes=14)
    assert visitor.race(code)["status"] == "lobby"
    clock.advance(minutes=1)
    assert visitor.race(code)["status"] == "cancelled"
