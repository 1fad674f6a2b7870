import pytest

from games.engine import (
    IllegalMove,
    InvalidMove,
    InvalidSeed,
    Move,
    Undo,
    normalise_seed,
    places,
    secret_seed,
)
from games.engine_words import explain
from tests.engine.tables import after, table


@pytest.mark.parametrize(
    ("play", "moves", "reason"),
    [
        (table("6S", "7C"), "t1-t2", "The 6 of spades needs a red 7."),
        (table("QH", "KH"), "t1-t2", "The queen of hearts needs a black king."),
        (table("KS", "AH"), "t1-t2", "The king of spades needs an empty column."),
        (table("6S", "7H", variant="forty-thieves"), "t1-t2", "needs the 7 of spades."),
        (table("2S"), "t1-f", "needs a foundation that shows the ace of spades."),
        (table("7H 6S", "8C"), "t1-t2x2", "In Emperor, cards move one at a time."),
        (table("7S 6S", "8H", variant="rank-and-file"), "t1-t2x2", "are not a run"),
        (table("7H | 6S", "8C", variant="rank-and-file"), "t1-t2x2", "are not a run"),
        (table(), "w-t1", "The waste is empty."),
        (table(""), "t1-t2", "That column is empty."),
        (table("6S"), "t1-t1", "The 6 of spades is already there."),
        (table("2H", home=[1]), "f1-t1", "a card on a foundation stays there."),
        (table("AS"), "draw draw", "The stock is empty, and there is no redeal."),
        (table("AS", undo=Undo.OFF), "t1-f undo", "This game is played without undo."),
        (table("AS"), "undo", "There is no move to take back."),
        (table("AS"), "t1-f draw undo", "undo stops at a draw or a turned card."),
        (table("AS", "5H | AH"), "t1-f t2-f undo", "undo stops at a draw or a turned card."),
        (table(undo=Undo.OFF), "draw draw", "The game is over: it was lost."),
    ],
)
def test_a_refused_move_says_why(play, moves, reason):
    with pytest.raises(IllegalMove) as refused:
        after(play, moves)
    assert reason in explain(refused.value)


def test_an_error_tells_a_programmer_its_cause():
    with pytest.raises(IllegalMove) as refused:
        after(table("6S", "7C"), "t1-t2")
    assert str(refused.value) == "needs_red (card=6S, rank=7)"


def test_undo_is_a_move_that_keeps_the_best():
    start = table("2S AS")
    play = after(start, "t1-f t1-f undo undo")

    assert play.position == start.position
    assert (play.seq, play.best, play.best_ms) == (4, 2, 2000)


def test_free_undo_takes_back_a_draw_and_a_turned_card():
    start = table("5H | AH", undo=Undo.FREE)

    assert after(start, "t1-f draw undo undo").position == start.position


def test_shuttling_a_card_to_and_from_a_foundation_earns_nothing():
    play = after(table("2H AC", worry_back=True), "t1-f f1-t1 t1-f f1-f")

    assert (play.best, play.best_ms, play.position.heights[:2]) == (1, 1000, [0, 1])


def test_a_game_is_not_lost_while_a_move_can_be_taken_back():
    assert after(table("KS AS", stock=""), "t1-f").outcome == "playing"
    assert after(table("KS AS", stock="", undo=Undo.OFF), "t1-f").outcome == "lost"


@pytest.mark.parametrize(
    ("typed", "move"), [(" Draw\n", "draw"), ("T3 - T7 X4", "t3-t7x4"), ("W-F", "w-f")]
)
def test_a_move_reads_the_same_in_any_case_and_spacing(typed, move):
    assert Move.parse(typed) is Move.parse(move)
    assert str(Move.parse(typed)) == move


@pytest.mark.parametrize(
    "text", ["", "t0-t1", "t11-f", "t1-w", "t1-f2", "t1-t2x1", "w-t1x2", "t١-f", 7, None, "w" * 99]
)
def test_text_that_is_no_move_is_invalid(text):
    with pytest.raises(InvalidMove):
        Move.parse(text)


@pytest.mark.parametrize(
    ("typed", "seed"),
    [(" Friday  NIGHT", "friday night"), (42, "42"), ("４２", "42"), ("Straße\t1", "strasse 1")],
)
def test_a_seed_is_normalised(typed, seed):
    assert normalise_seed(typed) == seed


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        ("  ", "1 to 100 characters"),
        ("x" * 101, "1 to 100 characters"),
        (10**100, "1 to 100 characters"),
        ("a\0b", "a control character"),
        ("\ud800", "a lone surrogate"),
        ("\U000e0080", "an unassigned character"),
        (True, "text or a whole number"),
        (4.5, "text or a whole number"),
    ],
    ids=ascii,
)
def test_a_bad_seed_is_refused_with_the_cause(seed, cause):
    with pytest.raises(InvalidSeed) as refused:
        normalise_seed(seed)
    assert cause in explain(refused.value)


def test_an_emoji_is_a_seed_on_every_python():
    assert normalise_seed("Love \U0001fa77") == "love \U0001fa77"


def test_a_secret_seed_is_32_hex_digits_and_new_each_time():
    assert len(bytes.fromhex(secret_seed())) == 16
    assert secret_seed() != secret_seed()


def test_places_go_by_best_then_time_and_equals_share_one():
    assert places([(5, 900), (9, 5000), (5, 800), (5, 800), (0, 0)]) == [4, 1, 2, 2, 5]
