from games.engine import VARIANTS, Playthrough, Rules, deal_cards
from games.features.reviews.jobs import advance_review, claim_review
from games.features.reviews.search import search_a_round
from games.models import Game, Review
from tests import made_up_language
from tests.made_up_language import CODE, english, faults
from tests.migrating import run_again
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


def test_a_review_of_a_sprint_speaks_of_the_try_that_set_the_score_and_ends_at_the_line(site, ada):
    rules = Rules(VARIANTS["rank-and-file"], target=6, restarts=True)
    code = ada.start(seed=WON["seed"], variant="rank-and-file", target=6, restarts=True)
    moves = [*["draw"] * 64, "restart", *moves_to(4, "rank-and-file")]
    ada.play(code, moves)
    ada.do("resign", code)

    ok(ada.do("review", code, player="ada"))
    wait_until(lambda: Review.objects.get().is_done, seconds=120)

    review = ok(ada.get(f"races/{code}/review/", player="ada"))
    assert (review["try_number"], review["winnable_at"]) == (2, len(moves))
    moves += [step["move"] for step in review["steps"]]
    end = Playthrough.deal(rules, deal_cards(WON["seed"])).replay((0, move) for move in moves)
    assert (end.outcome, end.best) == ("won", 6)


def stored_by_a_release(player, moves, **review):
    code = player.start(seed=vector("won")["seed"], target=6, restarts=True, undo="free", seats=1)
    if player.play(code, moves)["status"] == "playing":
        ok(player.do("resign", code))
    Review.objects.create(game=Game.objects.get(race__code=code), is_done=True, **review)
    return code


def test_reviews_that_a_release_may_have_got_wrong_are_made_again(ada):
    line, three = moves_to(6), moves_to(3)
    end = len(three)
    codes = [
        stored_by_a_release(ada, ["draw", "restart", *line], proven=len(line) + 2, doubted=99),
        stored_by_a_release(ada, three, proven=end, line=line[end:], doubted=end + 1),
        stored_by_a_release(ada, three, proven=1, line=line[1:], doubted=2),  # a time-out
        stored_by_a_release(ada, [line[0], "undo", *three], proven=1, line=line[1:], doubted=2),
        stored_by_a_release(ada, [*three, "restart"], proven=end + 1, line=line, doubted=end + 2),
        stored_by_a_release(ada, ["draw", "restart", *three], proven=1, doubted=2),  # no win
    ]

    def read(*fields):
        reviews = [ok(ada.get(f"races/{code}/review/", player="ada")) for code in codes]
        return [tuple(review[field] for field in fields) for review in reviews]

    run_again("review_again")

    assert read("done") == [(True,)] * 2 + [(False,)] * 4
    while job := claim_review():
        advance_review(job, search_a_round(job.game, job.known))
    assert read("verdict", "winnable_at") == [
        ("won", len(line) + 2),
        *[("winnable", seq) for seq in (end, end, end + 2, end, end + 2)],
    ]


def test_each_reader_gets_a_stored_review_in_their_own_language(ada, client, settings):
    made_up_language.add_to(settings)
    code = stored_by_a_release(ada, ["draw"] * 30, proven=0, line=moves_to(6), doubted=1)

    def sentences(language):
        path = f"/api/v1/races/{code}/review/?player=ada"
        review = client.get(path, headers={"Accept-Language": language}).json()
        moments = review["turning_point"], review["slip"]
        return [moment[field] for moment in moments for field in ("played", "instead")]

    made_up, plain = sentences(CODE), sentences("en")

    assert faults(made_up, known="AJQK") == []
    assert plain[0] == "A card was drawn."
    assert list(map(english, made_up)) == plain
