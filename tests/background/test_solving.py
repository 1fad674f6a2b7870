"""The real solver, in the side processes."""

import pytest

from games.engine import Record
from games.models import Deal
from games.races.formats import GENTLE
from games.solver.jobs import find_deal
from tests.people import ok
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won", "rank-and-file")
pytestmark = pytest.mark.usefixtures("site")


def wait_for_status(person, code, status):
    """A side process has the lowest priority, and a deal is found by chance."""
    wait_until(lambda: person.race(code)["status"] == status, seconds=400)


def test_a_winnable_deal_is_found_on_demand_and_its_line_wins(ada):
    code = ada.start(variant="rank-and-file", winnable=True)

    wait_for_status(ada, code, "running")

    assert ada.play(code, Deal.objects.get(races__code=code).line)["status"] == "won"


def test_a_sprints_deal_is_found_on_demand_and_its_line_ends_at_the_finish(ada):
    code = ada.start(**GENTLE)

    wait_for_status(ada, code, "running")

    assert ada.race(code)["deal_grade"] == "easy"
    assert ada.play(code, Deal.objects.get(races__code=code).line)["status"] == "won"


def test_a_search_in_vain_tries_many_seeds_and_ends():
    search = find_deal("emperor", 1, ["hard"])

    assert (search.found, search.tried > 1) == (None, True)


def test_a_bot_plays_a_game_that_verifies(ada):
    code = ada.host(seed=WON["seed"], variant="rank-and-file", countdown=0)
    ok(ada.do("bots", code, level="easy"))
    ok(ada.do("ready", code, ready=True))
    ok(ada.do("resign", code))

    wait_for_status(ada, code, "finished")

    assert Record.parse(ada.get(f"races/{code}/record/").content).verify()[1].seq > 64
