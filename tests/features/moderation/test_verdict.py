"""The rule that weighs the evidence."""

import pytest

from games.features.fair_play.circumstances import Kind, Weight
from games.features.moderation.admin.verdict import (
    Facts,
    Level,
    Sign,
    one_in,
    verdict_on_game,
    verdict_on_player,
)
from games.solver.foresight import Foresight

NOT_ASSESSED, TOO_LITTLE, NOTHING, LOOK, STRONG = Level

HOUSEMATE = {Kind.SAME_ADDRESS: Weight.WORTH_A_LOOK, Kind.AHEAD: Weight.WORTH_A_LOOK}
QUICK_RIVAL = {Kind.AHEAD: Weight.POSSIBLE, Kind.OPEN_BOARDS: Weight.POSSIBLE}
BROWSER = {Kind.SAME_BROWSER: Weight.STRONG}
CLOSE_SCOUT = {Kind.SCOUT: Weight.STRONG, Kind.SAME_ADDRESS: Weight.WORTH_A_LOOK}
STRANGE_SCOUT = {Kind.SCOUT: Weight.WORTH_A_LOOK}
OWN_SEED = {Kind.CHOSEN_SEED: Weight.WORTH_A_LOOK}
TOKEN = {Kind.TOKEN: Weight.WORTH_A_LOOK}


def foresight(deviations):
    return Foresight(100 * deviations, 100**2)


def game(deviations=0, circumstances=None, is_counted=True, **facts):
    return Facts(foresight(deviations), is_counted, circumstances=circumstances or {}, **facts)


def on_own_seed(deviations, is_won=True):
    return game(deviations, OWN_SEED, is_counted=False, is_won=is_won)


CASES = {
    "nothing measured": ([Facts()], NOT_ASSESSED, []),
    "four ordinary games": ([game()] * 4, TOO_LITTLE, []),
    "five ordinary games": ([game()] * 5, NOTHING, []),
    "one lucky game": ([game(3.2)], TOO_LITTLE, []),
    "one lucky game among others": ([game(3.4), *[game(0.7)] * 4], NOTHING, []),
    "one game that alone is flagged": ([game(6), game()], LOOK, [Sign.FORESIGHT]),
    "a lucky spell": ([game(1)] * 8, LOOK, [Sign.FORESIGHT]),
    "following the solver": ([game(1.6)] * 10, STRONG, [Sign.FORESIGHT]),
    "known deals of ghosts": ([game(3, is_counted=False)] * 10, TOO_LITTLE, []),
    "a household": ([game(0.3, HOUSEMATE, is_won=True)] * 10, NOTHING, []),
    "a household's lucky game": ([game(3, HOUSEMATE)], TOO_LITTLE, []),
    "a household with foresight": ([game(1.1, HOUSEMATE)] * 4, LOOK, [Sign.OPPORTUNITY]),
    "a quick rival": ([game(0.7, QUICK_RIVAL)] * 10, NOTHING, []),
    "too fast twice": ([game(is_too_fast=True)] * 2, LOOK, [Sign.PACE]),
    "too fast three times": ([game(is_too_fast=True)] * 3, STRONG, [Sign.PACE]),
    "too fast by a token": ([game(0, TOKEN, is_too_fast=True)], STRONG, [Sign.PACE, Sign.TOKEN]),
    "a token": ([game(0, TOKEN)] * 5, LOOK, [Sign.TOKEN]),
    "a program's token": ([game(0, {Kind.TOKEN: Weight.POSSIBLE})] * 5, NOTHING, []),
    "one browser in a race": ([game(0, BROWSER)], STRONG, [Sign.SAME_BROWSER]),
    "watching open boards": ([game(0, {Kind.WATCHING: Weight.STRONG})], STRONG, [Sign.WATCHING]),
    "watching masked boards": ([game(0, {Kind.WATCHING: Weight.POSSIBLE})], TOO_LITTLE, []),
    "one browser at the daily": ([game(0, BROWSER, is_daily=True)] * 5, LOOK, [Sign.SAME_BROWSER]),
    "a scout in the browser": (
        [game(0, CLOSE_SCOUT | BROWSER, is_daily=True)],
        STRONG,
        [Sign.SCOUT, Sign.SAME_BROWSER],
    ),
    "a scout at the address": ([game(0, CLOSE_SCOUT)], LOOK, [Sign.SCOUT]),
    "that scout three times": ([game(0, CLOSE_SCOUT)] * 3, STRONG, [Sign.SCOUT]),
    "losing beside another's scout": ([game(0, STRANGE_SCOUT)] * 5, NOTHING, []),
    "a rival who gave up": ([game(0, STRANGE_SCOUT, is_won=True)], TOO_LITTLE, []),
    "winning beside scouts": ([game(0, STRANGE_SCOUT, is_won=True)] * 3, LOOK, [Sign.SCOUT]),
    "winning now and then beside scouts": (
        [game(0, STRANGE_SCOUT, is_won=True)] * 3 + [game()] * 4,
        NOTHING,
        [],
    ),
    "scouting once": ([game(0, {Kind.SCOUTING: Weight.STRONG})], LOOK, [Sign.SCOUTING]),
    "scouting three times": (
        [game(0, {Kind.SCOUTING: Weight.STRONG})] * 3,
        STRONG,
        [Sign.SCOUTING],
    ),
    "losing on their own seed": ([on_own_seed(0, is_won=False)], TOO_LITTLE, []),
    "winning on their own seed": ([on_own_seed(0)], LOOK, [Sign.OWN_SEED]),
    "ordinary games on their own seeds": ([on_own_seed(0.2)] * 5, NOTHING, []),
    "foresight on their own seeds": ([on_own_seed(1.8)] * 5, STRONG, [Sign.OWN_SEED]),
}


@pytest.mark.parametrize(("record", "level", "signs"), CASES.values(), ids=CASES)
def test_a_player_and_their_latest_game_get_the_verdict_that_the_case_deserves(
    record, level, signs
):
    assert verdict_on_player(record) == (level, signs)
    assert verdict_on_game(record[0], record) == (level, signs)


def test_a_game_is_not_blamed_for_the_pace_or_the_circumstances_of_others():
    record = [game(), *[game(0, BROWSER, is_too_fast=True)] * 4]

    assert verdict_on_game(record[0], record) == (NOTHING, [])
    assert verdict_on_player(record) == (STRONG, [Sign.SAME_BROWSER, Sign.PACE])


def test_the_total_foresight_bears_only_on_the_games_that_are_in_it():
    record = [game(-1), Facts(), *[game(2)] * 8]

    assert verdict_on_game(record[0], record) == (STRONG, [Sign.FORESIGHT])
    assert verdict_on_game(record[1], record) == (NOT_ASSESSED, [])


@pytest.mark.parametrize(
    ("deviations", "odds"),
    [(-4, 1), (0, 1), (2, 7), (3, 90), (3.5, 400), (4.5, 20_000), (99, 100_000)],
)
def test_odds_are_rounded_down_and_have_a_limit(deviations, odds):
    assert one_in(foresight(deviations)) == odds
