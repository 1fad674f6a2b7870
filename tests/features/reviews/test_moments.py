"""What a review says, of positions that are laid out by hand."""

import pytest

from games.engine import Move
from games.features.reviews.moments import turning_point, worst_slip
from games.races.boards import playthroughs_along
from tests.engine.tables import table


def said(moment):
    return moment and f"{moment.made}: {moment.did}. {moment.instead}".replace("\ufe0e", "")


@pytest.mark.parametrize(
    ("game", "played", "line", "words"),
    [
        (
            table("8H", "6D", waste="7S"),
            "draw",
            "w-t1 t2-t1",
            "drew, and buried the 7♠. The better line moves the 7♠ onto the 8♥.",
        ),
        (
            table("7S", "KS 6D", "6H"),
            "t2-t1",
            "t3-t1",
            "put the 6♦ onto the 7♠. "
            "The better line needs the 7♠ to hold the 6♥, which empties the third column.",
        ),
        (
            table("", "KS 9D", "2C | 9D"),
            "t2-t1",
            "draw t3-t1",
            "put the 9♦ into an empty column. The better line makes 1 other move, and then uses "
            "the empty column for the other 9♦, which turns up a card in the third column.",
        ),
        (
            table("2H", "KS", stock="AS", home=[0, 0, 0, 0, 1]),
            "t1-f",
            "draw w-t1",
            "sent the 2♥ home. The better line makes 1 other move, and then needs the 2♥ to hold "
            "the A♠. Nobody could see the A♠ yet.",
        ),
        (
            table("7S", "KS 6D", "KC 6H", stock="KH KH KS QS QS QH QH"),
            "t2-t1",
            "draw draw draw draw draw draw draw t3-t1",
            "put the 6♦ onto the 7♠. The better line later needs the 7♠ to hold the 6♥.",
        ),
        (
            table("7S", "KS 6D"),
            "t2-t1",
            "draw",
            "put the 6♦ onto the 7♠. The better line draws first.",
        ),
    ],
)
def test_a_turning_point_is_told_in_cards(game, played, line, words):
    better = list(map(Move.parse, line.split()))
    assert said(turning_point(0, game.position, Move.parse(played), better)) == f"0: {words}"


BURIED_ACE = "drew, and buried the A♠. It could have gone home. It stayed there to the end."


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("draw draw", f"1: {BURIED_ACE}"),
        (
            "draw w-f",
            "0: drew, and passed over the 6♦. It could have gone onto the 7♠, "
            "which turns up a card in the second column. It stayed there to the end.",
        ),
        ("t2-t1 draw w-f draw", None),
        ("t2-t1 draw draw w-t3 w-f", None),  # it was dug out again
    ],
)
def test_a_slip_is_a_good_move_in_plain_sight_that_was_never_made(moves, words):
    game = table("7S", "9C | 6D", stock="AS QC 9H")
    positions = [play.position for play in playthroughs_along(game, enumerate(moves.split()))]
    assert said(worst_slip(positions, list(map(Move.parse, moves.split())))) == words
