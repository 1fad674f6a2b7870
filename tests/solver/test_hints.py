from itertools import islice, takewhile
from random import Random

import pytest

from games.engine import VARIANTS, Move, Position, Rules, deal_cards
from games.features.learning.hint_words import explain_hint
from games.solver import hint, hints
from tests.engine.tables import after, table
from tests.vectors import WAYS_ON

from .helpers import dealt, end_of, with_hidden_cards_shuffled


def advice(position, best=None):
    found = hint(position, best)
    return found.move, explain_hint(found)


def following_hints(position, best=None):
    """Each position that hints lead to. It fails at the first that comes up twice with one best."""
    seen = set()
    while (position, best) not in seen:
        seen.add((position, best))
        yield position
        if not (move := hint(position, best).move):
            return
        position = position.play(move)
        best = None if best is None else max(best, position.score)
    pytest.fail("The hints go round in a circle.")


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (table("2C | 9S", "4D TH"), "t1-t2", "This turns up a card."),
        (table("9S", "KS TH"), "t1-t2", "This frees a column."),
        (table("5D AS"), "t1-f", "This adds to your score."),
        (table("KS", waste="QH"), "w-t1", "This plays a card from the waste."),
        (
            table("AC 9S", "KS TH"),
            "t1-t2",
            "This prepares a move that puts a card on a foundation.",
        ),
        (table("KS 9S", "KS JC TH"), "t1-t2", "This puts the columns in better order."),
        (table(), "draw", "Nothing on the table helps now, so draw a card."),
        (
            table("KS 7H 6S", "KC 7D"),
            "draw",
            "No move on the table looks worth making, so draw a card.",
        ),
    ],
)
def test_a_hint_gives_its_reason(game, move, reason):
    assert advice(game.position) == (Move.parse(move), reason)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("columns", "target", "move", "reason"),
    [
        (["KS 6C"], 6, "t1-f", "This takes you over the finish line."),
        (["KS 7C 6C"], 7, "t1-f", "This leads to the finish line in 2 moves."),
        (["KS 6C QH", ""], 6, "t1-t2", "This leads to the finish line in 2 moves."),
    ],
)
def test_a_hint_prefers_the_finish_line_to_all_else(variant, columns, target, move, reason):
    tempting = ["2S | 9S", "4D TH", "2H | 9H", "4H TS"] * 2
    game = table(*columns, *tempting, home=[5], variant=variant, target=target)

    assert advice(game.position) == (Move.parse(move), reason)


def test_hints_that_are_followed_to_a_sprints_last_cards_send_them_home():
    start = Position.deal(Rules(VARIANTS["rank-and-file"], target=20), deal_cards("th4"))

    *earlier, last = takewhile(lambda each: not each.is_won, following_hints(start, 0))

    assert not any(each.play(move).is_won for each in earlier for move in each.legal_moves())
    assert last.play(hint(last).move).score == 20


@pytest.mark.parametrize("variant", VARIANTS)
def test_hints_win_a_full_game_by_the_shortest_line(variant):
    game = table("KS QS", "KS", "", home=[13] * 6 + [12, 11], stock="", rest="", variant=variant)

    assert [each.score for each in following_hints(game.position, 101)] == [101, 102, 103, 104]


def test_there_is_no_hint_when_only_pointless_moves_remain():
    position = table("4S 7H 6S", "4C 7D", stock="").position

    assert list(position.legal_moves()) == [Move.parse("t1-t2")]
    assert advice(position) == (None, "No useful move is in sight.")


def test_there_is_no_hint_in_a_won_game():
    assert hint(table(home=[13] * 8, stock="", rest="").position).move is None


def test_a_hint_worries_a_card_back_when_that_is_the_way_on():
    position = table("AS | 8H", "TH", home=[9], stock="", worry_back=True).position

    assert advice(position) == (Move.parse("f1-t2"), "This prepares a move that turns up a card.")


