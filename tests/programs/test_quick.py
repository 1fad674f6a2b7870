"""Quick races keep people and programs apart, and people's deals come first."""

import pytest

from games.background import deals
from games.models import Deal, Race
from games.races.lobby import join_race
from games.solver.jobs import Search
from tests.deals import FOR_A_GENTLE_RACE, stock_pool
from tests.features.ladder.climbing import AHEAD, BEHIND, climb, ladder
from tests.people import ok, refusal, rows
from tests.text import browser_of
from tests.vectors import moves_to, vector

pytestmark = pytest.mark.usefixtures("clock", "db")
FOUND = Search(1, 10, (vector("won")["seed"], moves_to(20), "easy"))


def quick(person):
    return ok(person.post("quick/"))


def pooled():
    return Deal.objects.filter(pooled=True).count()


def test_people_and_programs_gather_in_lobbies_of_their_own(ada, bob, hal, robby):
    *_, people, programs = map(quick, (ada, hal, bob, robby))

    assert (people["open_to"], rows(people)) == ("people", [("ada",), ("bob",)])
    assert (programs["open_to"], rows(programs)) == ("programs", [("hal",), ("robby",)])


def test_programs_climb_the_ladder_against_each_other_and_the_bots(hal, robby, clock):
    code = climb(clock, (hal, AHEAD), (robby, BEHIND))

    assert [row["kind"] for row in hal.race(code)["standings"]] == ["member", "bot", "member"]
    assert ladder(hal)["rating"] > ladder(robby)["rating"]


def test_nobody_waits_for_a_program_that_has_just_finished(ada, hal, clock):
    climb(clock, (hal, AHEAD))
    code = quick(ada)["code"]

    clock.advance(seconds=3)

    assert ada.race(code)["status"] == "countdown"


@pytest.mark.parametrize(("racer", "other"), [("ada", "hal"), ("hal", "ada")])
def test_neither_gets_in_by_the_code_the_queue_or_a_rematch(request, clock, racer, other):
    racer, other = map(request.getfixturevalue, (racer, other))
    finished = climb(clock, (racer, AHEAD))

    tries = [other.do("queue", finished, queued=True), other.do("rematch", finished)]
    tries.append(other.do("join", ok(racer.do("rematch", finished))["code"]))
    tries.append(other.do("join", quick(racer)["code"]))

    assert [refusal(one) for one in tries] == [(403, "not_allowed")] * 4
    assert {one.json()["message"][:17] for one in tries} == {"This race is for "}
    assert not other.user.seats.exists()


def test_the_front_page_offers_only_the_lobby_that_its_reader_may_join(ada, bob, hal, robby):
    people, programs = quick(ada)["code"], quick(hal)["code"]

    pages = [browser_of(reader).get("/").text for reader in (bob, robby)]

    assert [(people in page, programs in page) for page in pages] == [(True, False), (False, True)]


@pytest.mark.parametrize("route", ["quick/", "races/"])
def test_programs_take_a_deal_only_from_a_full_pool(ada, hal, robby, settings, route):
    settings.POOL = 2
    stock_pool(**FOR_A_GENTLE_RACE, count=2)
    asked = {"winnable": True, **FOR_A_GENTLE_RACE}

    first, second = ok(robby.post("races/", **asked)), ok(hal.post(route, **asked))

    assert (bool(first["commitment"]), second["commitment"]) == (True, None)
    assert (deals.deal_to_a_waiting_race(), pooled()) == (False, 1)
    assert quick(ada)["commitment"]


def test_programs_get_a_deal_that_is_sought_for_them_once_no_person_waits(ada, hal, settings):
    settings.POOL = 2
    programs, people = quick(hal)["code"], quick(ada)["code"]
    sought = []

    while wanted := deals.wanted_by_a_race():
        sought.append(wanted.code)
        deals.report_search(wanted, FOUND)
        deals.deal_to_a_waiting_race()

    assert sought == [people, programs]
    assert (Race.objects.filter(deal=None).count(), pooled()) == (0, 0)


def test_a_programs_race_is_served_as_anyones_once_a_person_joins(ada, hal, settings):
    settings.POOL = 2
    stock_pool(**FOR_A_GENTLE_RACE)
    code = hal.host(winnable=True, **FOR_A_GENTLE_RACE)
    assert not deals.deal_to_a_waiting_race()

    join_race(code, ada.user)

    assert deals.deal_to_a_waiting_race()
