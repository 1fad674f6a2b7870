from random import Random

import pytest

from games.engine import VARIANTS, Position, Rules, deal_cards
from games.engine.moves import UNDO
from games.solver import Level, bot_game
from games.solver.lines import replay
from games.solver.view import UNKNOWN, view_of

from .helpers import dealt, end_of, with_hidden_cards_shuffled


def game(seed, variant="emperor", level=Level.FAIR, style=1, worry_back=False):
    return bot_game(Rules(VARIANTS[variant], worry_back), deal_cards(seed), level, style)


def test_a_view_holds_no_card_that_lies_face_down():
    position = dealt("secret")

    assert view_of(position).face_down == (UNKNOWN,) * 94
    assert view_of(position) == view_of(with_hidden_cards_shuffled(position, Random(1)))


@pytest.mark.parametrize("level", ["easy", "fair", "strong"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_bot_plays_the_same_until_it_sees_a_card_that_was_changed(variant, level):
    rules, cards = Rules(VARIANTS[variant]), deal_cards("honest")
    line = bot_game(rules, cards, level, 1)
    positions = replay(dealt("honest", variant), line)

    for made in (0, 60):
        unseen = positions[made].face_down
        swaps = dict(zip(unseen, Random(made).sample(unseen, len(unseen)), strict=True))
        other = bot_game(rules, [swaps.get(card, card) for card in cards], level, 1)

        assert other[: made + 1] == line[: made + 1]
        assert other != line


@pytest.mark.parametrize(("level", "worry_back"), [("easy", True), ("fair", False), ("fair", True)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_bot_plays_legally_through_the_stock_and_never_repeats_a_position(
    variant, level, worry_back
):
    line = game("steady", variant, level, worry_back=worry_back)
    positions = replay(dealt("steady", variant, worry_back), line)

    assert UNDO not in line
    assert positions[-1].stock == ()
    assert len(set(positions)) == len(positions)


def test_a_strong_bot_wins_a_deal_that_an_easy_one_loses():
    strong, easy = (game("t1", "rank-and-file", level) for level in (Level.STRONG, Level.EASY))

    assert end_of(dealt("t1", "rank-and-file"), strong).outcome == "won"
    assert end_of(dealt("t1", "rank-and-file"), easy).best < 104


@pytest.mark.parametrize("level", ["easy", "fair", "strong"])
def test_a_seed_gives_a_bot_a_style_of_its_own(level):
    first, again, second = (game("h1", "emperor", level, style) for style in (1, 1, 2))

    assert first == again
    assert first != second


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_bot_stops_at_the_target_and_never_starts_over(variant):
    rules = Rules(VARIANTS[variant], target=5, restarts=True)
    cards = deal_cards(1)

    positions = replay(Position.deal(rules, cards), bot_game(rules, cards, Level.FAIR, 1))

    assert [position.score >= 5 for position in positions[-2:]] == [False, True]
