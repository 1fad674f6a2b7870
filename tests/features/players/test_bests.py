"""Which full games set a personal best."""

import pytest

from accounts.models import User
from games.features.moderation.actions import void_game
from games.features.user_data.actions import claim_races
from games.models import Game
from tests.people import Person, ok, rows
from tests.results import WON, finish

pytestmark = pytest.mark.usefixtures("known_deal")


def test_a_personal_best_is_noted_when_it_falls(ada):
    noted = [rows(ada.race(finish((ada, count))), "records")[0][1] for count in (60, 60, 90, 307)]

    assert noted == [["best"], [], ["best"], ["best", "fastest"]]


@pytest.mark.parametrize(
    "settings", [{"seed": WON["seed"]}, {"seats": 1, "undo": "free"}, {"together": True}]
)
def test_practice_sets_no_record_and_blocks_none(ada, settings):
    assert rows(ada.race(finish((ada, 90), **settings)), "records") == [("ada", [])]
    assert rows(ada.race(finish((ada, 60))), "records") == [("ada", ["best"])]


def test_a_game_with_a_hint_sets_no_record(ada):
    code = ada.start(seats=1)
    ada.do("hint", code)
    ada.play(code, WON["moves"][:60])

    assert rows(ok(ada.do("resign", code)), "records") == [("ada", [])]


def test_a_void_gives_later_games_the_personal_bests_that_it_had_kept_from_them(ada):
    codes = [finish((ada, count)) for count in (30, 307, 60, 30, 307)]

    void_game(Game.objects.get(race__code=codes[1]))

    noted = [rows(ada.race(code), "records")[0][1] for code in codes]
    assert noted == [["best"], [], ["best"], [], ["best", "fastest"]]


def test_a_guests_game_is_no_personal_best_of_a_member_who_had_done_better(ada, clock):
    finish((ada, 90))
    clock.advance(seconds=1)
    guest = Person.guest("Dee")
    code = finish((guest, 60))
    assert rows(ada.race(code), "records") == [(guest.player, ["best"])]

    claim_races(User.objects.get(name="Dee"), User.objects.get(username="Ada"))

    assert rows(ada.race(code), "records") == [(guest.player, [])]
