import pytest

from emperor_site.common import paging
from games.features.moderation.actions import suspend
from tests.people import ok, refusal
from tests.results import finish, finish_daily
from tests.text import queries_for
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")


def codes_in(page):
    return [row["race"] for row in page["results"]]


def test_an_unlisted_races_code_is_only_for_its_players(visitor, ada, bob, cy):
    listed, unlisted = finish((ada, 0), listed=True), finish((ada, 0), (bob, 0))
    ada.start()

    assert codes_in(ok(bob.get("players/ADA/games/"))) == [unlisted, listed]
    for stranger in visitor, cy:
        response = stranger.get("players/ada/games/")
        assert codes_in(ok(response)) == [None, listed]
        assert unlisted not in response.text


def test_a_sealed_try_shows_its_result_and_nothing_of_its_board(visitor, ada, clock):
    finish_daily(ada, clock, len(moves_to(2)), seconds=5)

    assert ok(visitor.get("players/ada/games/"))["results"] == [
        {
            **{"race": None, "url": None, "finished_at": "2027-03-10T12:00:08.000Z"},
            **{"variant": "emperor", "target": 104, "daily": "2027-03-10", "players": 1},
            **dict.fromkeys(["rated", "together", "aided", "has_ghosts", "hinted"], False),
            **{"status": "resigned", "place": 1, "best": 2, "best_ms": 5000, "restarts": 0},
            **{"rating": None, "records": ["best"], "fastest_sprint": False},
        }
    ]


def test_pages_of_one_variant_follow_each_other_with_no_query_for_a_row(ada, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    first = finish((ada, 0))
    for_one = queries_for(ada.client, "/api/v1/players/ada/games/")
    _, second, third = finish((ada, 0), variant="forty-thieves"), finish((ada, 0)), finish((ada, 0))

    page = ok(ada.get("players/ada/games/", variant=" Emperor"))

    assert codes_in(page) == [third, second]
    assert codes_in(ok(ada.client.get(page["next"]))) == [first]
    assert queries_for(ada.client, "/api/v1/players/ada/games/") == for_one


def test_someone_who_is_suspended_has_no_history(visitor, ada):
    suspend(ada.user)

    assert refusal(visitor.get("players/ada/games/")) == (404, "not_found")
