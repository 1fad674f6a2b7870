from datetime import datetime

import pytest

from games.engine import Record
from games.models import Game
from tests.people import ok, refusal


@pytest.fixture
def code(ada, bob, clock):
    """Ada has been the last one playing since the 100th second, and may idle for 30."""
    code = ada.start(bob, idle_limit=30)
    clock.advance(seconds=100)
    ok(bob.do("resign", code))
    return code


def seconds_left(person, code, clock):
    times = {row["player"]: row["stops_at"] for row in person.race(code)["standings"]}
    return {
        player: (datetime.fromisoformat(at) - clock.now).total_seconds()
        for player, at in times.items()
        if at
    }


@pytest.mark.parametrize("seconds", [30, 500])
def test_the_last_player_is_stopped_at_the_same_time_whenever_anyone_looks(
    bob, code, clock, seconds
):
    assert seconds_left(bob, code, clock) == {"ada": 30}

    clock.advance(seconds=seconds)

    race = bob.race(code)
    assert (race["status"], seconds_left(bob, code, clock)) == ("finished", {})
    assert Game.objects.values_list("status", "ended_ms").get(seats__player="ada") == (
        "resigned",
        130_000,
    )
    Record.parse(bob.get(f"races/{code}/record/").content).verify()


@pytest.mark.parametrize(
    ("action", "body"), [("play-on", {}), ("moves", {"seq": 1, "move": "draw"})]
)
def test_an_answer_or_a_move_gives_the_whole_time_again(ada, code, clock, action, body):
    clock.advance(seconds=29)
    ok(ada.do(action, code, **body))
    clock.advance(seconds=29)
    assert seconds_left(ada, code, clock) == {"ada": 1}

    clock.advance(seconds=1)

    assert ada.race(code)["status"] == "finished"


def test_only_someone_who_is_playing_can_play_on(bob, cy, code):
    assert refusal(bob.do("play-on", code)) == (409, "not_running")
    assert refusal(cy.do("play-on", code)) == (403, "not_seated")


def test_nobody_is_hurried_who_keeps_nobody_waiting(ada, bob, cy, clock):
    two_play_on = ada.start(bob, cy, idle_limit=30)
    no_limit = ada.start(bob)
    for code in (two_play_on, no_limit):
        ok(bob.do("resign", code))
    others = [ada.start(idle_limit=30), ada.start(bob, idle_limit=30, together=True)]

    clock.advance(seconds=600)

    for code in (two_play_on, no_limit, *others):
        assert (ada.race(code)["status"], seconds_left(ada, code, clock)) == ("running", {})


def test_the_end_of_the_race_comes_before_a_later_stop(ada, bob, clock):
    code = ada.start(bob, idle_limit=60, time_limit=30)
    ok(bob.do("resign", code))

    clock.advance(seconds=90)

    assert {row["status"] for row in ada.race(code)["standings"]} == {"timed_out", "resigned"}
