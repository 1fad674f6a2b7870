"""Winnable deals. Here the solver's reports are given by hand: tests/live runs the real one."""

import pytest

from games.background import deals as pool
from games.engine import commitment
from games.models import Deal
from games.races.dealing import discard_unplayed_deals
from tests.people import ok, refusal
from tests.vectors import vector

WON = vector("won")


def found(grade="easy"):
    pool.offer_deal("emperor", WON["seed"], (WON["moves"], grade))


@pytest.fixture(autouse=True)
def pool_of_three(settings):
    settings.POOL = 3


def test_a_deal_from_the_pool_is_handed_out_once(ada):
    found("hard")

    first, second = (ada.race(ada.host(winnable=True)) for _ in range(2))

    assert (first["commitment"], first["deal_grade"]) == (commitment(WON["seed"]), "hard")
    assert (first["seed_chosen"], second["commitment"]) == (False, None)


def test_a_started_race_waits_for_a_deal_of_its_grade_and_shows_progress(ada, clock):
    found("hard")
    code = ada.start(winnable=True, grade="easy")
    assert pool.variant_awaited() == "emperor"

    pool.offer_deal("emperor", "not won", None)
    found("medium")
    race = ada.race(code)
    assert (race["status"], race["starts_at"], race["deals_tried"]) == ("countdown", None, 2)
    assert refusal(ada.do("moves", code, seq=1, move="draw")) == (409, "not_running")

    found("easy")
    assert ada.play(code, WON["moves"][:3])["seq"] == 3
    assert pool.variant_awaited() is None


def test_a_sprint_gets_a_hard_deal_only_if_its_host_asks(ada):
    found("hard")
    code = ada.host(winnable=True, target=20)
    found("hard")
    assert ada.race(code)["deal_grade"] is None

    found("medium")
    assert ada.race(code)["deal_grade"] == "medium"
    assert ada.race(ada.host(winnable=True, target=20, grade="hard"))["deal_grade"] == "hard"


def test_a_full_game_that_becomes_a_sprint_gives_up_a_hard_deal(ada):
    found("hard")
    found("easy")
    code = ada.host(winnable=True)
    assert ada.race(code)["deal_grade"] == "hard"

    assert ok(ada.change(code, target=20))["deal_grade"] == "easy"
    assert ok(ada.change(code, target=104))["deal_grade"] == "easy"


def test_the_pool_keeps_its_size_with_the_grades_in_equal_parts(db):
    for grade in ("easy", "easy", "medium", "hard", "hard"):
        found(grade)

    assert sorted(Deal.objects.values_list("grade", flat=True)) == ["easy", "hard", "medium"]
    assert pool.variant_lacking() in ("rank-and-file", "forty-thieves")


def test_a_line_that_does_not_win_is_not_trusted(db):
    with pytest.raises(ValueError, match="does not win"):
        pool.offer_deal("emperor", WON["seed"], (WON["moves"][:-1], "easy"))


def test_changing_the_variant_of_a_winnable_race_gives_up_its_deal(ada):
    found()
    code = ada.host(winnable=True)

    assert ok(ada.change(code, seats=3))["commitment"] == commitment(WON["seed"])
    assert ok(ada.change(code, variant="forty-thieves"))["commitment"] is None


def test_a_deal_that_is_given_up_unplayed_goes_back_to_the_pool(ada):
    found()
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
    found()
    deal = Deal.objects.get()

    for path in ("", f"{deal.pk}/change/", f"?q={deal.commitment}"):
        text = admin_client.get(f"/admin/games/deal/{path}").text
        assert WON["seed"] not in text
        assert WON["moves"][0] not in text


def test_after_a_restore_no_lobby_keeps_a_deal_that_could_decide_a_rating(ada):
    codes = [ada.host(winnable=True), ada.host(rated=True), ada.host(seed="friday night")]
    found()
    _, rated, chosen = (ada.race(code)["commitment"] for code in codes)

    discard_unplayed_deals()

    after = [ada.race(code)["commitment"] for code in codes]
    assert (after[0], after[1] in (None, rated), after[2]) == (None, False, chosen)
    assert Deal.objects.count() == 2
