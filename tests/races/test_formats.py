"""`format`, which fills in the settings that are not given."""

import pytest

from games.races.formats import FORMATS, SPRINT
from tests.deals import FOR_A_SPRINT, stock_pool
from tests.people import ok
from tests.reading import snapshot_in
from tests.text import words

LINE, CLOCK = SPRINT.settings["target"], SPRINT.settings["time_limit"]
FIELDS = ("format", "target", "time_limit", "winnable", "grade", "restarts")
MADE = {
    "sprint": ["sprint", LINE, CLOCK, True, "medium", True],
    "full": ["full", 104, 1200, True, None, True],
    "book": ["book", 104, 900, False, None, False],
}


def terms(race):
    return [race[name] for name in FIELDS]


def finished(person, **settings):
    code = person.start(**settings)
    ok(person.do("resign", code))
    return code


@pytest.mark.parametrize("name", FORMATS)
def test_the_api_and_the_form_make_the_same_race_of_a_format(ada, member, name):
    form = {"variant": "emperor", "undo": "safe", "watch": "masked", "seats": 8, "countdown": 5}
    by_form = snapshot_in(member.post("/new/", {**form, "format": name}, follow=True))["race"]

    assert terms(ok(ada.post("races/", format=name))) == terms(by_form) == MADE[name]


@pytest.mark.parametrize(
    ("given", "made"),
    [
        ({"time_limit": 60, "restarts": False}, ["sprint", LINE, 60, True, "medium", False]),
        ({"grade": None}, ["sprint", LINE, CLOCK, True, None, True]),
        ({"target": 40}, [None, 40, CLOCK, True, "medium", True]),
        ({"seed": 0}, ["sprint", LINE, CLOCK, False, None, True]),
        ({"seed": None}, MADE["sprint"]),
        ({"winnable": False}, ["sprint", LINE, CLOCK, False, None, True]),
    ],
)
def test_what_is_given_beside_a_format_stands(ada, given, made):
    assert terms(ok(ada.post("races/", format="sprint", **given))) == made


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"format": "marathon"}, "format"),
        ({"format": ["sprint"]}, "format"),
        ({"format": "sprint", "seed": 1, "winnable": True}, "winnable"),
        ({"format": "book", "grade": "easy"}, "grade"),
    ],
)
def test_a_format_that_is_unknown_or_contradicted_is_refused(ada, asked, field):
    assert list(ada.post("races/", **asked).json()["fields"]) == [field]


def test_a_host_goes_from_any_format_to_any_other(ada):
    code = ada.host()

    for name in ("sprint", "full", "book", "full", "sprint", "book"):
        assert terms(ok(ada.change(code, format=name))) == MADE[name]
    assert terms(ok(ada.change(code, format=None))) == MADE["book"]


def test_a_new_format_keeps_a_chosen_seed_until_that_is_given_up(ada):
    code = ada.host(seed="friday")

    kept = ok(ada.change(code, format="sprint"))

    assert (kept["seed_chosen"], kept["winnable"], kept["target"]) == (True, False, LINE)
    assert terms(ok(ada.change(code, format="sprint", seed=None))) == MADE["sprint"]


def test_a_sprint_that_need_no_longer_be_winnable_drops_its_grade(ada):
    race = ok(ada.change(ada.host(format="sprint"), winnable=False))

    assert (race["grade"], race["deal_grade"], bool(race["commitment"])) == (None, None, True)


def test_ghosts_keep_their_finish_line_and_the_format_fills_in_the_rest(ada):
    race = ok(ada.post("races/", format="sprint", ghosts=finished(ada, target=20)))

    assert terms(race) == [None, 20, CLOCK, False, None, True]


@pytest.mark.parametrize("name", FORMATS)
def test_the_rematch_of_a_chosen_seed_is_of_its_format_again(ada, name):
    code = finished(ada, format=name, seed="friday")

    assert terms(ok(ada.do("rematch", code))) == MADE[name]


def test_a_sprint_gets_a_medium_deal(ada):
    stock_pool("easy", LINE)
    stock_pool(**FOR_A_SPRINT)

    assert ada.race(ada.host(format="sprint"))["deal_grade"] == "medium"


@pytest.mark.parametrize("path", ["/new/", "/rules/"])
def test_pages_give_the_sprints_own_line_and_clock(member, path):
    assert (
        f"First to {LINE} cards, on a deal that takes planning, with starting over. "
        f"{CLOCK // 60} minutes."
    ) in words(member.get(path).text)
