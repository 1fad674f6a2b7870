import pytest

from games.engine import Record
from games.models import Move
from tests.people import ok, refusal, rows
from tests.vectors import vector

WON, LOST = vector("won"), vector("lost")
TO_FIRST_POINT = WON["moves"][: next(n for n, m in enumerate(WON["moves"], 1) if m[-1] == "f")]


def test_a_game_starts_with_its_board_and_legal_moves(ada):
    game = ada.game(ada.start(seed=WON["seed"]))

    assert (game["seq"], game["status"], " ".join(game["legal"])) == (0, "playing", WON["legal"][0])
    assert game["board"] == {
        "columns": [{"hidden": 3, "cards": [card]} for card in WON["deal"].split()[30:40]],
        "foundations": [0] * 8,
        "waste": [],
        "stock": 64,
    }


def test_a_resent_move_is_acknowledged_and_stored_once_even_after_the_end(ada):
    code = ada.start()
    ada.post_moves(code, ["draw", "draw"])

    assert ok(ada.do("moves", code, seq=1, move=" DRAW "))["seq"] == 2
    ada.do("resign", code)
    game = ok(ada.do("moves", code, seq=2, move="draw"))
    assert (game["status"], game["legal"], Move.objects.count()) == ("resigned", [], 2)


@pytest.mark.parametrize(("seq", "move"), [(3, "draw"), (1, "w-f")])
def test_a_move_out_of_step_is_refused_with_the_current_game(ada, seq, move):
    code = ada.start()
    game = ada.play(code, ["draw"])

    response = ada.do("moves", code, seq=seq, move=move)

    assert refusal(response) == (409, "out_of_step")
    assert response.json()["game"] == game == ada.game(code)


def test_an_illegal_move_is_refused_with_its_reason(ada):
    response = ada.do("moves", ada.start(), seq=1, move="w-f")

    assert refusal(response) == (422, "illegal_move")
    assert response.json()["message"] == "The waste is empty."
    assert not Move.objects.exists()


def test_only_the_seated_play(ada, bob, visitor):
    code = ada.start()

    for person, expected in [(bob, (403, "not_seated")), (visitor, (401, "not_signed_in"))]:
        assert refusal(person.do("moves", code, seq=1, move="draw")) == expected
        assert refusal(person.do("resign", code)) == expected
        assert refusal(person.get(f"races/{code}/game/")) == expected


def test_at_the_deadline_all_are_ranked_by_best_and_who_reached_it_first(ada, bob, cy, clock):
    code = ada.start(bob, cy, seed=WON["seed"], time_limit=60)
    for person in (bob, ada):
        clock.advance(seconds=10)
        person.play(code, TO_FIRST_POINT)
    bob.do("resign", code)
    clock.advance(seconds=39.999)
    cy.play(code, ["draw"])

    clock.advance(seconds=0.001)

    assert refusal(cy.do("moves", code, seq=2, move="draw")) == (409, "not_running")
    race = ada.race(code)
    assert (race["status"], race["seed"]) == ("finished", WON["seed"])
    assert rows(race, "place", "status", "best", "best_ms") == [
        ("bob", 1, "resigned", 1, 10_000),
        ("ada", 2, "timed_out", 1, 20_000),
        ("cy", 3, "timed_out", 0, 0),
    ]


def test_the_race_ends_when_nobody_is_playing_and_equals_share_a_place(ada, bob):
    code = ada.start(bob)

    assert ok(ada.do("resign", code))["status"] == "running"
    race = ok(bob.do("resign", code))

    assert (race["status"], rows(race, "place")) == ("finished", [("ada", 1), ("bob", 1)])
    assert ok(bob.do("resign", code)) == race


@pytest.mark.parametrize(("time_limit", "seconds_left"), [(900, 180), (100, 90)])
def test_the_first_win_leaves_at_most_three_minutes(ada, bob, clock, time_limit, seconds_left):
    code = ada.start(bob, seed=WON["seed"], time_limit=time_limit)
    clock.advance(seconds=10)

    game = ada.play(code, WON["moves"])

    assert (game["status"], game["legal"], game["board"]) == ("won", [], WON["board"])
    assert refusal(ada.do("resign", code)) == (409, "not_running")
    clock.advance(seconds=seconds_left - 1)
    assert ada.race(code)["status"] == "running"
    clock.advance(seconds=1)
    assert rows(ada.race(code), "status", "score") == [("ada", "won", 104), ("bob", "timed_out", 0)]


def test_a_game_with_no_legal_move_is_lost(ada):
    code = ada.start(seed=LOST["seed"], undo="off")

    assert ada.post_moves(code, LOST["moves"])["status"] == "lost"
    assert ada.race(code)["status"] == "finished"


def test_a_game_without_a_clock_waits_thirty_days_from_its_last_move(ada, clock):
    code = ada.start(seats=1, time_limit=None, undo="free")
    clock.advance(days=29)
    ada.post_moves(code, ["draw", "undo"])

    clock.advance(days=29)
    assert (ada.race(code)["status"], ada.race(code)["ends_at"]) == ("running", None)
    clock.advance(days=1)
    assert rows(ada.race(code), "status") == [("ada", "timed_out")]


def test_the_record_comes_with_the_finish_and_verifies(ada, bob, visitor, clock):
    code = ada.start(bob, seed=WON["seed"])
    clock.advance(seconds=1.5)
    ada.play(code, TO_FIRST_POINT)
    ada.do("resign", code)
    assert refusal(ada.get(f"races/{code}/record/")) == (409, "not_finished")
    bob.do("resign", code)

    response = visitor.get(f"races/{code}/record/")

    assert response.json()["games"] == [
        {
            "player": "ada",
            "name": "Ada",
            "status": "resigned",
            "best": 1,
            "moves": [[1500, move] for move in TO_FIRST_POINT],
        },
        {"player": "bob", "name": "bob", "status": "resigned", "best": 0, "moves": []},
    ]
    assert [play.best for play in Record.parse(response.content).verify()] == [1, 0]


def test_a_clock_that_steps_back_leaves_the_log_in_order(ada, clock):
    code = ada.start()
    for seconds in (5, -2):
        clock.advance(seconds=seconds)
        ada.play(code, ["draw"])

    assert list(Move.objects.order_by("seq").values_list("ms", flat=True)) == [5000, 5000]
