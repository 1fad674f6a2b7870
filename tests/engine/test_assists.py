from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from games.engine import VARIANTS, Playthrough, Rules, Undo, deal_cards
from games.engine.assists import autoplay, dead_end, finish, last_shift, shifts
from games.engine.position import Column
from games.races.state import GameState
from games.races.visibility.cards import game as shown
from tests.engine.tables import after, games, table
from tests.vectors import GAMES


def text(line):
    return " ".join(map(str, line))


def test_a_run_shifts_through_empty_columns():
    play = table("KS | 9H 8S 7H 6S", "TC", "", "")

    lines = {str(run): text(line) for run, line in shifts(play.position).items()}

    assert sorted(lines) == ["t1-t2x4", "t1-t3x2", "t1-t4x2"]
    assert lines["t1-t3x2"] == "t1-t4 t1-t3 t4-t3"
    columns = after(play, lines["t1-t2x4"]).position.columns
    assert [text(column.cards) for column in columns[:4]] == ["KS", "TC 9H 8S 7H 6S", "", ""]


@pytest.mark.parametrize(
    ("under", "undo", "undos"),
    [("KS", Undo.SAFE, 9), ("KS |", Undo.FREE, 9), ("KS |", Undo.SAFE, 0)],
)
def test_a_shift_is_offered_to_be_undone_whole_or_not_at_all(under, undo, undos):
    play = table(f"{under} 9H 8S 7H 6S", "TC", "", "", "AC", undo=undo)
    lines = {str(run): text(line) for run, line in shifts(play.position).items()}

    for later, offer in ("", ["undo"] * undos), ("t5-f", None), ("t5-f undo", ["undo"] * undos):
        game = GameState("playing", after(play, f"{lines['t1-t2x4']} {later}"), "")
        assert shown(game)["offers"].get("undo") == offer


def test_the_longest_shift_is_known_for_one():
    play = table("AD KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS", "", "", "", "", "")
    line = max(shifts(play.position).values(), key=len)

    assert (len(line), last_shift(after(play, text(line)))) == (49, line)


def test_moves_that_only_pass_through_an_empty_column_are_no_shift():
    assert last_shift(after(table("9H 8S", "9D", "", "TC"), "t1-t3 t1-t4 t3-t2")) == ()


def test_a_run_too_long_for_the_empty_columns_does_not_shift():
    assert shifts(table("9H 8S 7H", "TC", "").position) == {}


@pytest.mark.parametrize(
    "game", [g for g in GAMES if g["result"] == "won"], ids=lambda g: g["seed"]
)
def test_every_offer_in_a_won_game_is_legal_and_does_what_it_says(game):
    rules = Rules(VARIANTS[game["variant"]], game["worry_back"])
    play, finishes = Playthrough.deal(rules, deal_cards(game["seed"])), 0
    for move in game["moves"]:
        position = play.position
        for run, line in shifts(position).items():
            assert last_shift(after(play, text(line)))[-len(line) :] == line
            lifted = position.face_up(run.source)[-run.count :]
            shifted = after(play, text(line)).position
            assert shifted.face_up(run.target) == position.face_up(run.target) + lifted
            assert sum(a != b for a, b in zip(shifted.columns, position.columns, strict=True)) == 2
        line = autoplay(play)
        assert after(play, text(line)).position.score == position.score + len(line)
        if line := finish(position):
            assert after(play, text(line)).outcome == "won"
            finishes += 1
        assert dead_end(play) is None
        play = after(play, move)
    assert finishes


@pytest.mark.parametrize(
    ("play", "line"),
    [
        (table("AS", waste="AH"), "w-f t1-f"),
        (table("2C", home=[1, 1, 1, 1, 1, 1]), "t1-f"),
        (table("2C", home=[1, 1, 1, 1, 1, 0]), ""),  # a red ace may yet need it
        (table("2C", home=[1, 0, 1, 1, 1, 1]), ""),  # its twin may need the place more
        (table("2C", home=[1, 1], variant="forty-thieves"), "t1-f"),
        (table("AH | AS", "AD"), "t1-f"),  # going on would tell what was turned
    ],
)
def test_autoplay_makes_only_safe_moves(play, line):
    assert text(autoplay(play)) == line


def test_autoplay_leaves_alone_what_was_undone_until_the_player_sends_it_home():
    play = after(table("5H AS", "AD", "AS"), "t1-f undo")

    assert text(autoplay(play)) == ""
    assert text(autoplay(after(play, "draw"))) == "t2-f"
    assert text(autoplay(after(play, "t1-f"))) == "t2-f t3-f"


def test_autoplay_leaves_alone_what_was_worried_back():
    assert autoplay(after(table("2H", home=[1], worry_back=True), "f1-t1")) == []


def endgame(*columns, **options):
    return table(*columns, home=[11, 10, *[13] * 6], rest="", stock="", **options).position


def test_auto_finish_takes_the_right_twin_first():
    assert text(finish(endgame("KC QC", "KC JC QC"))) == "t2-f t2-f t1-f t1-f t2-f"


@pytest.mark.parametrize(
    "position",
    [endgame("QC KC", "JC QC KC"), endgame("KC QC", "KC | QC JC")],
    ids=["stuck", "hidden"],
)
def test_auto_finish_is_not_offered_unless_the_cards_in_view_win(position):
    assert finish(position) == []


@pytest.mark.parametrize(
    ("play", "verdict"),
    [
        (table("7H 6S", "7D", stock=""), "final"),
        (table("7H 6S", "7D", stock="KC"), None),
        (table("AC | 6S", "7D", stock=""), None),
        (table("AC 6S", "7D", stock=""), None),
        (table("KS 7H 6S", "KS 7D", "8C", waste="AC 9D", stock=""), "final"),
        (table("TS 7H 6S", "KS 7D", "8C", waste="AC 9D", stock=""), None),
        (table("KS 7H", waste="AC 6S 6C", stock=""), "final"),  # one seven, and two sixes for it
        (table("KS 5H", waste="AH AS 3D", home=[4], stock="", worry_back=True), None),
        (table("KS 5H", waste="AH AS 3D", home=[4], stock=""), "final"),
        (after(table("AC 6C", "KS 7H", waste="6S", stock=""), "w-t2"), "unless_undone"),
        (after(table("AC 6C", "KS 7H", waste="6S", stock="", undo=Undo.OFF), "w-t2"), "final"),
    ],
)
def test_a_dead_end_is_announced_when_no_line_leads_anywhere(play, verdict):
    assert dead_end(play) == verdict


@given(games())
def test_no_play_after_a_final_dead_end_turns_a_card_or_raises_the_best(game):
    stuck = next((play for play in game[0] if dead_end(play) == "final"), game[0][-1])
    last = game[0][-1]

    assert (last.best, last.position.face_down) == (stuck.best, stuck.position.face_down)


@given(games())
def test_offers_do_not_depend_on_face_down_cards(game):
    for play in game[0][::10]:
        if play.position == game[0][0].position:
            play = game[0][0]  # which remembers no deal for the shuffled one to differ from
        cards = list(play.position.face_down)
        Random(play.seq).shuffle(cards)
        columns = tuple(
            Column(tuple(cards.pop() for _ in hidden), up) for hidden, up in play.position.columns
        )
        other = replace(play, position=replace(play.position, columns=columns, stock=tuple(cards)))
        assert shown(GameState("playing", other)) == shown(GameState("playing", play))
