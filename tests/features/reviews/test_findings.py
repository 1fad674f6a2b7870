"""A review's search and its verdicts, without a server."""

import json
from pathlib import Path

import pytest

from games.engine import Playthrough, Rules, Undo, deal_cards
from games.features.reviews import search
from games.features.reviews.findings import findings
from games.features.reviews.search import Bounds, Round, Win, search_a_round
from games.features.reviews.tries import PlayedGame
from games.features.reviews.words import words_for
from games.solver import hint
from games.solver.search import explore
from games.solver.tables import Care
from tests.vectors import moves_to, vector

SEED, LINE = vector("won")["seed"], moves_to(6)
RULES = Rules(target=6, undo=Undo.FREE, restarts=True)
SPRINT = Rules(target=20, undo=Undo.FREE, restarts=True)
STUCK = [*moves_to(12), *["draw"] * (64 - moves_to(12).count("draw"))]
# A lost game with a win after move 92, though a search from far earlier runs out of budget.
LATE_WIN = json.loads((Path(__file__).parent / "late_win.json").read_text())
# A sprint whose only wins, where it ends, split a run for no plain reason.
ODD_SPLIT = json.loads((Path(__file__).parent / "odd_split.json").read_text())


@pytest.fixture
def rounds(monkeypatch):
    return lambda *each: monkeypatch.setattr(search, "ROUNDS", each)


def review(moves, rules=SPRINT, seed=SEED, known=None):
    game, bounds = PlayedGame(rules, seed, moves), Bounds(known)
    while not bounds.is_final:
        bounds = search_a_round(game, bounds)
    return findings(game, bounds)


def wins(moves, rules=SPRINT, seed=SEED):
    return Playthrough.deal(rules, deal_cards(seed)).replay(enumerate(moves)).outcome == "won"


def verdict(moves, bounds):
    return findings(PlayedGame(RULES, SEED, moves), bounds)["verdict"]


def test_a_move_is_named_when_there_is_a_win_before_it_and_nothing_left_to_try_after():
    found = review(STUCK)

    seq = found["turning_point"]["seq"]
    assert (found["winnable_at"], found["lost_at"]) == (seq, seq + 1)
    assert wins([*STUCK[:seq], *(step["move"] for step in found["steps"])])


def test_a_search_that_runs_out_of_budget_blames_no_move(rounds):
    rounds(Round(2_000, 10_000), Round(20_000, 20_000, is_sweep=True))
    seed, moves, late = LATE_WIN["seed"], LATE_WIN["moves"], LATE_WIN["winnable_after"]
    assert wins([*moves[:late], *LATE_WIN["win"]], Rules(), seed)

    found = review(moves, Rules(), seed, Win(45, [*moves[45:late], *LATE_WIN["win"]]))

    assert (found["verdict"], found["turning_point"]) == ("undecided", None)
    assert 45 <= found["winnable_at"] <= late < found["lost_at"] < len(moves)


def test_a_win_that_a_quick_search_skips_clears_the_move_before_it(monkeypatch):
    monkeypatch.setattr(search, "TABLES_TO_CONFIRM", 0)
    seed, moves = ODD_SPLIT["seed"], ODD_SPLIT["moves"]
    end = Playthrough.deal(SPRINT, deal_cards(seed)).replay(enumerate(moves)).position
    assert explore(end, 5_000).is_exhausted

    assert review(moves, seed=seed)["verdict"] == "winnable"


def test_a_loss_is_checked_with_more_care_before_a_move_is_blamed(rounds):
    rounds(Round(0, 0))
    seed, moves = ODD_SPLIT["seed"], ODD_SPLIT["moves"]
    before = Playthrough.deal(SPRINT, deal_cards(seed)).replay(enumerate(moves[:-1])).position
    win = Win(98, list(map(str, explore(before, 5_000, care=Care.ANY_SPLIT).line)))

    found = search_a_round(PlayedGame(SPRINT, seed, moves), Bounds(win, lost=99))

    assert (found.win.seq, found.lost) == (99, None)


def test_a_move_that_the_known_line_survives_is_cleared_without_a_search(rounds):
    rounds(Round(0, 0))
    game = PlayedGame(RULES, SEED, [LINE[2], *LINE[:2], *LINE[3:5]])

    assert search_a_round(game, Bounds(), proof=moves_to(20)).win == Win(5, LINE[5:])


def test_a_move_that_was_undone_is_not_blamed():
    undone = [*["draw"] * 64, *["undo"] * 64]

    plain, found = review(STUCK), review([*undone, *STUCK])

    assert found["turning_point"]["seq"] == 128 + plain["turning_point"]["seq"]
    assert found["slip"]["seq"] == 128 + plain["slip"]["seq"]


def test_moves_that_were_undone_just_after_the_losing_one_do_not_hide_it():
    lost_at = review(STUCK)["lost_at"]

    found = review([*STUCK[:lost_at], "draw", "undo", *STUCK[lost_at:]])

    assert (found["turning_point"]["seq"], found["lost_at"]) == (lost_at - 1, lost_at)


def test_the_try_that_set_the_score_is_reviewed_and_a_later_one_is_not():
    plain, found = review(STUCK), review([*STUCK, "restart", *LINE[:4]])

    assert (found["try_number"], found["turning_point"]) == (1, plain["turning_point"])
    assert words_for(*found["slip"]["facts"])["instead"].endswith("to the end of that try.")


@pytest.mark.parametrize(
    ("moves", "number", "end"),
    [
        ([*moves_to(2), "restart", *moves_to(3), "restart", "draw"], 2, -2),
        ([*moves_to(2), "restart", *moves_to(2)], 1, -len(moves_to(2)) - 1),
        (["draw", "restart", "draw", "draw", "restart"], 2, -1),
        ([*moves_to(2), "restart", *moves_to(3)], 2, 0),
    ],
)
def test_it_is_the_first_try_to_reach_the_best_or_else_the_longest(moves, number, end):
    found = review(moves, RULES)

    assert (found["try_number"], found["winnable_at"]) == (number, len(moves) + end)


def test_a_move_is_bad_luck_only_if_a_hint_gives_it_too():
    advised = str(hint(Playthrough.deal(RULES, deal_cards(SEED)).position).move)
    bounds = Bounds(Win(0, LINE), lost=1)
    assert advised != "draw"
    assert (verdict([advised], bounds), verdict(["draw"], bounds)) == ("unlucky", "turned")


def test_no_move_is_named_without_both_a_win_before_it_and_a_loss_after():
    games = [
        (LINE, Bounds(Win(len(LINE), []))),
        (LINE[:3], Bounds(Win(3, LINE[3:]))),
        (LINE[:3], Bounds(Win(2, LINE[2:]))),
        (LINE[:3], Bounds(Win(1, LINE[1:]), lost=3)),
        (LINE[:3], Bounds(lost=3)),
    ]
    found = [findings(PlayedGame(RULES, SEED, moves), bounds) for moves, bounds in games]
    assert [(each["verdict"], each["turning_point"]) for each in found] == [
        ("won", None),
        ("winnable", None),
        ("undecided", None),
        ("undecided", None),
        ("unknown", None),
    ]
