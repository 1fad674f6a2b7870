import pytest

from games.engine import VARIANTS
from games.solver import Grade, proofs, prove
from games.solver.grades import SCALES

from .helpers import dealt, end_of


@pytest.mark.parametrize(
    ("variant", "seed", "grade"),
    [("rank-and-file", "w2", "medium"), ("forty-thieves", "w2", "easy")],
)
def test_a_proof_wins_without_worrying_back_and_has_a_grade(variant, seed, grade, monkeypatch):
    monkeypatch.setattr(proofs, "SEARCH_SECONDS", 60)

    proof = prove(VARIANTS[variant], seed)

    assert end_of(dealt(seed, variant), proof.line).outcome == "won"
    assert proof.grade == grade


def test_a_deal_is_not_proven_when_the_time_runs_out(monkeypatch):
    monkeypatch.setattr(proofs, "SEARCH_SECONDS", 0)

    assert prove(VARIANTS["emperor"], "w2") is None


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("scores", "grade"),
    [
        ([104, 90, 90], Grade.EASY),
        ([95, 95, 95], Grade.MEDIUM),
        ([104, 15, 15], Grade.MEDIUM),
        ([20, 20, 20], Grade.HARD),
    ],
)
def test_a_deal_is_easy_only_if_the_bots_scored_well_and_one_won(variant, scores, grade):
    assert SCALES[variant].grade(scores) is grade


def test_a_search_for_easy_deals_spends_no_proof_on_one_that_a_bot_soon_loses(monkeypatch):
    monkeypatch.setattr(proofs, "SEARCH_SECONDS", 60)
    assert prove(VARIANTS["emperor"], "solo 47", grades=["easy"]).grade == "easy"

    monkeypatch.setattr(proofs, "solve", lambda *args, **options: pytest.fail("It searched."))

    assert prove(VARIANTS["emperor"], "solo 48", grades=["easy"]) is None
