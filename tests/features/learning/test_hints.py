from unittest.mock import Mock

from accounts.models import User
from games.features.learning.actions import take_hint
from games.solver import jobs
from games.solver.view import from_plain
from tests.people import ok, refusal, rows
from tests.vectors import vector


def test_a_hint_is_a_legal_move_with_a_reason_and_marks_the_game(ada):
    code = ada.start(seed=vector("won")["seed"], seats=1)

    hint = ok(ada.do("hint", code))

    assert hint["move"] in ada.game(code)["legal"]
    assert hint["reason"]
    assert rows(ada.race(code), "hinted", "seq") == [("ada", True, 0)]


def test_a_hint_is_thought_out_with_the_games_best_and_not_its_score(ada, monkeypatch):
    code = ada.start(seed="g1", seats=1, undo="free")
    ada.play(code, ["t1-f", "undo"])
    monkeypatch.setattr(jobs, "hint", solver := Mock(wraps=jobs.hint))

    take_hint(code, User.objects.get())

    position, best = solver.call_args.args
    assert (from_plain(position).score, best) == (0, 1)


def test_hints_are_only_for_the_running_game_of_a_race_with_one_seat(ada, bob):
    assert refusal(ada.do("hint", ada.start())) == (403, "not_allowed")
    assert refusal(ada.do("hint", ada.host(seats=1))) == (409, "not_running")
    assert refusal(bob.do("hint", ada.start(seats=1))) == (403, "not_seated")
