"""The one choice of a sprint that mattered most."""

from functools import cache

import pytest

from games.engine import Playthrough, Rules, Undo, deal_cards
from games.features.reviews import search
from games.features.reviews.choice import conclude
from games.features.reviews.findings import findings
from games.features.reviews.search import Bounds, Round, Win, search_a_round
from games.features.reviews.tries import PlayedGame
from games.features.reviews.words import words_for
from games.solver.jobs import par_line
from tests.vectors import moves_to, vector

SEED = vector("won")["seed"]
RULES = Rules(target=12, undo=Undo.FREE, restarts=True)
STUCK = ["draw"] * 64


@cache
def par(rules=RULES):
    return par_line(rules, SEED, [])


def reviewed(moves, rules=RULES):
    game, bounds = PlayedGame(rules, SEED, moves), Bounds()
    while not bounds.is_final:
        bounds = search_a_round(game, bounds, par(rules))
    bounds, choice = conclude(game, bounds, par(rules))
    return findings(game, bounds, par(rules), choice)


def better_game(moves, choice, rules=RULES):
    """The game up to the choice, and then its better line."""
    log = [*moves[: choice["seq"]], *(step["move"] for step in choice["steps"])]
    return Playthrough.deal(rules, deal_cards(SEED)).replay(enumerate(log))


def said(choice):
    words = words_for(*choice["facts"])
    return f"{words['played']} {words['instead']}".replace("\ufe0e", "")


def test_in_a_game_that_got_stuck_it_is_the_move_that_lost_the_line():
    found = reviewed(STUCK)

    choice = found["choice"]
    assert (choice["kind"], choice["cost"]) == ("lost", None)
    assert choice["seq"] == found["turning_point"]["seq"]
    assert better_game(STUCK, choice).outcome == "won"


def test_it_is_doubtful_if_the_search_after_it_ran_out_of_budget(monkeypatch):
    monkeypatch.setattr(search, "ROUNDS", [Round(0, 0)])

    found = reviewed(STUCK)

    choice = found["choice"]
    assert (found["verdict"], choice["kind"]) == ("undecided", "doubtful")
    assert choice["seq"] == found["winnable_at"]
    assert better_game(STUCK, choice).outcome == "won"


def test_after_starting_over_it_is_the_move_that_lost_the_longest_try():
    moves = ["draw", "restart", *STUCK, "restart", *par()]

    choice = reviewed(moves)["choice"]

    assert (choice["kind"], choice["cost"]) == ("lost", 65)
    assert choice["seq"] == 2 + reviewed(STUCK)["choice"]["seq"]
    assert better_game(moves, choice).outcome == "won"


def test_starting_over_near_the_line_costs_the_moves_that_were_made():
    choice = reviewed([*par()[:-1], "restart", *par()])["choice"]

    assert (choice["kind"], choice["seq"], choice["cost"]) == ("costly", len(par()) - 1, len(par()))
    assert said(choice).startswith("The game was started over. The better line first moves the")
    assert (len(choice["steps"]), choice["unlucky"]) == (1, False)


def test_in_a_slow_finish_it_is_the_move_that_cost_most_and_never_one_that_was_undone():
    rules = Rules(target=6, undo=Undo.FREE)
    moves = [*STUCK, *["undo"] * 64, *moves_to(6)]

    choice = reviewed(moves, rules)["choice"]

    assert (choice["kind"], choice["seq"], choice["cost"]) == ("costly", 128 + 14, 5)
    better = better_game(moves, choice, rules)
    assert better.outcome == "won"
    assert better.seq <= len(moves) - 5


def test_a_game_at_par_has_no_slip_but_a_move_that_broke_through():
    choice = reviewed(par())["choice"]

    assert (choice["kind"], choice["steps"], choice["unlucky"]) == ("breakthrough", [], False)
    home = sum(move.endswith("-f") for move in par()[choice["seq"] + 1 :][:10])
    assert said(choice).endswith(f"Within ten moves, {home} cards went home.")


@pytest.mark.parametrize("moves", [[], ["draw"]])
def test_a_game_that_stopped_on_the_way_of_par_has_none(moves):
    assert reviewed(moves)["choice"] is None


def test_a_full_game_has_none():
    moves = vector("won")["moves"]
    bounds = Bounds(Win(len(moves), []), rounds=4)
    assert conclude(PlayedGame(Rules(), SEED, moves), bounds, moves) == (bounds, None)
