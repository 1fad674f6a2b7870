"""The real solver, in the side processes."""

import pytest

from games.engine import Record
from games.models import Deal
from games.races.formats import GENTLE
from games.solver.jobs import find_deal
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won", "rank-and-file")
pytestmark = pytest.mark.usefixtures("site")


def finished(person, code):
    return wait_until(lambda: person.race(code)["status"] == "finished", seconds=120)


def test_a_winnable_deal_is_found_on_demand_and_its_line_wins(ada):
    code = ada.start(variant="rank-and-file", winnable=True)

    wait_until(lambda: ada.race(code)["status"] == "running", seconds=120)

    assert ada.play(code, Deal.objects.get(races__code=code).line)["status"] == "won"


def test_a_sprints_deal_is_found_on_demand_and_its_line_ends_at_the_finish(ada):
    code = ada.start(**GENTLE)

    wait_until(lambda: ada.race(code)["status"] == "running", seconds=120)

    assert ada.race(code)["deal_grade"] == "easy"
    assert ada.play(code, Deal.objects.get(races__code=code).line)["status"] == "won"


def test_a_search_in_vain_tries_many_seeds_and_ends():
    search = find_deal("emperor", 1, ["hard"])

    assert (search.found, search.tried > 1) == (None, True)


def test_a_bot_plays_a_game_that_verifies(ada):
    code = ada.host(seed=WON["seed"], variant="rank-and-file", countdown=0)
    ada.do("bots", code, level="easy")
    ada.do("ready", code, ready=True)
    ada.do("resign", code)

    assert finished(ada, code)

    assert Record.parse(ada.get(f"races/{code}/record/").content).verify()[1].seq > 64
