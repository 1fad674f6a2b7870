"""The table of points is cached, and stays true for each reader whatever changes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import transfer_games
from games.features.moderation.actions import void_game
from games.features.user_data.actions import delete_account
from games.models import Game
from games.races.reading import current_race
from tests.people import PASSWORD, Person, ok, rows
from tests.races.helpers import rematch, resign_all
from tests.results import WON, finish

pytestmark = pytest.mark.usefixtures("known_deal")


@pytest.fixture
def dee(db):
    return Person.guest("Dee")


def play(code, winner, loser):
    ok(winner.do("start", code))
    winner.play(code, WON["moves"][:30])
    return resign_all(code, winner, loser)


def table(reader, code, *fields):
    standings = ok(reader.get(f"races/{code}/series/"))["standings"]
    return [(row["name"], *(row[field] for field in fields)) for row in standings]


def queries_of_seats(read):
    with CaptureQueriesContext(connection) as queries:
        read()
    return [query["sql"] for query in queries if 'FROM "games_seat"' in query["sql"]]


def test_a_second_reader_reads_no_seat_and_a_further_race_only_its_own(ada, bob):
    first = finish((ada, 30), (bob, 0))
    second = rematch(first, ada, bob)
    assert table(ada, second, "by_race") == [("Ada", [2, None]), ("bob", [1, None])]
    assert queries_of_seats(lambda: table(bob, second)) == []

    play(second, ada, bob)

    read = "".join(queries_of_seats(lambda: table(bob, second)))
    assert (first in read, second in read) == (False, True)
    assert table(ada, second, "by_race") == [("Ada", [2, 2]), ("bob", [1, 1])]


def test_a_race_reads_the_players_of_its_chain_once(ada, bob):
    second = rematch(finish((ada, 30), (bob, 0)), ada)
    current_race(second)

    assert len(queries_of_seats(lambda: current_race(second))) == 1  # its own


def test_a_void_changes_a_table_that_has_been_read(ada, bob):
    first = finish((ada, 30), (bob, 0))
    second = rematch(first, ada)
    assert table(ada, second, "points") == [("Ada", 2), ("bob", 1)]

    void_game(Game.objects.get(seats__player="ada"))

    assert table(ada, second, "by_race") == [("bob", [1, None]), ("Ada", [None, None])]


def test_a_table_follows_a_guest_through_a_new_name_a_sign_up_and_a_deletion(ada, dee):
    second = rematch(finish((dee, 30), (ada, 0)), dee, ada)
    assert table(ada, second, "kind")[0] == ("Dee", "guest")

    ok(dee.post("me/name/", name="Didi"))
    assert table(ada, second, "kind")[0] == ("Didi", "guest")
    ok(dee.post("accounts/", username="Delia", password=PASSWORD))
    assert table(ada, second, "kind")[0] == ("Delia", "member")
    delete_account(dee.user)
    assert table(ada, second, "points") == [("Former player", 2), ("Ada", 1)]


def test_a_guest_who_signs_in_shares_a_row_with_their_account(ada, bob, dee):
    second = play(rematch(finish((dee, 30), (ada, 0)), bob, ada), ada, bob)
    assert table(ada, second, "points") == [("Ada", 3), ("Dee", 2), ("bob", 1)]

    transfer_games(dee.user, bob.user)

    assert table(ada, second, "by_race") == [("bob", [2, 1]), ("Ada", [1, 2])]


def test_readers_who_may_follow_a_chain_less_far_get_nothing_of_the_rest(ada, bob, cy, visitor):
    first = finish((ada, 30), (bob, 0), listed=True)
    second = rematch(first, ada)
    ok(ada.change(second, listed=False))
    ok(cy.do("join", second))
    play(second, ada, cy)

    for _ in range(2):
        assert table(bob, first, "points") == [("Ada", 4), ("bob", 1), ("cy", 1)]
        series = ok(visitor.get(f"races/{first}/series/"))
        assert series["races"] == [{"code": first, "status": "finished"}]
        assert rows(series, "by_race") == [("ada", [2]), ("bob", [1])]
