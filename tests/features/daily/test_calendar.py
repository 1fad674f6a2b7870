import re

import pytest

from games.features.moderation.actions import void_game
from games.models import Daily, Game
from tests import made_up_language
from tests.made_up_language import faults_in_page
from tests.reading import links_in
from tests.results import WON, begin_daily, finish_daily
from tests.text import browser_of, main_of, queries_for, section, table_in

pytestmark = pytest.mark.usefixtures("known_deal")
CALENDAR = "/daily/calendar/"


def days_in(page):
    """The days that are links, as a screen reader names them."""
    return re.findall(r'<a href="/daily/\?day=[^>]*aria-label="(.*?)"', page.text)


def months_around(page):
    return [link for link in links_in(page) if link.startswith("?month=")]


def test_a_month_is_a_table_whose_days_so_far_are_links(client, db):
    page = client.get(CALENDAR)

    assert "March 2027 Sun Mon Tue Wed Thu Fri Sat" in section(page, "month")
    assert table_in(page)[::4] == ["1 2 3 4 5 6", "28 29 30 31"]
    assert days_in(page) == [f"{day} March" for day in range(1, 11)]
    assert re.findall(r'day=([\d-]+)" aria-current="date"', page.text) == ["2027-03-10"]
    assert Daily.objects.count() == 0


def test_it_marks_the_days_that_the_reader_has_played_and_won(ada, bob, clock):
    finish_daily(ada, clock, format_name="sprint")
    finish_daily(ada, clock, moves=len(WON["moves"]))
    clock.advance(days=1)
    finish_daily(ada, clock, format_name="sprint")
    clock.advance(days=1)
    void_game(Game.objects.get(race__code=finish_daily(ada, clock)))
    finish_daily(bob, clock)
    clock.advance(days=1)
    begin_daily(ada, clock)

    page = browser_of(ada).get(CALENDAR)

    assert days_in(page)[-4:] == ["10 March, won", "11 March, played", "12 March", "13 March"]
    assert section(page, "month").endswith("2 days played 1 day won")
    assert section(browser_of(ada).get(f"{CALENDAR}?month=2027-02"), "month").endswith(
        "0 days played 0 days won"
    )


def test_months_lead_to_each_other_from_a_year_ago_until_this_one(client, db):
    this, january, first = (
        client.get(CALENDAR, {"month": month}) for month in ("", " 2027-1 ", "2026-03")
    )

    assert months_around(this) == ["?month=2027-02"]
    assert sorted(months_around(january)) == ["?month=2026-12", "?month=2027-02"]
    assert (months_around(first), days_in(first)[0]) == (["?month=2026-04"], "10 March")


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        (f"{CALENDAR}?month=2027-04", "That month has not come yet."),
        (f"{CALENDAR}?month=9999-12", "That month has not come yet."),
        (f"{CALENDAR}?month=0001-01", "The daily deals go back to 2026-03-10."),
        (f"{CALENDAR}?month=2027-13", "That is not a month. Write it like 2027-03."),
        (f"{CALENDAR}?month={'9' * 30}-1", "That is not a month. Write it like 2027-03."),
        (f"{CALENDAR}?month=%00", "That is not a month. Write it like 2027-03."),
        ("/daily/?day=2027-02-30", "That is not a date. Write it like 2027-03-10."),
        ("/daily/?day=2027-03-11", "That day has not come yet."),
    ],
)
def test_a_bad_month_or_day_is_told_what_is_wrong(client, db, path, reason):
    page = client.get(path)

    assert (page.status_code, reason in page.text) == (404, True)


def test_a_day_shows_the_readers_result_and_offers_practice(ada, bob, clock):
    finish_daily(ada, clock, moves=20)
    finish_daily(bob, clock, moves=0)
    clock.advance(days=1)

    played, too_old = (browser_of(ada).get(f"/daily/?day={year}-03-10") for year in (2027, 2026))

    assert "1 of 104 in 0:00.0" in section(played, "deal-emperor")
    assert "You were 1st of 2." in played.text
    assert (played.text.count(">Practise<"), too_old.text.count(">Practise<")) == (4, 0)


def test_its_queries_do_not_grow_with_the_days_played(ada, clock):
    before = queries_for(browser_of(ada), CALENDAR)
    for _ in range(3):
        finish_daily(ada, clock)
        clock.advance(days=1)

    assert queries_for(browser_of(ada), CALENDAR) == before


def test_it_is_translated(ada, clock, settings):
    finish_daily(ada, clock)
    made_up_language.add_to(settings)

    for month in ("", "2027-02", "never"):
        headers = {"Accept-Language": made_up_language.CODE}
        page = browser_of(ada).get(CALENDAR, {"month": month}, headers=headers)
        assert faults_in_page(main_of(page), []) == []


@pytest.mark.parametrize(
    ("path", "day"),
    [("/daily/?day=never", "2027-03-10"), (f"{CALENDAR}?month=0001-01", "2026-03-10")],
)
def test_a_date_in_an_arabic_refusal_keeps_its_order(client, db, path, day):
    assert f"\u2068{day}\u2069" in client.get(path, headers={"Accept-Language": "ar"}).text
