"""The real solver, in the hub's side processes."""

import pytest

from games.engine import VARIANTS, Playthrough, Record, Rules, deal_cards
from games.models import Deal, Review
from tests.people import ok, refusal
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won", "rank-and-file")
pytestmark = pytest.mark.usefixtures("site")


def finished(person, code):
    return wait_until(lambda: person.race(code)["status"] == "finished", seconds=120)


def test_a_winnable_deal_is_found_on_demand_and_its_line_wins(ada):
    code = ada.start(variant="rank-and-file", winnable=True)

    wait_until(lambda: ada.race(code)["status"] == "running", seconds=120)

    assert ada.play(code, Deal.objects.get().line)["status"] == "won"


def test_a_bot_plays_a_game_that_verifies(ada):
    code = ada.host(seed=WON["seed"], variant="rank-and-file", countdown=0)
    ada.do("bots", code, level="easy")
    ada.do("ready", code, ready=True)
    ada.do("resign", code)

    assert finished(ada, code)

    assert Record.parse(ada.get(f"races/{code}/record/").content).verify()[1].seq > 64


def test_a_review_proves_its_claim_and_is_worked_out_once(ada, visitor):
    code = ada.start(seed=WON["seed"], variant="rank-and-file")
    ada.play(code, WON["moves"][:-20])
    assert refusal(ada.do("review", code, player="ada")) == (409, "not_finished")
    ada.do("resign", code)
    assert refusal(visitor.get(f"races/{code}/review/", player="ada")) == (404, "not_found")

    assert ok(ada.do("review", code, player="ada"))["winnable_at"] is None
    wait_until(lambda: Review.objects.get().is_done, seconds=120)

    review = ok(visitor.get(f"races/{code}/review/", player="ada"))
    assert (review["progress"], review["winnable_at"]) == (1, len(WON["moves"]) - 20)
    moves = WON["moves"][:-20] + [step["move"] for step in review["steps"]]
    start = Playthrough.deal(Rules(VARIANTS["rank-and-file"]), deal_cards(WON["seed"]))
    assert start.replay((0, move) for move in moves).outcome == "won"
    assert ok(ada.do("review", code, player="ada")) == review
