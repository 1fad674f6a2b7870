import re

import pytest

from accounts.models import User
from emperor_site.common import paging
from games.features.moderation.actions import suspend, void_game
from games.features.user_data.actions import delete_account
from games.models import Game
from games.races.times import race_time
from tests.people import Person, rows
from tests.reading import links_in
from tests.results import WON, finish
from tests.text import browser_of, queries_for, section, table_in, words

pytestmark = pytest.mark.usefixtures("known_deal")


def test_the_history_tells_each_game_latest_first(client, ada, bob, clock):
    finish((ada, 30), (bob, 60), rated=True)
    clock.advance(days=1)
    first = finish((ada, 60), seed=WON["seed"])
    finish((ada, 0), ghosts=first)
    finish((ada, 20), (bob, 0), together=True)
    void_game(Game.objects.get(race__code=finish((ada, 20))))
    ada.start()

    assert table_in(client.get("/players/ADA/")) == [
        "Emperor 11 Mar 2027 Voided 1 0:00.0",
        "Emperor Together 11 Mar 2027 – 1 0:00.0",
        "Emperor Ghosts 11 Mar 2027 2nd of 2 0",
        "Emperor Practice 11 Mar 2027 Solo 16 0:00.0",
        "Emperor Rated 10 Mar 2027 2nd of 2 1500 → 1479 4 0:00.0",
    ]


def test_a_sprint_is_tagged_and_stays_off_the_chart_of_scores(client, ada):
    for _ in range(2):
        finish((ada, 20), target=2)

    page = client.get("/players/ada/")

    assert table_in(page)[0] == "Emperor Sprint to 2 10 Mar 2027 Solo 1 0:00.0"
    assert "Scores over time" not in page.text


def test_after_a_void_the_history_leads_to_the_rating_and_counts_only_those_placed(
    client, ada, bob, cy
):
    voided = finish((ada, 20), (bob, 60), (cy, 0), rated=True)
    finish((ada, 30), (cy, 10), rated=True)

    void_game(Game.objects.get(race__code=voided, seats__player="bob"))

    page = client.get("/players/ada/")
    assert table_in(page) == [
        "Emperor Rated 10 Mar 2027 1st of 2 1500 → 1505 4 0:00.0",
        "Emperor Rated 10 Mar 2027 1st of 2 Rating undone 1 0:00.0",
    ]
    assert "Provisional rating 1505" in words(page.text)


def test_a_deleted_rival_still_counts_in_a_place(client, ada, bob):
    finish((ada, 0), (bob, 20), rated=True)

    delete_account(User.objects.get(username="bob"))

    assert table_in(client.get("/players/ada/")) == [
        "Emperor Rated 10 Mar 2027 2nd of 2 1500 → 1479 0"
    ]


def test_an_undo_lowers_no_best_place_or_head_to_head(ada, bob):
    code = ada.start(bob)
    second_home = [n for n, move in enumerate(WON["moves"], start=1) if move.endswith("-f")][1]
    ada.play(code, [*WON["moves"][:second_home], "undo"])
    assert rows(ada.race(code), "score", "best")[0] == ("ada", 1, 2)
    for person in ada, bob:
        person.do("resign", code)

    page = browser_of(bob).get("/players/ada/")

    assert table_in(page) == ["Emperor Replay 10 Mar 2027 bob 1st of 2 2 0:00.0"]
    assert "Best full game 2 " in words(page.text)
    assert section(page, "head-to-head") == "You against Ada Ahead 0 Tied 0 Behind 1"


def test_each_variant_shows_its_best_score_fastest_win_and_rating(client, ada, bob, clock):
    code = ada.start()
    clock.advance(seconds=245.3)
    ada.play(code, WON["moves"])
    finish((ada, 10), (bob, 10), rated=True)
    finish((ada, 0), variant="forty-thieves", seed=1)

    page = words(client.get("/players/ada/").text)

    assert "Won, of 3 played 1 " in page
    assert (
        "Emperor 2 games · 1 won Best full game 104 Fastest full game 4:05.3 "
        "Provisional rating 1500 Forty Thieves 1 game · 0 won Week by week"
    ) in page


