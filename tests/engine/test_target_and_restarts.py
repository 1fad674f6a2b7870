"""The finish line and starting over, in random games of every variant and undo mode."""

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import VARIANTS, IllegalMove, Rules, Undo
from games.engine.assists import autoplay, dead_end, finish
from games.engine.moves import RESTART, UNDO
from games.engine_words import explain
from tests.engine.tables import after, random_game, table

in_every_variant_and_undo_mode = pytest.mark.parametrize(
    ("variant", "undo"), list(product(VARIANTS, Undo))
)
SEEDS = st.integers(0, 10**6)


@in_every_variant_and_undo_mode
@settings(max_examples=12)
@given(SEEDS, st.integers(1, 4), st.booleans())
def test_a_game_is_won_on_reaching_its_target_and_no_sooner(variant, undo, seed, target, restarts):
    rules = Rules(VARIANTS[variant], True, undo, target, restarts)
    *earlier, last = random_game(rules, seed, most_moves=120)[0]

    assert all(play.best < target and play.outcome == "playing" for play in earlier)
    assert (last.outcome == "won") == (last.position.score == last.best == target)
    assert last.outcome != "won" or last.legal_moves() == []


@in_every_variant_and_undo_mode
@settings(max_examples=8)
@given(SEEDS)
def test_starting_over_is_legal_off_the_deal_and_keeps_only_the_best(variant, undo, seed):
    plays, log = random_game(Rules(VARIANTS[variant], True, undo, restarts=True), seed, 150)
    dealt = plays[0].position

    assert plays[-1].restarts == [move for _, move in log].count("restart")
    for play in plays:
        assert play.outcome != "lost"
        assert (RESTART in play.legal_moves()) == (play.position != dealt)
    for play in (play for play in plays[::5] if play.position != dealt):
        again = play.play(RESTART, 9999)
        assert (again.position, again.seq, again.ms) == (dealt, play.seq + 1, 9999)
        assert (again.best, again.best_ms) == (play.best, play.best_ms)
        assert again.legal_moves() == plays[0].legal_moves()


@in_every_variant_and_undo_mode
@settings(max_examples=8)
@given(SEEDS)
def test_undo_never_reaches_behind_a_restart(variant, undo, seed):
    plays, _ = random_game(Rules(VARIANTS[variant], True, undo, restarts=True), seed, 150)
    made_in_this_try = 0

    for _, play in pairwise(plays):
        steps = {RESTART: -made_in_this_try, UNDO: -1}
        made_in_this_try += steps.get(play.last_move, 1)
        assert made_in_this_try > 0 or UNDO not in play.legal_moves()


@pytest.mark.parametrize(
    ("restarts", "moves", "reason"),
    [
        (False, "draw restart", "without starting over"),
        (True, "restart", "still lie as they were dealt"),
        (True, "draw undo restart", "still lie as they were dealt"),
        (True, "draw restart undo", "no move to take back"),
    ],
)
def test_a_refused_restart_says_why(restarts, moves, reason):
    with pytest.raises(IllegalMove) as refused:
        after(table(undo=Undo.FREE, restarts=restarts), moves)
    assert reason in explain(refused.value)


@pytest.mark.parametrize(("restarts", "outcome"), [(False, "lost"), (True, "playing")])
def test_with_no_move_left_a_game_that_can_start_over_is_only_at_a_dead_end(restarts, outcome):
    play = after(table(undo=Undo.OFF, restarts=restarts), "draw")

    assert play.outcome == outcome
    assert not restarts or (play.legal_moves(), dead_end(play)) == ([RESTART], "final")


def test_autoplay_and_the_finish_stop_at_the_line():
    play = table("AS", "AH", "AD", "2C KS", stock="", target=2)

    assert [len(autoplay(play)), len(finish(play.position))] == [2, 2]
