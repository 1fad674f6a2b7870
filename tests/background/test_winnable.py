"""Winnable deals. Here the solver's reports are given by hand: test_solving.py has real ones."""

from collections import Counter

import pytest

from games.background import deals as pool
from games.engine import VARIANTS, commitment
from games.models import Deal, Race
from games.races.dealing import discard_unplayed_deals
from games.solver import Grade
from games.solver.jobs import Search
from tests.deals import FOR_A_SPRINT, stock_pool
from tests.migrating import run_again
from tests.people import ok, refusal
from tests.vectors import moves_to, vector

WON = vector("won")


def search_in_vain(ms=500):
    pool.report_search(pool.wanted_by_a_race(), Search(tried=2, ms=ms, found=None))
    pool.deal_to_a_waiting_race()


@pytest.fixture(autouse=True)
def pool_of_three(settings):
    settings.POOL = 3


def test_a_deal_from_the_pool_is_handed_out_once(ada):
    stock_pool("hard")

    first, second = (ada.race(ada.host(winnable=True)) for _ in range(2))

    assert (first["commitment"], first["deal_grade"]) == (commitment(WON["seed"]), "hard")
    assert (first["seed_chosen"], second["commitment"]) == (False, None)


def test_a_started_race_waits_for_a_deal_of_its_grade_and_shows_progress(ada, clock):
    stock_pool("hard")
    code = ada.start(winnable=True, grade="easy")
    assert pool.wanted_by_a_race() == ("emperor", 104, ["easy"], code)

    search_in_vain()
    stock_pool("medium")
    race = ada.race(code)
    assert (race["status"], race["starts_at"], race["deals_tried"]) == ("countdown", None, 2)
    assert refusal(ada.do("moves", code, seq=1, move="draw")) == (409, "not_running")

    stock_pool("easy")
    assert ada.play(code, WON["moves"][:3])["seq"] == 3
    assert pool.wanted_by_a_race() is None


def test_a_sprint_gets_a_hard_deal_only_if_its_host_asks(ada):
    stock_pool("hard", 20)
    code = ada.host(winnable=True, target=20)
    stock_pool("hard", 20)
    assert ada.race(code)["deal_grade"] is None

    stock_pool("medium", 20)
    assert ada.race(code)["deal_grade"] == "medium"
    assert ada.race(ada.host(winnable=True, target=20, grade="hard"))["deal_grade"] == "hard"


def test_a_deal_serves_only_the_finish_line_that_it_was_proven_for(ada):
    stock_pool("hard")
    stock_pool("easy", 20)
    code = ada.host(winnable=True)

    grades = [ok(ada.change(code, target=line))["deal_grade"] for line in (20, 19, 21, 104, 20)]

    assert grades == ["easy", None, None, "hard", "easy"]


@pytest.mark.parametrize(
    ("asked", "steps"),
    [
        ({"target": 15, "grade": "hard"}, ["hard", "medium hard", "easy medium hard"]),
        ({"target": 90, "grade": "easy"}, ["easy", "easy medium", "easy medium hard"]),
        ({"target": 90}, ["easy medium", "easy medium hard", "easy medium hard"]),
        ({"target": 104, "grade": "hard"}, ["hard", "hard", "hard"]),
    ],
)
def test_a_sprint_looks_further_from_its_grade_after_each_long_search(ada, asked, steps):
    ada.host(winnable=True, **asked)

    for grades in steps:
        assert pool.wanted_by_a_race().grades == grades.split()
        search_in_vain(ms=19_999)
        assert pool.wanted_by_a_race().grades == grades.split()
        search_in_vain(ms=1)


def test_a_sprint_to_a_low_line_soon_takes_an_easy_deal(ada):
    stock_pool("easy", 14)
    code = ada.host(format="sprint", target=14)

    search_in_vain(ms=1_999)
    assert ada.race(code)["deal_grade"] is None
    search_in_vain(ms=1)
    assert ada.race(code)["deal_grade"] == "easy"


def test_a_sprint_that_settles_for_another_grade_says_so_and_a_change_asks_anew(ada):
    stock_pool("medium", 3)
    stock_pool("medium", 4)
    code = ada.host(winnable=True, target=3, grade="hard")

    search_in_vain(ms=20_000)

    assert (ada.race(code)["grade"], ada.race(code)["deal_grade"]) == ("hard", "medium")
    assert ok(ada.change(code, target=4))["deal_grade"] is None


def test_a_long_search_gives_way_to_a_new_race(ada, bob):
    rare = ada.host(winnable=True, target=3, grade="hard")
    search_in_vain(ms=500)
    usual = bob.host(format="sprint")

    assert pool.wanted_by_a_race().code == usual
    search_in_vain(ms=501)
    assert pool.wanted_by_a_race().code == rare


