"""What counts as a win."""

import pytest

from games.features.moderation.actions import void_game
from games.models import Game
from tests.people import Person, ok
from tests.results import WON, finish
from tests.text import table_in, words
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")


def won(*people):
    return [ok(Person().get(f"players/{person.player}/"))["races_won"] for person in people]


def test_alone_a_win_is_reaching_the_line(client, ada):
    finish((ada, len(moves_to(19))), target=20)
    finish((ada, len(moves_to(20))), target=20)

    page = client.get("/players/ada/")

    assert "Won, of 2 played 1 " in words(page.text)
    assert "Emperor 2 games · 1 won" in words(page.text)
    assert ["Won" in row for row in table_in(page)] == [True, False]
    assert ok(ada.get("players/ada/"))["wins"] == 0


@pytest.mark.parametrize(("target", "wins"), [(20, [1, 0]), (104, [1, 1])])
def test_second_at_the_line_is_a_win_only_with_every_card_home(ada, bob, clock, target, wins):
    code = ada.start(bob, target=target)
    for person in ada, bob:
        clock.advance(seconds=5)
        person.play(code, moves_to(target))

    assert won(ada, bob) == wins


def test_most_cards_wins_a_race_in_which_nobody_reaches_the_line(ada, bob):
    finish((ada, 30), (bob, 20), target=20)

    assert won(ada, bob) == [1, 0]


def test_a_shared_first_place_is_a_win_unless_nobody_scored(ada, bob):
    finish((ada, 0), (bob, 0))
    assert won(ada, bob) == [0, 0]

    finish((ada, 20), (bob, 20))
    assert won(ada, bob) == [1, 1]


@pytest.mark.parametrize(("bots_best", "wins"), [(3, [1]), (5, [0])])
def test_a_bot_is_a_rival(ada, bots_best, wins):
    code = ada.host(target=20, countdown=0, time_limit=60)
    ok(ada.do("bots", code, level="easy"))
    ok(ada.do("start", code))
    ada.play(code, moves_to(4))
    Game.objects.filter(seats__kind="bot").update(status="resigned", best=bots_best)
    ok(ada.do("resign", code))

    assert won(ada) == wins


def test_a_shared_board_is_won_by_all_at_the_line_and_else_by_nobody(ada, bob):
    finish((ada, 30), (bob, 0), together=True)
    assert won(ada, bob) == [0, 0]

    ada.play(ada.start(bob, together=True), WON["moves"])
    assert won(ada, bob) == [1, 1]


def test_a_void_passes_a_win_to_the_next(ada, bob):
    finish((ada, 30), (bob, 20))

    void_game(Game.objects.get(seats__player="ada"))

    assert won(ada, bob) == [0, 1]
