import pytest

from games.features.moderation.actions import suspend
from tests.people import Person, emblem_of, ok, refusal
from tests.results import begin_daily, finish_daily
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")


def players_in(visitor, **query):
    return [row["player"] for row in ok(visitor.get("daily/table/", **query))["results"]]


def test_the_table_has_peoples_finished_tries_and_no_way_to_their_races(
    visitor, clock, ada, bob, cy, hal
):
    finish_daily(ada, clock, len(moves_to(2)), seconds=5)
    finish_daily(bob, clock, len(moves_to(3)), seconds=9)
    finish_daily(hal, clock, len(moves_to(4)))
    begin_daily(cy, clock)
    bobs = emblem_of(bob)
    suspend(bob.user)

    both = {"kind": "member", "status": "resigned"}
    assert ok(visitor.get("daily/table/")) == {
        "results": [
            both | {"place": 1, "player": None, "name": "bob", **bobs, "best": 3, "best_ms": 9000},
            both
            | {
                "place": 2,
                "player": "ada",
                "name": "Ada",
                **emblem_of(ada),
                "best": 2,
                "best_ms": 5000,
            },
        ],
        "next": None,
    }


def test_namesakes_are_marked(visitor, clock):
    for _ in range(2):
        finish_daily(Person.guest("Sam"), clock)

    assert len({row["mark"] for row in ok(visitor.get("daily/table/"))["results"]}) == 2


def test_each_day_variant_and_format_has_its_own_table(visitor, clock, ada, bob):
    finish_daily(ada, clock)
    finish_daily(bob, clock, format_name="sprint")
    clock.advance(days=1)

    assert players_in(visitor, day="") == []
    assert players_in(visitor, day=" 2027-03-10 ", variant="Emperor") == ["ada"]
    assert players_in(visitor, day="2027-03-10", format=" Sprint") == ["bob"]
    assert players_in(visitor, day="2027-03-10", variant="forty-thieves") == []


def test_a_day_must_be_a_date_that_has_come(visitor):
    assert list(visitor.get("daily/table/", day="2027-02-30").json()["fields"]) == ["day"]
    assert refusal(visitor.get("daily/table/", day="2027-03-11")) == (404, "not_found")
