from games.engine import VARIANTS, Playthrough, Rules, deal_cards
from games.features.reviews import par
from games.features.reviews.jobs import advance_review, claim_review
from games.features.reviews.search import search_a_round
from games.models import Game, Par, Review
from games.solver import jobs as solver_jobs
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


def reviewed(reader, code, *players):
    for player in players:
        ok(reader.do("review", code, player=player))
    wait_until(lambda: not Review.objects.filter(is_done=False), seconds=120)
    return [ok(reader.get(f"races/{code}/review/", player=player)) for player in players]


def test_the_players_of_a_race_share_one_par_whose_line_reaches_the_target(
    site, ada, bob, monkeypatch
):
    searches, in_side_process = [], par.in_side_process
    monkeypatch.setattr(
        par, "in_side_process", lambda *job: searches.append(job[0]) or in_side_process(*job)
    )
    code = ada.start(bob, seed=vector("won")["seed"], target=6)
    ada.play(code, moves_to(6))
    bob.play(code, ["draw"])
    ok(bob.do("resign", code))

    adas, bobs = reviewed(ada, code, "ada", "bob")

    assert adas["par"] == bobs["par"] == len(adas["par_steps"]) < len(moves_to(6))
    assert searches == [solver_jobs.par_line]
    dealt = Playthrough.deal(Rules(target=6), deal_cards(vector("won")["seed"]))
    assert dealt.replay((0, step["move"]) for step in adas["par_steps"]).outcome == "won"
    assert (adas["verdict"], adas["choice"]["kind"], bobs["choice"]) == ("won", "costly", None)


def test_par_is_never_longer_than_the_moves_that_stood_in_anyones_try(site, ada, bob, monkeypatch):
    async def find_a_long_line(*job):
        return ["t10-t5", "t5-t10", *moves_to(6)]

    monkeypatch.setattr(par, "in_side_process", find_a_long_line)
    code = ada.start(bob, seed=vector("won")["seed"], target=6, restarts=True)
    ada.play(code, ["draw"])
    bob.play(code, ["draw", "restart", *moves_to(6)])
    ok(ada.do("resign", code))

    [review] = reviewed(ada, code, "ada")

    assert [step["move"] for step in review["par_steps"]] == moves_to(6)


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


def test_a_review_from_before_there_was_a_par_opens_without_one_until_its_race_has_one(ada):
    code = stored_by_a_release(ada, moves_to(6), proven=len(moves_to(6)))

    review = ok(ada.do("review", code, player="ada"))
    assert (review["verdict"], review["par"], review["choice"]) == ("won", None, None)

    Par.objects.create(race=Game.objects.get().race, line=moves_to(6))
    assert ok(ada.do("review", code, player="ada"))["par"] == 36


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
