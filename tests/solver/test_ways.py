from itertools import chain

from hypothesis import given

from games.engine.moves import DRAW, FOUNDATIONS
from games.solver.layouts import LayoutRules, layout_of, settles_a_card
from games.solver.view import from_plain, to_plain, view_of
from games.solver.ways import Finding, find_way
from tests.engine.tables import games, table

from .helpers import moves


def views(game):
    return [view_of(play.position) for play in game[0][::10]]


@given(games())
def test_the_search_has_the_engines_moves_but_for_worrying_back_a_card_that_is_of_no_use(game):
    for view in views(game):
        here = layout_of(view)
        ours = set(chain(*LayoutRules(view).after_each_move(here)))
        legal = {
            move: layout_of(view.play(move)) for move in view.legal_moves() if move is not DRAW
        }

        assert ours - {here} <= set(legal.values())
        for move in (move for move, layout in legal.items() if layout not in ours | {here}):
            assert move.source in FOUNDATIONS
            card = view.face_up(move.source)[-1]
            could_pile_up = [card.suit] if view.rules.variant.in_suit else range(4)
            for suit in could_pile_up:
                assert min(view.heights[2 * suit : 2 * suit + 2]) >= card.rank - 1


@given(games())
def test_no_move_of_the_search_takes_back_one_that_settled_a_card(game):
    for view in views(game):
        rules, here = LayoutRules(view), layout_of(view)

        for layout in chain(*rules.after_each_move(here)):
            assert rules.unsettled(layout) <= rules.unsettled(here)


@given(games())
def test_a_view_is_the_same_after_its_trip_to_another_process(game):
    position = game[0][-1].position

    assert from_plain(to_plain(position)) == view_of(position)


def test_a_card_is_settled_when_it_leaves_one_that_it_does_not_build_on():
    def settles(column):
        position = table(column, "7D").position
        return settles_a_card(position, position.play(*moves("t1-t2")))

    assert (settles("KS 6S"), settles("7H 6S")) == (True, False)


def test_the_way_on_is_the_shortest():
    view = view_of(table("AS | 5H 9S", "TH", "6C", stock="").position)

    assert find_way(view, 0, 1000) == (Finding.WAY_ON, moves("t1-t2 t1-t3"))


def test_a_way_on_must_beat_the_best_and_not_only_the_score():
    view = view_of(table("KS 2S AS", stock="").position)

    assert find_way(view, 1, 1000) == (Finding.WAY_ON, moves("t1-f t1-f"))
    assert find_way(view, 2, 1000) == (Finding.DEAD_END, [])
