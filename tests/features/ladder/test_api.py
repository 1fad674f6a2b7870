import pytest

from emperor_site.common import paging
from games.features.moderation.actions import suspend
from tests.features.ladder.climbing import settle
from tests.features.ratings.helpers import rate
from tests.people import Person, ok, refusal


def places_in(page):
    return [(row["place"], row["player"], row["rating"]) for row in page["results"]]


def test_each_variant_has_a_table_of_people_and_one_of_programs(visitor):
    ada = rate("Ada", 30, races=4)
    rate("bob", 20, "forty-thieves")
    rate("hal", 35, program=True)
    suspend(rate("cheat", 40))

    row = {"place": 1, "player": "ada", "name": "Ada", "program": False, "rating": 1700}
    row |= {"colour": ada.colour, "emblem": ada.emblem}
    assert ok(visitor.get("leaderboard/", variant="")) == {
        "results": [row | {"races": 4, "provisional": True}],
        "next": None,
    }
    assert places_in(ok(visitor.get("leaderboard/", variant=" Forty-Thieves"))) == [
        (1, "bob", 1300)
    ]
    assert places_in(ok(visitor.get("leaderboard/", programs="True "))) == [(1, "hal", 1900)]


def test_the_ladder_lists_members_or_programs(visitor, ada, bob, hal):
    for person, rating in (ada, 900), (bob, 1000), (hal, 1100), (Person.guest("Gil"), 1200):
        settle(person, rating)

    people = ok(visitor.get("leaderboard/", table="Ladder"))
    programs = ok(visitor.get("leaderboard/", table="ladder", programs="true"))

    assert places_in(people) == [(1, "bob", 1000), (2, "ada", 900)]
    assert places_in(programs) == [(1, "hal", 1100)]


def test_next_keeps_the_table_and_a_shared_place_and_any_page_is_one_query(
    visitor, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for name, mu in {"a": 40, "b": 30, "c": 30, "d": 20}.items():
        rate(name, mu, "forty-thieves")
    link = ok(visitor.get("leaderboard/", variant="forty-thieves"))["next"]

    with django_assert_num_queries(2):
        second, far = ok(visitor.client.get(link)), ok(visitor.get("leaderboard/", page=10**6))

    assert (places_in(second), second["next"]) == ([(2, "c", 1700), (4, "d", 1300)], None)
    assert far == {"results": [], "next": None}


@pytest.mark.parametrize(
    ("name", "value"),
    [("variant", "spider"), ("table", "\0"), ("programs", "some"), ("page", 0), ("page", 10**20)],
)
def test_a_bad_parameter_is_refused_by_name(visitor, name, value):
    response = visitor.get("leaderboard/", **{name: value})

    assert (refusal(response), list(response.json()["fields"])) == ((400, "invalid"), [name])
