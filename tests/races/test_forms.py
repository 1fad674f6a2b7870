import re

import pytest

from accounts.models import User
from games.models import Race
from games.races.formats import SPRINT
from tests.reading import snapshot_in

FORM = {
    "variant": "emperor",
    "undo": "safe",
    "watch": "masked",
    "seats": "8",
    "time_limit": "900",
    "countdown": "5",
}


def ticked(page):
    return re.findall(
        r'<input type="\w+" name="(\w+)"(?: value="([^"]+)")?[^>]* checked', page.text
    )


def test_a_visitor_signs_in_before_making_a_race(client, db):
    assert client.get("/new/").url == "/accounts/login/?next=/new/"


def test_the_form_starts_with_an_unlisted_sprint_on_masked_boards(member):
    page = member.get("/new/")
    assert dict(ticked(page)) == {
        "format": "sprint",
        "winnable": "",
        "restarts": "",
        "variant": "emperor",
        "undo": "safe",
        "watch": "masked",
    }
    assert f'<option value="{SPRINT.settings["time_limit"]}" selected>' in page.text


@pytest.mark.parametrize("page", ["/new/", "/events/new/"])
def test_open_boards_and_the_front_page_are_choices_on_the_first_screen(member, page):
    first_screen = member.get(page).text.partition("All settings")[0]
    assert re.findall(
        r'name="(watch|listed)"(?: value="(\w+)")?[^>]*?( checked)?>', first_screen
    ) == [
        ("watch", "masked", " checked"),
        ("watch", "open", ""),
        ("watch", "progress", ""),
        ("listed", "", ""),
    ]


@pytest.mark.parametrize("page", ["/new/", "/solo/"])
def test_a_finish_line_that_was_cleared_is_asked_for(member, page):
    assert re.search(r'<input[^>]*name="target"[^>]* required', member.get(page).text)
    answer = member.post(page, {**FORM, "target": " "})
    assert re.findall(r'id="id_(\w+)_error"', answer.text) == ["target"]
    assert not Race.objects.exists()


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("sprint", [SPRINT.settings["target"], True, True, SPRINT.settings["time_limit"]]),
        ("full", [104, True, True, 1200]),
        ("book", [104, False, False, 900]),
        ("", [7, False, False, 600]),
    ],
)
def test_a_format_needs_no_script_to_fill_in_its_settings(member, name, made):
    typed = {**FORM, "format": name, "target": 7, "time_limit": 600}
    race = snapshot_in(member.post("/new/", typed, follow=True))["race"]
    assert [race[setting] for setting in ("target", "winnable", "restarts", "time_limit")] == made


def test_the_form_offers_every_setting(member):
    offered = set(re.findall(r'<(?:input|select) [^>]*name="(\w+)"', member.get("/new/").text))
    assert offered == {*Race.SETTINGS, "seed", "format", "csrfmiddlewaretoken"}


def test_the_form_makes_the_race_that_was_asked_for(member):
    asked = {
        "variant": "forty-thieves",
        "worry_back": True,
        "undo": "off",
        "watch": "open",
        "seats": 3,
        "time_limit": 300,
        "countdown": 0,
        "listed": True,
    }
    race = snapshot_in(member.post("/new/", {**asked, "seed": " Friday  NIGHT"}, follow=True))[
        "race"
    ]
    assert {name: race[name] for name in asked} == asked
    assert (race["status"], race["host"], race["seed_chosen"]) == ("lobby", "ada", True)
    assert Race.objects.get().deal.seed == "friday night"


def test_an_unticked_box_and_a_blank_seed_give_an_unlisted_secret_race(member):
    race = snapshot_in(member.post("/new/", {**FORM, "seed": "  "}, follow=True))["race"]
    assert (race["listed"], race["seed_chosen"]) == (False, False)


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("seats", "65"),
        ("seats", ""),
        ("seats", "9" * 5000),
        ("target", "105"),
        ("format", "marathon"),
        ("countdown", "-1"),
        ("countdown", "soon"),
        ("time_limit", ""),
        ("undo", "free"),
        ("variant", "spider"),
        ("grade", "fiendish"),
        ("seed", "x" * 101),
        ("seed", "a\x00b"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_a_fault_is_shown_by_its_field_and_nothing_typed_is_lost(member, field, typed):
    page = member.post("/new/", {**FORM, "watch": "open", "worry_back": "on", field: typed})
    assert re.findall(r'id="id_(\w+)_error"', page.text) == [field]
    assert {("watch", "open"), ("worry_back", "")} <= set(ticked(page))
    assert not Race.objects.exists()


def test_a_solo_game_makes_a_visitor_a_guest_with_a_running_game_and_no_clock(client, db):
    snapshot = snapshot_in(client.post("/solo/", follow=True))
    race = snapshot["race"]
    assert (race["status"], race["seats"], race["ends_at"]) == ("running", 1, None)
    assert (race["variant"], race["undo"], race["listed"]) == ("emperor", "safe", False)
    assert race["standings"][0]["kind"] == "guest"
    assert snapshot["game"]["board"]["stock"] == 64


def test_a_member_plays_solo_as_themselves_with_a_clock(member):
    snapshot = snapshot_in(member.post("/solo/", {"time_limit": 180, "undo": "free"}, follow=True))
    race = snapshot["race"]
    assert (snapshot["you"], race["time_limit"], race["undo"]) == ("ada", 180, "free")


def test_a_solo_game_that_is_refused_or_only_looked_at_leaves_no_guest(client, db):
    client.get("/solo/")
    assert 'id="id_seed_error"' in client.post("/solo/", {"seed": "x" * 101}).text
    assert not User.objects.exists()


def test_a_guest_with_a_stand_in_name_gives_a_real_one_when_making_a_race(client, db):
    client.post("/solo/")
    assert "Your name" in client.get("/new/").text
    race = snapshot_in(client.post("/new/", {**FORM, "name": " Gil "}, follow=True))["race"]
    assert race["standings"][0]["name"] == "Gil"
    assert "Your name" not in client.get("/new/").text


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ({"winnable": "on", "grade": "hard"}, {"winnable": True, "grade": "hard"}),
        ({"winnable": "on", "grade": "hard", "seed": "7"}, {"winnable": False, "grade": None}),
        ({"grade": "hard"}, {"winnable": False, "grade": None}),
        ({"rated": "on"}, {"rated": True, "watch": "progress"}),
        ({"together": "on", "time_limit": ""}, {"together": True, "time_limit": None}),
    ],
)
def test_choices_that_depend_on_each_other_make_the_race_that_was_meant(member, typed, made):
    race = snapshot_in(member.post("/new/", {**FORM, **typed}, follow=True))["race"]
    assert {name: race[name] for name in made} == made


def test_a_guest_is_not_offered_a_rated_race(client, db):
    client.post("/solo/")
    assert 'name="rated"' not in client.get("/new/").text
