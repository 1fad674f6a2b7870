from functools import reduce
from itertools import chain
from random import Random

import pytest

from games.engine import VARIANTS, Playthrough, Position, Rules, deal_cards
from games.engine.moves import RESTART, UNDO
from games.solver import Level, bot_game
from games.solver.bots import race_on
from games.solver.lines import replay
from games.solver.view import UNKNOWN, view_of

from .helpers import dealt, end_of, with_hidden_cards_shuffled

OPEN_SPRINTS, SECOND_TRY, HOPELESS = ["s4", "s7", "s11", "s19", "s20", "s23"], "s0", "s8"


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
def test_a_single_try_stops_at_the_target(variant):
    rules = Rules(VARIANTS[variant], target=5, restarts=True)
    cards = deal_cards(1)

    positions = replay(Position.deal(rules, cards), bot_game(rules, cards, Level.FAIR, 1))

    assert [position.score >= 5 for position in positions[-2:]] == [False, True]


def sprint(seed, **rules):
    return Playthrough.deal(Rules(**{"target": 24, "restarts": True} | rules), deal_cards(seed))


def test_a_sprinter_plays_the_same_until_it_sees_a_card_that_was_changed():
    rules, cards = Rules(target=24), deal_cards("honest")
    line = bot_game(rules, cards, Level.MASTER, 1)
    unseen = replay(Position.deal(rules, cards), line)[60].face_down
    swaps = dict(zip(unseen, Random(1).sample(unseen, len(unseen)), strict=True))

    other = bot_game(rules, [swaps.get(card, card) for card in cards], Level.MASTER, 1)

    assert other[:61] == line[:61]
    assert other != line


def test_a_stronger_bot_reaches_the_line_in_fewer_moves():
    def moves(level):
        lines = [race_on(sprint(seed), level, 1) for seed in OPEN_SPRINTS]
        assert RESTART not in chain(*lines)
        return sum(map(len, lines))

    assert moves(Level.MASTER) < moves(Level.FAIR) - 30


def test_a_bot_that_is_stuck_in_a_sprint_starts_over_and_goes_another_way():
    line = race_on(sprint(SECOND_TRY), Level.FAIR, 1)

    end = reduce(Playthrough.play, line, sprint(SECOND_TRY))
    assert (end.outcome, end.restarts) == ("won", 1)


@pytest.mark.parametrize(
    ("rules", "restarts"), [({}, 3), ({"restarts": False}, 0), ({"target": 104}, 0)]
)
def test_a_bot_starts_over_only_in_a_sprint_that_allows_it_and_gives_up_at_last(rules, restarts):
    line = race_on(sprint(HOPELESS, **rules), Level.EASY, 1)

    assert line.count(RESTART) == restarts
    assert line[-1] is not RESTART


def test_a_bot_that_thinks_a_few_moves_at_a_time_still_starts_over():
    play = sprint(HOPELESS)
    while moves := race_on(play, Level.EASY, 1, enough=7):
        play = reduce(Playthrough.play, moves, play)
        if len(moves) < 7:  # which tells the server that its game is over
            break

    assert (play.restarts, play.position.stock) == (3, ())
