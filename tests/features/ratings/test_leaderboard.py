import pytest

from accounts.models import User
from emperor_site.common import paging
from games.features.moderation.actions import suspend, void_game
from games.models import Game
from tests.features.ratings.helpers import rate
from tests.reading import links_in
from tests.results import finish
from tests.text import browser_of, queries_for, table_in, words

pytestmark = pytest.mark.usefixtures("known_deal")


def rated_in(page):
    return table_in(page, "rated")


def test_each_variant_has_its_own_leaderboard(client, ada, bob):
    finish((ada, 10), (bob, 20), rated=True)

    page = client.get("/leaderboard/")

    assert rated_in(page) == ["1st bob Provisional 1 race 1521", "2nd Ada Provisional 1 race 1479"]
    assert "/players/ada/" in links_in(page)
    other = client.get("/leaderboard/", {"variant": " Forty-Thieves"})
    assert "Nobody has a rating in Forty Thieves yet" in other.text
    assert client.get("/leaderboard/", {"variant": "spider"}).status_code == 404


def test_a_rating_is_provisional_until_the_fifth_race(client, db):
    rate("new", 30, races=4)
    rate("old", 25, races=5)

    assert rated_in(client.get("/leaderboard/")) == [
        "1st new Provisional 4 races 1700",
        "2nd old 5 races 1500",
    ]


def test_the_suspended_and_those_whose_only_race_was_voided_take_no_place(client, ada, bob):
    finish((ada, 20), (bob, 0), rated=True)
    void_game(Game.objects.get(seats__player="ada"))
    rate("cheat", 40)
    rate("fair", 20)
    suspend(User.objects.get(username="cheat"))

    assert rated_in(client.get("/leaderboard/")) == ["1st fair 5 races 1300"]


def test_places_are_shared_across_pages_and_a_reader_is_told_their_own(ada, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_PER_PAGE", 3)
    reader = browser_of(ada)
    rate("Ada", 20)
    assert queries_for(reader, "/leaderboard/") == 10
    for name, mu in {"a": 40, "b": 35, "c": 30, "d": 30}.items():
        rate(name, mu)

    assert queries_for(reader, "/leaderboard/") == 10
    assert "You are 5th of 5, with a rating of 1300." in words(reader.get("/leaderboard/").text)
    assert rated_in(reader.get("/leaderboard/?page=2")) == [
        "3rd d 5 races 1700",
        "5th Ada 5 races 1300",
    ]


def test_equal_points_share_a_place(ada):
    for name, mu in {"a": 30.01, "Ada": 29.99, "b": 29.98}.items():
        rate(name, mu)

    page = browser_of(ada).get("/leaderboard/")

    assert rated_in(page) == ["1st a 5 races 1700", "1st Ada 5 races 1700", "3rd b 5 races 1699"]
    assert "You are 1st of 3" in words(page.text)
