from random import Random

import pytest

from games.engine import VARIANTS, Position, Rules, deal_cards
from games.engine.moves import FOUNDATION
from games.solver import Grade, prove
from games.solver.careless import obvious_move, one_try, random_move

from .helpers import end_of

EMPEROR = VARIANTS["emperor"]
SEEDS = {"easy": "g5", "medium": "g175", "hard": "g68"}


def sprint(seed, variant="emperor", **rules):
    return Position.deal(Rules(VARIANTS[variant], target=24, **rules), deal_cards(seed))


def reaches_the_line(deal, mover, style):
    *_, (_, end) = one_try(deal, mover, Random(style))
    return end.is_won


@pytest.mark.parametrize(("grade", "seed"), SEEDS.items())
def test_a_sprint_is_proven_to_its_line_and_no_further(grade, seed):
    proof = prove(EMPEROR, seed, target=24)

    end = end_of(sprint(seed), proof.line)
    assert (proof.grade, end.outcome, end.best) == (grade, "won", 24)


@pytest.mark.parametrize(("grade", "seed"), SEEDS.items())
def test_a_sprint_of_another_grade_than_those_asked_for_is_dropped(grade, seed):
    assert prove(EMPEROR, seed, 24, set(Grade) - {grade}) is None


def test_one_deal_is_easy_to_a_near_line_and_not_to_a_far_one():
    assert prove(EMPEROR, SEEDS["medium"], target=8).grade == "easy"


@pytest.mark.parametrize("mover", [obvious_move, random_move])
def test_careless_players_whom_the_grade_never_met_seldom_finish_a_medium_sprint(mover):
    medium = [seed for seed in ("g175", "g203", "g228") if prove(EMPEROR, seed, 24, ["medium"])]

    wins = [reaches_the_line(sprint(seed), mover, style) for seed in medium for style in range(20)]

    assert len(wins) == 60
    assert sum(wins) <= 12


def test_the_obvious_move_finishes_an_easy_sprint():
    assert all(reaches_the_line(sprint(SEEDS["easy"]), obvious_move, style) for style in range(5))


@pytest.mark.parametrize("mover", [obvious_move, random_move])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_careless_player_sends_home_whatever_can_go(variant, mover):
    position = sprint("careless", variant)

    for move, after in one_try(position, mover, Random(1)):
        can_go_home = any(each.target == FOUNDATION for each in position.legal_moves())
        assert (move.target == FOUNDATION) == can_go_home
        position = after

    assert position.is_won or not position.stock
