"""Which tries at the daily deal count, and for what."""

import pytest

from games.features.moderation.actions import cancel_race, void_game
from games.features.user_data.actions import delete_account
from games.models import Game
from tests.people import Person, ok, rows
from tests.results import WON, begin_daily, finish, finish_daily
from tests.text import browser_of, section, table_in

pytestmark = pytest.mark.usefixtures("known_deal")


def test_a_deal_that_another_has_played_sets_no_record_and_blocks_none(client, ada, clock):
    scout = Person.guest("Scout")
    finish_daily(scout, clock, moves=1)

    code = finish_daily(ada, clock, moves=307)

    assert rows(ada.race(code), "records") == [("ada", [])]
    assert ok(ada.get("players/ada/"))["bests"] == {}
    assert table_in(client.get("/daily/"))[0] == "1st Ada Won 0:00.0"
    assert rows(ada.race(finish((ada, 60))), "records") == [("ada", ["best"])]


def test_a_try_that_began_during_ones_own_counts_as_well(ada, clock):
    code = begin_daily(ada, clock)
    begin_daily(Person.guest("Scout"), clock)
    ada.play(code, WON["moves"])

    assert rows(ada.race(code), "records") == [("ada", [])]


def test_a_scout_who_deletes_their_account_has_still_played_the_deal(ada, clock):
    scout = Person.guest("Scout")
    finish_daily(scout, clock, moves=1)
    delete_account(scout.user)

    assert rows(ada.race(finish_daily(ada, clock, moves=60)), "records") == [("ada", [])]


def test_the_first_to_finish_alone_keeps_their_record(ada, bob, clock):
    code = finish_daily(ada, clock, moves=60)
    finish_daily(bob, clock)

    assert rows(ada.race(code), "records") == [("ada", ["best"])]
    assert ok(ada.get("players/ada/"))["bests"] == {"emperor": 16}


def test_a_voided_try_is_no_day_of_a_streak(ada, clock):
    finish_daily(ada, clock)
    clock.advance(days=1)
    void_game(Game.objects.get(race__code=finish_daily(ada, clock)))

    assert browser_of(ada).get("/daily/").context["streak"] == 1


def test_a_cancelled_try_is_not_called_struck_out(ada, clock):
    cancel_race(begin_daily(ada, clock))

    assert section(browser_of(ada).get("/daily/"), "deal-emperor") == (
        "Emperor Your try was cancelled, so it has no result."
    )
