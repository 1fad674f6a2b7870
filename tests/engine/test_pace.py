from random import Random

import pytest

from games.engine import VARIANTS, Move, Playthrough, Rules, Undo, deal_cards
from games.engine.assists import shifts
from games.engine.pace import Pace, pace_of
from tests.paces import by_a_person, by_a_script, starting_over, with_an_outage
from tests.vectors import moves_to, vector

TARGETS = pytest.mark.parametrize("target", [20, 24, 104])


def dealt(target=104):
    rules = Rules(VARIANTS["emperor"], undo=Undo.FREE, target=target, restarts=True)
    return Playthrough.deal(rules, deal_cards(vector("won")["seed"]))


def is_flagged(log, target=104, knows_the_deal=False):
    return pace_of(dealt(target), log).is_inhuman(knows_the_deal=knows_the_deal)


def decisions(moves):
    return pace_of(dealt(), [(0, move) for move in moves]).decisions


def quick_person(moves, target, ms_a_move=600):
    return by_a_person(dealt(target), moves, Random(1), ms_a_move)


@TARGETS
def test_a_script_that_wins_in_ten_seconds_is_flagged(target):
    assert is_flagged(by_a_script(moves_to(target), 10), target)


def test_a_script_is_flagged_although_it_waits_before_its_last_moves():
    log = by_a_script(moves_to(24), 10)

    assert is_flagged([*log[:-20], *((200_000, move) for _, move in log[-20:])], 24)


@TARGETS
def test_a_quick_person_who_takes_every_assist_is_not_flagged(target):
    assert not is_flagged(quick_person(moves_to(target), target), target)


@TARGETS
def test_a_mended_connection_is_not_flagged(target):
    assert not is_flagged(with_an_outage(quick_person(moves_to(target), target)), target)


@TARGETS
def test_starting_over_and_tapping_out_a_known_opening_is_not_flagged(target):
    assert not is_flagged(quick_person(starting_over(moves_to(target)), target), target)


def test_tapping_through_the_stock_is_not_flagged():
    assert pace_of(dealt(), by_a_script(["draw"] * 64, 1)) == Pace(0, 0, 0)


def test_someone_who_may_know_the_deal_may_be_faster_but_not_as_fast_as_a_script():
    log = quick_person(moves_to(24), 24, ms_a_move=250)

    assert is_flagged(log, 24)
    assert not is_flagged(log, 24, knows_the_deal=True)
    assert is_flagged(by_a_script(moves_to(24), 5), 24, knows_the_deal=True)


@pytest.mark.parametrize(
    ("pace", "is_inhuman"),
    [
        (Pace(decisions=11, ms=0), False),
        (Pace(decisions=12, ms=4799), True),
        (Pace(decisions=12, ms=4800), False),
        (Pace(decisions=12, ms=5599, draws=10), True),
        (Pace(decisions=12, ms=5600, draws=10), False),
    ],
)
def test_a_person_needs_400_ms_for_a_decision_and_80_for_a_draw(pace, is_inhuman):
    assert pace.is_inhuman(knows_the_deal=False) == is_inhuman


def test_moves_that_are_made_again_are_no_new_decisions():
    opening = moves_to(10)
    once = decisions(opening)

    assert once > 0
    assert decisions([*opening, "restart", *opening]) == once
    assert decisions([*opening, *["undo"] * 30, *opening[-30:]]) == once


def test_shifting_a_run_is_at_most_one_decision():
    moves, play, added = moves_to(104), dealt(), {}
    for made, text in enumerate(moves, start=1):
        play = play.play(Move.parse(text))
        for line in shifts(play.position).values():
            if len(line) not in added:
                shifted = [*moves[:made], *map(str, line)]
                added[len(line)] = decisions(shifted) - decisions(moves[:made])

    assert max(added) > 3
    assert max(added.values()) == 1


def test_what_autoplay_or_auto_finish_can_play_is_no_decision():
    moves = moves_to(104)
    first_ace = len(moves_to(1))

    assert decisions(moves[:first_ace]) == decisions(moves[: first_ace - 1])
    assert decisions(moves) == decisions(moves_to(90))