def test_an_unlisted_races_code_is_shown_only_to_those_who_played_in_it(client, ada, bob, cy):
    codes = {"private": finish((ada, 0), (bob, 0)), "listed": finish((ada, 0), listed=True)}

    def shown(browser):
        page = browser.get("/players/ada/")
        return [name for name, code in codes.items() if code in page.text]

    assert shown(client) == shown(browser_of(cy)) == ["listed"]
    assert shown(browser_of(ada)) == shown(browser_of(bob)) == ["private", "listed"]
    assert f"/r/{codes['listed']}/?results" in links_in(client.get("/players/ada/"))


def test_head_to_head_counts_the_races_in_which_both_have_a_result_of_their_own(ada, bob, cy):
    finish((ada, 30), (bob, 20), (cy, 60))
    finish((ada, 20), (bob, 0))
    finish((ada, 0), (bob, 0))
    finish((ada, 0), (bob, 0), together=True)
    finish((ada, 0), (cy, 20))
    voided = finish((ada, 0), (bob, 20))
    void_game(Game.objects.get(race__code=voided, seats__player="bob"))

    def record(reader, other):
        return section(browser_of(reader).get(f"/players/{other.player}/"), "head-to-head")

    assert record(ada, bob) == "You against bob Ahead 2 Tied 1 Behind 0"
    assert record(bob, ada) == "You against Ada Ahead 0 Tied 1 Behind 2"
    assert "not raced each other yet" in record(Person.member("dee"), ada)
    assert "head-to-head" not in browser_of(ada).get("/players/ada/").text


def test_the_chart_has_a_mark_for_each_game_from_the_oldest_on(client, ada):
    finish((ada, 60))
    assert "Scores over time" not in client.get("/players/ada/").text
    finish((ada, 0), variant="rank-and-file")

    marks = re.findall(r'#mark-(\S+)" x="(.*?)" y="(.*?)"', client.get("/players/ada/").text)

    assert marks == [("emperor", "25.0%", "84.62%"), ("rank-and-file", "75.0%", "100.0%")]


def test_the_charts_average_keeps_to_one_variant(client, ada):
    finish((ada, 60))
    finish((ada, 0), variant="rank-and-file")
    finish((ada, 0))

    trend = client.get("/players/ada/").context["chart"]["trend"]

    assert trend == [((16.67, 84.62), (83.33, 92.31))]


def test_only_a_guest_on_their_own_profile_is_asked_to_sign_up(client, db, settings):
    guest = Person.guest("<b>Dee</b>")
    path, own = f"/players/{guest.player}/", browser_of(guest)

    assert "Sign up to keep them" in words(own.get(path).text)
    assert "keep them" not in client.get(path).text
    assert "<b>Dee" not in client.get(path).text
    settings.SIGNUP = "guests"
    assert "Sign up" not in own.get(path).text


@pytest.mark.parametrize("key", ["ada", "nobody", "%00"])
def test_a_suspended_or_unknown_player_has_no_profile(client, ada, key):
    suspend(User.objects.get())

    assert client.get(f"/players/{key}/").status_code == 404


def test_the_history_is_paged_in_a_fixed_number_of_queries(ada, bob, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_PER_PAGE", 4)
    reader = browser_of(bob)
    finish((ada, 0), (bob, 0), rated=True)
    assert queries_for(reader, "/players/ada/") == 25
    for _ in range(4):
        finish((ada, 0), (bob, 0), rated=True)

    assert queries_for(reader, "/players/ada/") == 25
    assert "?page=2#history" in links_in(reader.get("/players/ada/"))
    pages = [reader.get("/players/ada/", {"page": n}) for n in ("1", "2", "9" * 30, "two")]
    assert [len(table_in(page)) for page in pages] == [4, 1, 1, 4]


def test_a_time_is_cut_to_the_tenth_of_a_second():
    times = [race_time(ms) for ms in (0, 59_999, 245_300, 3_845_300)]

    assert times == ["0:00.0", "0:59.9", "4:05.3", "1:04:05.3"]


def test_the_weeks_are_those_of_the_readers_zone(client, ada, bob, clock):
    clock.now = clock.now.replace(day=15, hour=8, minute=58)  # a Monday, and Sunday in Honolulu
    finish((ada, 20), (bob, 0))

    def played_in(zone):
        chart = client.get("/players/ada/weeks/", {"zone": zone})
        return re.findall(r"From (\d+ \w+): 1 game", chart.text) or chart.status_code

    assert [played_in(zone) for zone in ("UTC", "Pacific/Honolulu")] == [["15 March"], ["8 March"]]
    assert {played_in(zone) for zone in ("", "Mars", "Pacific", "../x", "\0", "x" * 999)} == {404}
