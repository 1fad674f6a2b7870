"""What holds in every game, tried on random games under random rules."""

from itertools import pairwise

from hypothesis import given, settings

from games.engine import IllegalMove, Move, Undo
from games.engine.moves import COLUMNS, DRAW, FOUNDATIONS, RESTART, UNDO
from tests.engine.tables import games

EVERY_MOVE = [
    DRAW,
    UNDO,
    RESTART,
    *(Move.between(a, b) for a in ("w", *COLUMNS, *FOUNDATIONS) for b in ("f", *COLUMNS)),
    *(Move.between(a, b, count) for a in COLUMNS for b in COLUMNS for count in range(2, 14)),
]


def accepts(play, move):
    try:
        play.play(move)
    except IllegalMove:
        return False
    return True


@given(games())
def test_there_are_always_the_same_104_cards(game):
    for position in (play.position for play in game[0]):
        piles = [position.face_down, position.waste, *position.foundations]
        piles += [column.cards for column in position.columns]
        assert sorted(card.number for pile in piles for card in pile) == list(range(104))


@settings(max_examples=25)
@given(games())
def test_a_move_is_accepted_exactly_when_it_is_listed(game):
    for play in game[0][::-25]:
        accepted = [move.text for move in EVERY_MOVE if accepts(play, move)]
        assert sorted(accepted) == sorted(move.text for move in play.legal_moves())


@given(games())
def test_replaying_the_log_gives_the_same_position(game):
    plays, log = game
    replayed, last = plays[0].replay(log), plays[-1]

    assert (replayed.position, replayed.seq) == (last.position, len(log))
    assert (replayed.best, replayed.best_ms) == (last.best, last.best_ms)


@given(games())
def test_the_best_is_the_highest_score_so_far_at_its_first_time(game):
    plays, _ = game
    first_highest = max(plays, key=lambda play: play.position.score)

    assert (plays[-1].best, plays[-1].best_ms) == (first_highest.position.score, first_highest.ms)


@given(games())
def test_only_free_undo_and_starting_over_turn_a_card_back_down(game):
    for before, after in pairwise(game[0]):
        if before.position.rules.undo is not Undo.FREE and after.last_move is not RESTART:
            assert set(after.position.face_down) <= set(before.position.face_down)
