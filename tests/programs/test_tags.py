"""A program is shown as one wherever its name is, and nobody else is."""

import csv

import pytest

from games.features.events.spreadsheet import results_of
from games.models import Event
from tests.features.events.club import Club
from tests.people import Person, ok, refusal, rows
from tests.results import finish
from tests.text import browser_of, main_of, words

pytestmark = pytest.mark.usefixtures("known_deal")


def test_standings_say_so_in_a_race_its_series_and_among_its_ghosts(ada, hal):
    code = finish((hal, 60), (ada, 20))
    ghosts = ada.host(ghosts=code)

    assert rows(ada.race(code), "program") == [("hal", True), ("ada", False)]
    assert rows(ok(ada.get(f"races/{code}/series/")), "program") == [("hal", True), ("ada", False)]
    assert rows(ada.race(ghosts), "program") == [
        ("ada", False),
        ("ghost~1", True),
        ("ghost~2", False),
    ]
    assert "hal program's ghost" in words(browser_of(ada).get("/").text)


def test_a_bot_is_no_program(ada):
    race = ok(ada.do("bots", ada.host(), level="easy"))

    assert [(row["kind"], row["program"]) for row in race["standings"]][1] == ("bot", False)


def test_so_do_its_words_in_a_chat_that_it_has_no_seat_in(ada, hal):
    code = ada.host()
    hal.do("chat", code, text="Good luck")

    assert [line["program"] for line in ok(ada.get(f"races/{code}/chat/"))["chat"]] == [True]


def test_pages_tag_it(ada, hal, admin):
    over, lobby = finish((hal, 60), (ada, 20)), hal.host(listed=True)
    ok(hal.do("invite", lobby, player="ada"))
    browser = browser_of(ada)

    for path in ("/", "/inbox/", "/players/hal/", f"/r/{over}/ghosts/"):
        assert "hal program" in words(main_of(browser.get(path))), path
    assert "hal (program) ’s race" in words(browser.get(f"/r/{lobby}/").text)
    assert "1st hal (program)," in browser.get(f"/r/{over}/").text
    assert "hal (program)" in admin.get("/admin/games/game/").text


@pytest.mark.parametrize(
    "name",
    [
        "Sam (program)",
        "Sam ( PROGRAM ) 2",
        "Sam\uff08pr\u043egram)",
        "Sam (Programm)",
        "Sam（プログラム）",
    ],
)
def test_nobody_can_type_the_tag_into_their_name(visitor, name):
    assert refusal(visitor.post("guests/", name=name)) == (400, "invalid")
    assert refusal(Person.guest("Programmer").post("me/name/", name=name)) == (400, "invalid")


def test_it_scores_in_an_event_under_its_tag(ada, hal):
    club = Club(ada, ada, hal)
    club.start()
    club.play({hal: 5, ada: 3})

    sheet = b"".join(results_of(Event.objects.get())).decode("utf-8-sig")

    assert rows(club.read(), "points", "program") == [("hal", 2, True), ("ada", 1, False)]
    assert [row["program"] for row in csv.DictReader(sheet.splitlines())] == ["1", "0"]
