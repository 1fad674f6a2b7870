"""What a review says, of positions that are laid out by hand."""

import pytest
from django.utils import translation

from games.engine import Move
from games.features.reviews.moments import turning_point, worst_slip
from games.features.reviews.words import words_for
from games.races.boards import playthroughs_along
from tests.engine.tables import table


def said(moment):
    words = words_for(moment.played, moment.instead)
    return f"{moment.move_index}: {words['played']} {words['instead']}".replace("\ufe0e", "")


@pytest.mark.parametrize(
    ("game", "played", "line", "words"),
    [
        (
            table("8H", "6D", waste="7S"),
            "draw",
            "w-t1 t2-t1",
            "The draw buried the 7♠. The better line moves the 7♠ onto the 8♥.",
        ),
        (
            table("7S", "KS 6D", "6H"),
            "t2-t1",
            "t3-t1",
            "The 6♦ went onto the 7♠. "
            "The better line needs the 7♠ to hold the 6♥. That move empties column 3.",
        ),
        (
            table("", "KS 9D", "2C | 9D"),
            "t2-t1",
            "draw t3-t1",
            "The 9♦ went into an empty column. The better line uses the empty column for the other "
            "9♦. That move turns up a card in column 3. The line makes 1 other move first.",
        ),
        (
            table("2H", "KS", stock="AS", home=[0, 0, 0, 0, 1]),
            "t1-f",
            "draw w-t1",
            "The 2♥ went home. The better line needs the 2♥ to hold the A♠. "
            "The line makes 1 other move first. Nobody could see the A♠ yet.",
        ),
        (
            table("7S", "KS 6D", "KC 6H", stock="KH KH KS QS QS QH QH"),
            "t2-t1",
            "draw draw draw draw draw draw draw t3-t1",
            "The 6♦ went onto the 7♠. The better line needs the 7♠ to hold the 6♥. "
            "The line makes many other moves first.",
        ),
        (
            table("7S", "KS 6D"),
            "t2-t1",
            "draw",
            "The 6♦ went onto the 7♠. The better line draws first.",
        ),
    ],
)
def test_a_turning_point_is_told_in_cards(game, played, line, words):
    better = list(map(Move.parse, line.split()))
    assert said(turning_point(0, game.position, Move.parse(played), better)) == f"0: {words}"


BURIED_ACE = "The draw buried the A♠. It could have gone home. The A♠ stayed there to the end."


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("draw draw", f"1: {BURIED_ACE}"),
        (
            "draw w-f",
            "0: The draw passed over the 6♦. It could have gone onto the 7♠. "
            "That move turns up a card in column 2. The 6♦ stayed there to the end.",
        ),
        ("t2-t1 draw w-f draw", None),
        ("t2-t1 draw draw w-t3 w-f", None),  # it was dug out again
    ],
)
def test_a_slip_is_a_good_move_in_plain_sight_that_was_never_made(moves, words):
    game = table("7S", "9C | 6D", stock="AS QC 9H")
    positions = [play.position for play in playthroughs_along(game, enumerate(moves.split()))]
    slip = worst_slip(positions, list(map(Move.parse, moves.split())))
    assert (slip and said(slip)) == words


@pytest.mark.parametrize(
    ("game", "played", "did"),
    [
        (table("KS", stock="9H"), "draw", "drew"),
        (table("KS", waste="TS"), "draw", "drew, and buried the 10♠"),
        (table("AH", "KS"), "t1-f", "sent the A♥ home"),
        (table("7S", "KS 6D"), "t2-t1", "put the 6♦ onto the 7♠"),
        (table("", "KS 9C"), "t2-t1", "put the 9♣ into an empty column"),
    ],
)
@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_api_also_gives_the_move_in_english_that_follows_a_name(game, played, did, language):
    moment = turning_point(0, game.position, Move.parse(played), [Move.parse("draw")])
    with translation.override(language):
        assert words_for(moment.played, moment.instead)["did"].replace("\ufe0e", "") == did
