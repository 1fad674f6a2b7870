import re

from emperor_site.common import paging
from games.features.moderation.actions import suspend
from games.races.bots import BOT_PROFILES
from tests.features.ladder.climbing import settle
from tests.people import Person
from tests.reading import links_in
from tests.text import browser_of, section, table_in

FAIR = BOT_PROFILES["fair"].rating


def names_in(page):
    return [re.sub(r"( \d+ races?)? \d+$", "", row) for row in table_in(page, "ladder")]


def test_members_stand_among_the_bots_and_guests_and_the_suspended_do_not(client, ada, bob, cy):
    for person, rating in (ada, FAIR), (bob, 100), (cy, FAIR + 1), (Person.guest("Gil"), FAIR):
        settle(person, rating)
    suspend(cy.user)

    page = client.get("/leaderboard/")

    assert names_in(page) == [
        *("Empress bot", "Regent bot", "Princess bot", "Duke bot", "1st Ada", "Countess bot"),
        *("Baron bot", "Knight bot", "Squire bot", "Jester bot", "2nd bob"),
    ]
    assert table_in(page, "ladder")[4:6] == [f"1st Ada 20 races {FAIR}", f"Countess bot {FAIR}"]


def test_each_bot_is_on_one_page_and_a_reader_is_told_their_place(ada, bob, cy, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_PER_PAGE", 2)
    for person, rating in (ada, 100), (bob, FAIR), (cy, FAIR):
        settle(person, rating)
    reader = browser_of(ada)

    first, second = reader.get("/leaderboard/"), reader.get("/leaderboard/?ladder=2")

    assert names_in(first)[3:] == ["Duke bot", "1st bob", "1st cy"]
    assert names_in(second)[::5] == ["Countess bot", "3rd Ada"]
    assert "?ladder=2#ladder" in links_in(first)
    assert "You are 3rd of 3, with a rating of 100." in section(first, "ladder")


def test_a_guest_is_told_their_rating_and_how_to_be_listed(client, db):
    guest = Person.guest("Gil")
    settle(guest, 900)
    client.force_login(guest.user)

    told = section(client.get("/leaderboard/"), "ladder")

    assert "Your rating is 900. Sign up to be listed here." in told
