import re
from datetime import UTC, datetime, timedelta, timezone

import pytest

from accounts.models import User
from emperor_site.common import paging
from games.engine import commitment
from games.features.moderation.actions import suspend, void_game
from games.features.user_data.actions import delete_account
from games.models import Daily, Game, Race
from tests import made_up_language
from tests.made_up_language import faults_in_page
from tests.people import Person
from tests.reading import cards_in, links_in
from tests.results import WON, begin_daily, finish, finish_daily
from tests.text import browser_of, main_of, queries_for, section, table_in, words

pytestmark = pytest.mark.usefixtures("known_deal")


def streak(person):
    found = re.search(r"Your streak (\d+)", words(browser_of(person).get("/daily/").text))
    return found and int(found[1])


def test_looking_starts_nothing(client, db):
    page = client.get("/daily/")

    assert re.findall(r">(Play [^<]*)</button>", page.text) == [
        "Play the sprint",
        "Play Emperor",
        "Play Rank and File",
        "Play Forty Thieves",
    ]
    assert (Daily.objects.count(), User.objects.count()) == (0, 0)


def test_one_click_starts_a_visitors_try_and_another_goes_back_to_it(client, db):
    first, again = (client.post("/daily/", {"variant": "rank-and-file"}) for _ in range(2))

    race = Race.objects.get()
    assert first.url == again.url == f"/r/{race.code}/"
    assert (race.variant, race.is_daily_try, race.host.is_guest) == ("rank-and-file", True, True)
    assert "Continue" in section(client.get("/daily/"), "deal-rank-and-file")


def test_a_finished_try_leads_to_its_results_and_not_to_its_rematch(ada, clock):
    code = finish_daily(ada, clock)
    ada.do("rematch", code)

    assert browser_of(ada).post("/daily/", {"variant": "emperor"}).url == f"/r/{code}/?results"


def test_a_refused_try_says_why_and_leaves_nothing(client, db, settings):
    assert client.post("/daily/", {"variant": "spider"}).status_code == 404
    settings.SIGNUP = "closed"

    assert "This site is for its members." in client.post("/daily/", follow=True).text
    assert (Daily.objects.count(), User.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("moves", "medals"),
    [([30], []), ([30, 20], ["1"]), ([30, 30], []), ([30, 20, 0], ["1", "2"]), ([0, 0], [])],
)
def test_a_medal_needs_a_card_at_home_and_someone_behind(client, db, clock, moves, medals):
    for count in moves:
        finish_daily(Person.guest("Dee"), clock, moves=count, seconds=5)

    assert re.findall(r'data-medal="(\d)"', client.get("/daily/").text) == medals


def test_the_table_is_by_best_then_time_with_ties_shared(client, ada, bob, cy, clock):
    finish_daily(Person.guest("<i>Dee"), clock, moves=20, seconds=1)
    finish_daily(ada, clock, moves=30, seconds=70)
    finish_daily(bob, clock, moves=30, seconds=65)
    finish_daily(cy, clock, moves=30, seconds=65)

    assert table_in(client.get("/daily/")) == [
        "1st bob 4 1:05.0",
        "1st cy 4 1:05.0",
        "3rd Ada 4 1:10.0",
        "4th <i>Dee guest 1 0:01.0",
    ]
    assert "You are 3rd of 4." in browser_of(ada).get("/daily/").text
    assert table_in(client.get("/daily/", {"variant": "forty-thieves"})) == []


def test_unfinished_hinted_and_voided_tries_and_ghost_races_are_left_out(ada, bob, cy, clock):
    finish((ada, 30), ghosts=finish_daily(ada, clock, moves=20))
    hinted = begin_daily(bob, clock)
    bob.do("hint", hinted)
    bob.do("resign", hinted)
    void_game(Game.objects.get(race__code=finish_daily(cy, clock)))
    begin_daily(Person.guest("Dee"), clock)

    pages = [browser_of(person).get("/daily/") for person in (ada, bob, cy)]

    assert table_in(pages[0]) == ["1st Ada 1 0:00.0"]
    assert "1 in the table 1 of 104" in section(pages[0], "deal-emperor")
    assert "□□□□□□□□ 0/104 http://testserver/" in section(pages[1], "deal-emperor")
    assert "struck out your try" in section(pages[2], "deal-emperor")


def test_a_result_outlives_a_profile(client, ada, bob, clock):
    finish_daily(ada, clock)
    finish_daily(bob, clock)
    suspend(User.objects.get(username="Ada"))
    delete_account(User.objects.get(username="bob"))

    page = client.get("/daily/")

    assert table_in(page) == ["1st Ada 0 \u2013", "1st Former player 0 \u2013"]
    assert 'href="/players/' not in page.text


def test_the_line_to_share_owns_up_to_hints(ada, clock):
    code = begin_daily(ada, clock)
    ada.do("hint", code)
    ada.play(code, WON["moves"][:60])
    ada.do("resign", code)

    assert "16/104 in 0:00.0, with hints" in section(browser_of(ada).get("/daily/"), "deal-emperor")


def test_the_page_and_its_line_to_share_give_nothing_away(client, ada, bob, clock):
    code = finish_daily(ada, clock, moves=60, seconds=125)

    own = browser_of(ada).get("/daily/")

    assert re.findall("<textarea.*>(.*)</textarea>", own.text) == [
        "Daily Emperor 2027-03-10 ■□□□□□□□ 16/104 in 2:05.0 "
        "http://testserver/daily/?variant=emperor"
    ]
    others = [browser_of(bob).get("/daily/"), client.get("/daily/"), client.get("/players/ada/")]
    for page in (own, *others):
        assert cards_in(page) == set()
        assert WON["seed"] not in page.text
        assert commitment(WON["seed"]) not in page.text
    assert [code in page.text for page in (own, *others)] == [True, False, False, False]