def test_a_race_does_not_give_up_its_grade_for_the_time_spent_on_those_ahead_of_it(ada):
    codes = [ada.host(format="sprint") for _ in range(3)]

    for _ in codes:
        search_in_vain(ms=9_000)
        search_in_vain(ms=9_000)
        assert pool.wanted_by_a_race().grades == ["medium"]
        stock_pool(**FOR_A_SPRINT)

    assert [ada.race(code)["deals_tried"] for code in codes] == [4, 4, 4]


def test_a_race_that_has_been_started_gets_a_deal_before_an_older_lobby(ada, bob):
    lobby, started = ada.host(winnable=True), bob.start(winnable=True)

    stock_pool()

    assert [ada.race(code)["deal_grade"] for code in (lobby, started)] == [None, "easy"]


def test_a_deal_for_a_race_that_has_changed_meanwhile_stays_in_the_pool(ada):
    code = ada.host(winnable=True, target=20)
    wanted = pool.wanted_by_a_race()
    ok(ada.change(code, target=21))

    pool.report_search(wanted, Search(1, 10, (WON["seed"], moves_to(20), "easy")))
    pool.deal_to_a_waiting_race()

    assert ada.race(code)["commitment"] is None
    assert ok(ada.change(code, target=20))["commitment"] == commitment(WON["seed"])


def test_at_the_upgrade_a_sprints_lobby_gives_back_a_deal_of_the_whole_game(ada):
    stock_pool(count=3)
    codes = [ada.host(winnable=True), ada.host(winnable=True), ada.start(winnable=True)]
    Race.objects.filter(code__in=codes[1:]).update(target=20)

    run_again("regrade_lobbies")

    assert [ada.race(code)["deal_grade"] for code in codes] == ["easy", None, "easy"]
    assert Deal.objects.filter(pooled=True).count() == 1


def test_the_pool_is_filled_with_what_races_ask_for_and_then_left_alone(db):
    while wanted := pool.wanted_by_the_pool():
        kind = {"variant": wanted.variant, "target": wanted.target, "grade": wanted.grades[0]}
        Deal.objects.create(**kind, pooled=True, version=1, order=[])

    kept = list(Deal.objects.order_by("id").values_list("variant", "target", "grade"))
    line = FOR_A_SPRINT["target"]
    assert kept[:2] == [("emperor", 20, "easy"), ("emperor", line, "medium")]
    assert set(kept[:13]) == set(kept)
    assert Counter(kept) == {
        ("emperor", 20, "easy"): 3,
        ("emperor", line, "medium"): 18,
        ("rank-and-file", line, "medium"): 1,
        ("forty-thieves", line, "medium"): 1,
        **{(variant, 104, grade): 1 for variant in VARIANTS for grade in Grade},
    }


def test_a_line_that_does_not_win_is_not_trusted(db):
    with pytest.raises(ValueError, match="does not win"):
        Deal.proven("emperor", WON["seed"], WON["moves"][:-1], "easy")


def test_changing_the_variant_of_a_winnable_race_gives_up_its_deal(ada):
    stock_pool()
    code = ada.host(winnable=True)

    assert ok(ada.change(code, seats=3))["commitment"] == commitment(WON["seed"])
    assert ok(ada.change(code, variant="forty-thieves"))["commitment"] is None


def test_a_deal_that_is_given_up_unplayed_goes_back_to_the_pool(ada):
    stock_pool()
    code = ada.host(winnable=True)

    for variant in ["forty-thieves", "emperor"] * 3:
        race = ok(ada.change(code, variant=variant))
    assert race["commitment"] == commitment(WON["seed"])
    ok(ada.do("leave", code))

    assert ada.race(ada.host(winnable=True))["commitment"] == commitment(WON["seed"])


@pytest.mark.parametrize(
    ("asked", "field"),
    [({"winnable": True, "seed": 1}, "winnable"), ({"grade": "easy"}, "grade")],
)
def test_settings_that_contradict_a_winnable_deal_are_refused(ada, asked, field):
    assert list(ada.post("races/", **asked).json()["fields"]) == [field]


def test_the_admin_does_not_give_away_the_pool(admin_client):
    stock_pool()
    deal = Deal.objects.get()

    for path in ("", f"{deal.pk}/change/", f"?q={deal.commitment}"):
        text = admin_client.get(f"/admin/games/deal/{path}").text
        assert WON["seed"] not in text
        assert WON["moves"][0] not in text


def test_after_a_restore_no_lobby_keeps_a_deal_that_could_decide_a_rating(ada):
    codes = [ada.host(winnable=True), ada.host(rated=True), ada.host(seed="friday night")]
    stock_pool()
    _, rated, chosen = (ada.race(code)["commitment"] for code in codes)

    discard_unplayed_deals()

    after = [ada.race(code)["commitment"] for code in codes]
    assert (after[0], after[1] in (None, rated), after[2]) == (None, False, chosen)
    assert Deal.objects.count() == 2
