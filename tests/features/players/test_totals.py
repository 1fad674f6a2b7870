import pytest

from accounts.models import User
from games.features.moderation.actions import suspend, void_game
from games.models import Game
from tests.people import Person, emblem_of, ok, refusal
from tests.results import WON, finish
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")


def totals(person, *fields):
    answer = ok(Person().get(f"players/{person.player}/"))
    return [answer[field] for field in fields]


@pytest.mark.parametrize("key", ["ada", "ADA", "%20Ada%20"])
def test_a_new_player_has_nothing_yet_under_any_spelling(ada, visitor, key):
    assert ok(visitor.get(f"players/{key}/")) == {
        "player": "ada",
        **emblem_of(ada),
        "name": "Ada",
        "program": False,
        "games": 0,
        "races_won": 0,
        "wins": 0,
        "firsts": 0,
        "bests": {},
        "ratings": {},
        "ladder": None,
        "fastest_sprints": [],
    }


@pytest.mark.parametrize("key", ["nobody", "%00", "%ED%A0%80", "bot~easy1", "x" * 500])
def test_an_unknown_player_is_not_found(visitor, key):
    assert refusal(visitor.get(f"players/{key}/")) == (404, "not_found")


def test_a_suspended_player_is_not_found(ada, visitor):
    suspend(User.objects.get())

    assert refusal(visitor.get("players/ada/")) == (404, "not_found")


def test_a_game_counts_once_its_race_has_finished(ada):
    guest = Person.guest("Dee")
    code = ada.start(guest)
    guest.play(code, WON["moves"][:30])
    guest.do("resign", code)
    assert totals(guest, "games", "bests") == [0, {}]

    ada.do("resign", code)

    assert totals(guest, "name", "games", "wins", "bests") == ["Dee", 1, 0, {"emperor": 4}]


def test_practice_counts_as_a_game_or_a_win_but_never_as_a_best(ada):
    finish((ada, 307), seed=WON["seed"])
    assert totals(ada, "games", "wins", "bests") == [1, 1, {}]

    finish((ada, 30))
    finish((ada, 0), variant="forty-thieves")

    assert totals(ada, "games", "wins", "bests") == [3, 1, {"emperor": 4, "forty-thieves": 0}]


def test_a_rating_comes_with_a_rated_race_and_goes_when_that_is_voided(ada, bob):
    finish((ada, 30), (bob, 10), rated=True)
    assert totals(ada, "ratings") + totals(bob, "ratings") == [{"emperor": 1521}, {"emperor": 1479}]

    void_game(Game.objects.get(seats__player="ada"))

    assert totals(ada, "games", "bests", "ratings") == [0, {}, {}]
    assert totals(bob, "games", "ratings") == [1, {}]


def test_a_first_is_a_first_place_against_another_person(ada, bob):
    sprint = finish((ada, len(moves_to(1))), (bob, 0), target=1)
    finish((ada, 0), (bob, 0))
    alone = finish((ada, 20))
    finish((ada, 60), ghosts=alone)
    finish((ada, 20), (bob, 0), together=True)
    assert totals(ada, "firsts", "wins") + totals(bob, "firsts") == [2, 0, 1]

    void_game(Game.objects.get(seats__player="ada", race__code=sprint))

    assert totals(ada, "firsts") + totals(bob, "firsts") == [1, 2]