def test_earlier_days_keep_their_tables_and_can_only_be_practised(client, ada, bob, clock):
    finish_daily(ada, clock, moves=20)
    clock.advance(days=2)
    finish_daily(bob, clock)
    clock.advance(days=1)

    assert "?day=2027-03-12" in links_in(client.get("/daily/"))
    assert "?day=2027-03-10" in links_in(client.get("/daily/?day=2027-03-12"))
    first = client.get("/daily/?day=2027-03-10")
    assert table_in(first) == ["1st Ada 1 0:00.0"]
    assert set(re.findall("<form.*>", main_of(first))) == {
        '<form method="post" action="/daily/practice/">'
    }
    assert "?day=2027-03-12" in links_in(first)
    assert table_in(client.get("/daily/?day=0001-01-01")) == []


@pytest.mark.parametrize("day", ["2027-03-11", "2027-02-30", "yesterday", "\0"])
def test_a_day_that_has_not_come_has_no_page(client, db, day):
    assert client.get("/daily/", {"day": day}).status_code == 404


def test_a_streak_lasts_until_two_days_in_a_row_are_missed(ada, clock):
    streaks = [streak(ada)]
    for plays in (True, True, False, True, False, False, False, True):
        clock.advance(days=1)
        if plays:
            finish_daily(ada, clock)
        streaks.append(streak(ada))

    assert streaks == [None, 1, 2, 2, 3, 3, 3, None, 1]


def test_monday_morning_and_tuesday_evening_in_california_are_a_streak(ada, clock):
    california = timezone(timedelta(hours=-8))
    for day, hour in ((8, 9), (9, 17)):
        clock.now = datetime(2027, 3, day, hour, tzinfo=california).astimezone(UTC)
        finish_daily(ada, clock)

    assert streak(ada) == 2


def test_a_page_left_open_over_midnight_starts_nothing_and_says_so(client, db, clock):
    shown = re.search('name="day" value="(.*?)"', client.get("/daily/").text)[1]
    clock.advance(hours=12)

    page = client.post("/daily/", {"variant": "forty-thieves", "day": shown}, follow=True)

    assert page.redirect_chain == [("/daily/?variant=forty-thieves", 302)]
    assert "A new day has begun, so nothing was started." in page.text
    assert (Race.objects.count(), User.objects.count()) == (0, 0)


def test_a_visitor_is_asked_their_name_once_and_plays_under_it(client, db):
    assert "Your name" in client.get("/daily/").text

    client.post("/daily/", {"variant": "emperor", "name": " Dee ", "day": "2027-03-10"})

    assert Race.objects.get().seating.get().name == "Dee"
    assert "Your name" not in client.get("/daily/").text


def test_a_guest_may_give_a_name_after_their_try(clock, db):
    finish_daily(guest := Person.guest("Guest 123"), clock)

    def save(name):
        return browser_of(guest).post("/daily/", {"only_name": "", "name": name}, follow=True)

    assert "Type a name first." in save(" ").text
    assert "A name is 1 to 30 printable characters." in save("x" * 31).text
    assert table_in(save("Dee")) == ["1st Dee guest 0 \u2013"]
    assert Race.objects.count() == 1


def test_namesakes_are_told_apart_across_the_pages_of_the_table(client, ada, clock, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_PER_PAGE", 2)
    for person in (ada, *map(Person.guest, ["Sam", "Sаm", "ADA"])):
        finish_daily(person, clock)

    rows = [row for page in (1, 2) for row in table_in(client.get("/daily/", {"page": page}))]

    assert [re.sub(r"#\d+", "#", row).removesuffix(" 0 \u2013") for row in rows] == [
        "1st Ada",
        "1st Sam # guest",
        "1st Sаm # guest",
        "1st ADA # guest",
    ]
    assert rows[1].split()[2] != rows[2].split()[2]


def test_the_table_is_paged_in_a_fixed_number_of_queries(ada, clock, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_PER_PAGE", 3)
    finish_daily(ada, clock)
    reader = browser_of(ada)
    assert queries_for(reader, "/daily/") == 9
    for name in "BCD":
        finish_daily(Person.guest(name), clock)

    assert queries_for(reader, "/daily/") == 9
    assert table_in(reader.get("/daily/?page=2")) == ["1st D guest 0 \u2013"]


def test_the_page_is_translated_in_every_state(client, ada, bob, cy, clock, settings):
    finish_daily(ada, clock, moves=20)
    void_game(Game.objects.get(race__code=finish_daily(cy, clock)))
    bob.do("hint", hinted := begin_daily(bob, clock))
    bob.do("resign", hinted)
    clock.advance(days=1)
    begin_daily(ada, clock)
    finish_daily(bob, clock)
    finish_daily(bob, clock, format_name="sprint")
    made_up_language.add_to(settings)
    known = ["Ada", "bob", "cy", "Emperor", "Rank and File", "Forty Thieves"]

    for reader in (client, *map(browser_of, (ada, bob, cy))):
        for path in ("/daily/", "/daily/?day=2027-03-10", "/daily/?variant=forty-thieves"):
            page = reader.get(path, headers={"Accept-Language": made_up_language.CODE})
            assert faults_in_page(main_of(page), known) == []
