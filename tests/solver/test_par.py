"""Short lines, with all cards known."""

import pytest

from games.engine import VARIANTS, Move, Position, Rules, deal_cards
from games.solver import par
from games.solver.lines import wins
from games.solver.par import par_line, short_line
from games.solver.search import explore
from tests.engine.tables import table
from tests.vectors import moves_to, vector


def dealt(target, variant="emperor", **options):
    rules = Rules(VARIANTS[variant], target=target, **options)
    return Position.deal(rules, deal_cards(vector("won", variant)["seed"]))


@pytest.mark.parametrize("variant", VARIANTS)
def test_par_reaches_the_line_sooner_than_a_search_for_any_line(variant):
    deal = dealt(20, variant, worry_back=variant == "rank-and-file")

    line = par_line(deal)

    assert wins(deal, line)
    assert not wins(deal, line[:-1])
    assert len(line) < 0.8 * len(explore(deal, 50_000).line)


def test_it_digs_for_a_card_if_that_is_shorter_than_drawing_for_one():
    position = table("AS | 6D", "7S", stock="KH KH QC AH", target=1).position
    assert list(map(str, short_line(position, 100))) == ["t1-t2", "t1-f"]


def test_it_draws_for_a_card_if_that_is_shorter_than_digging_for_one():
    position = table("AS 4C | 6D", "7S", "5H", stock="AH", target=1).position
    assert list(map(str, short_line(position, 100))) == ["draw", "w-f"]


def test_there_is_no_par_without_a_way_to_the_line():
    assert par_line(table("AS | KH", target=1).position) is None


def test_a_proof_counts_as_far_as_the_line_and_only_if_it_gets_there(monkeypatch):
    monkeypatch.setattr(par, "short_line", lambda *_: None)
    monkeypatch.setattr(par, "TABLES_FOR_ANY_LINE", 0)
    proof = list(map(Move.parse, moves_to(12)))

    assert list(map(str, par_line(dealt(6), proof))) == moves_to(6)
    assert par_line(dealt(13), proof) is None
