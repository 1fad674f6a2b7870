from games.engine import VARIANTS, Playthrough, Rules, deal_cards
from games.models import Review
from tests.people import ok, refusal
from tests.server import wait_until
from tests.vectors import moves_to, vector

WON = vector("won", "rank-and-file")


def test_a_review_proves_its_claim_and_is_worked_out_once(site, ada, visitor):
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


def test_a_review_of_a_sprint_speaks_of_the_last_try_and_ends_at_the_line(site, ada):
    rules = Rules(VARIANTS["rank-and-file"], target=6, restarts=True)
    code = ada.start(seed=WON["seed"], variant="rank-and-file", target=6, restarts=True)
    moves = [*["draw"] * 64, "restart", *moves_to(4, "rank-and-file")]
    ada.play(code, moves)
    ada.do("resign", code)

    ok(ada.do("review", code, player="ada"))
    wait_until(lambda: Review.objects.get().is_done, seconds=120)

    review = ok(ada.get(f"races/{code}/review/", player="ada"))
    assert review["winnable_at"] == len(moves)
    moves += [step["move"] for step in review["steps"]]
    end = Playthrough.deal(rules, deal_cards(WON["seed"])).replay((0, move) for move in moves)
    assert (end.outcome, end.best) == ("won", 6)