@pytest.mark.parametrize("knows_best", [True, False])
@pytest.mark.parametrize("game", WAYS_ON, ids=lambda game: game["seed"])
def test_hints_lead_on_to_a_turned_card_or_a_higher_best(game, knows_best):
    play = end_of(
        dealt(game["seed"], game["variant"], game["worry_back"]), map(Move.parse, game["moves"])
    )

    positions = following_hints(play.position, play.best if knows_best else None)

    assert any(p.score > play.best or p.turned_a_card_since(play.position) for p in positions)


def test_putting_back_a_card_that_was_worried_back_is_no_way_on():
    play = after(table("TH", home=[9], stock="", worry_back=True), "f1-t1")

    assert advice(play.position, play.best) == (None, "No useful move is in sight.")


@pytest.mark.parametrize("best", [9, None])
def test_hints_worry_a_card_back_to_raise_the_best(best, monkeypatch):
    monkeypatch.setattr(hints, "FORESIGHT", 0)
    position = table("KS 2S AS 8H", "TH", home=[9], stock="", worry_back=True).position

    assert [each.score for each in following_hints(position, best)] == [9, 8, 8, 9, 10]


def test_hints_climb_back_to_a_best_that_is_far_above_the_score(monkeypatch):
    monkeypatch.setattr(hints, "MOVES_SEARCHED", 200)
    monkeypatch.setattr(hints, "FORESIGHT", 15)
    position = next(p for p in following_hints(dealt("h6", "forty-thieves")) if not p.stock)

    assert position.score == 60
    assert list(following_hints(position, 103))[-1].score == 104


def test_a_search_that_was_cut_short_claims_no_dead_end(monkeypatch):
    position = table("AS | 8H", "TH", home=[9], stock="", worry_back=True).position
    monkeypatch.setattr(hints, "FORESIGHT", 0)
    monkeypatch.setattr(hints, "MOVES_SEARCHED", 1)

    assert advice(position) == (
        None,
        "A long search found no useful move, but it could not try everything.",
    )


def test_a_move_with_no_way_on_in_sight_says_so(monkeypatch):
    position = table("KS", "AS | JS", waste="QH", stock="").position
    monkeypatch.setattr(hints, "FORESIGHT", 0)
    monkeypatch.setattr(hints, "MOVES_SEARCHED", 1)

    assert advice(position) == (
        Move.parse("w-t1"),
        "This plays a card from the waste. It may lead no further.",
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_hint_is_the_same_whatever_the_hidden_cards(variant):
    for position in islice(following_hints(dealt("honest", variant)), 0, 100, 10):
        assert hint(with_hidden_cards_shuffled(position, Random(1))) == hint(position)


@pytest.mark.parametrize(
    ("foresight", "worry_back", "best"), [(3, False, 0), (8, True, 0), (3, True, None)]
)
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_hints_never_go_round_in_circles_however_short_their_sight(
    variant, worry_back, foresight, best, monkeypatch
):
    monkeypatch.setattr(hints, "FORESIGHT", foresight)
    monkeypatch.setattr(hints, "MOVES_SEARCHED", 100 * foresight)

    assert list(following_hints(dealt("h3", variant, worry_back), best))[-1].stock == ()


def test_hints_that_know_no_best_do_not_put_back_the_card_that_they_worried_back(monkeypatch):
    monkeypatch.setattr(hints, "FORESIGHT", 1)
    monkeypatch.setattr(hints, "MOVES_SEARCHED", 300)

    assert list(following_hints(dealt("h39", worry_back=True)))[-1].stock == ()


@pytest.mark.parametrize("worry_back", [False, True])
def test_hints_alone_can_win_a_game(worry_back, monkeypatch):
    monkeypatch.setattr(hints, "FORESIGHT", 15)

    assert list(following_hints(dealt("h0", "rank-and-file", worry_back), 0))[-1].score == 104
