from random import Random

import pytest

from games.engine import VARIANTS, Move
from games.solver import hint, hints
from tests.engine.tables import table

from .helpers import dealt, with_hidden_cards_shuffled


def following_hints(position):
    """Each position that hints lead to. It fails at the first that comes up twice."""
    seen = {position: None}
    while move := hint(position).move:
        position = position.play(move)
        assert position not in seen
        seen[position] = None
    return list(seen)


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (table("2C | 9S", "4D TH"), "t1-t2", "This turns up a card."),
        (table("9S", "KS TH"), "t1-t2", "This frees a column."),
        (table("5D AS"), "t1-f", "This puts a card on a foundation."),
        (table("KS", waste="QH"), "w-t1", "This plays a card from the waste."),
        (
            table("AC 9S", "KS TH"),
            "t1-t2",
            "This prepares a move that puts a card on a foundation.",
        ),
        (table("KS 9S", "KS JC TH"), "t1-t2", "This puts the columns in better order."),
        (table(), "draw", "Nothing on the table helps now, so draw a card."),
    ],
)
def test_a_hint_gives_its_reason(game, move, reason):
    assert hint(game.position) == (Move.parse(move), reason)


def test_there_is_no_hint_when_only_pointless_moves_remain():
    position = table("4S 7H 6S", "4C 7D", stock="").position

    assert list(position.legal_moves()) == [Move.parse("t1-t2")]
    assert hint(position) == (None, "No useful move is in sight.")


def test_there_is_no_hint_in_a_won_game():
    assert hint(table(home=[13] * 8, stock="", rest="").position).move is None


def test_a_hint_worries_a_card_back_when_that_is_the_way_on():
    position = table("AS | 8H", "TH", home=[9], stock="", worry_back=True).position

    assert hint(position) == (Move.parse("f1-t2"), "This prepares a move that turns up a card.")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_hint_is_the_same_whatever_the_hidden_cards(variant):
    for position in following_hints(dealt("honest", variant))[:100:10]:
        assert hint(with_hidden_cards_shuffled(position, Random(1))) == hint(position)


@pytest.mark.parametrize(("foresight", "worry_back"), [(3, False), (8, True)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_hints_never_go_round_in_circles_however_short_their_sight(
    variant, worry_back, foresight, monkeypatch
):
    monkeypatch.setattr(hints, "FORESIGHT", foresight)

    assert following_hints(dealt("h3", variant, worry_back))[-1].stock == ()


def test_hints_alone_can_win_a_game(monkeypatch):
    monkeypatch.setattr(hints, "FORESIGHT", 15)

    assert following_hints(dealt("h0", "rank-and-file"))[-1].score == 104
