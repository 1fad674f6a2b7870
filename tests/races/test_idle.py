from datetime import datetime

import pytest

from games.engine import Record
from games.models import Game, Seat
from games.races.locking import catch_up, next_deadlines
from tests.features.events.club import Club
from tests.people import ok, refusal, rows


@pytest.fixture
def code(ada, bob, clock):
    """Ada has been the last one playing since the 20th second, and may idle for 30."""
    code = ada.start(bob, idle_limit=30)
    clock.advance(seconds=20)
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
        50_000,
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


def test_nobody_is_hurried_without_a_limit_or_on_a_single_board(ada, bob, clock):
    no_limit = ada.start(bob)
    ok(bob.do("resign", no_limit))
    others = [ada.start(seats=1, idle_limit=30), ada.start(bob, idle_limit=30, together=True)]

    clock.advance(seconds=600)

    for code in (no_limit, *others):
        assert (ada.race(code)["status"], seconds_left(ada, code, clock)) == ("running", {})


def stay(clock, seconds, *people):
    """They have the race open meanwhile, as their sockets would tell."""
    for _ in range(seconds):
        clock.advance(seconds=1)
        Seat.objects.filter(player__in=[one.player for one in people]).update(seen_at=clock.now)
        for [code] in next_deadlines():
            catch_up(code)


def endings(person, code):
    return rows(person.race(code), "status", "stop_reason")


def test_when_nobody_moves_all_are_asked_and_then_stopped_and_the_results_say_why(
    ada, bob, cy, clock
):
    code = ada.start(bob, cy, idle_limit=60)
    ada.play(code, ["draw"])
    stay(clock, 39, ada, bob)
    assert seconds_left(ada, code, clock) == {}

    stay(clock, 1, ada, bob)
    assert seconds_left(ada, code, clock) == {"ada": 20, "bob": 20, "cy": 20}

    stay(clock, 20, ada, bob)
    assert ada.race(code)["status"] == "finished"
    assert endings(ada, code) == [
        ("ada", "resigned", "idle"),
        ("bob", "resigned", "idle"),
        ("cy", "resigned", "absent"),
    ]
    Record.parse(bob.get(f"races/{code}/record/").content).verify()


@pytest.mark.parametrize(
    ("action", "body"), [("play-on", {}), ("moves", {"seq": 1, "move": "draw"})]
)
def test_one_players_answer_or_move_puts_off_the_stop_for_all(ada, bob, clock, action, body):
    code = ada.start(bob, idle_limit=30)
    stay(clock, 25, ada, bob)

    ok(bob.do(action, code, **body))

    stay(clock, 1, ada, bob)
    assert set(seconds_left(ada, code, clock).values()) <= {29}
    stay(clock, 28, ada, bob)
    assert seconds_left(ada, code, clock) == {"ada": 1, "bob": 1}


def test_a_round_in_which_only_a_no_show_is_seated_ends_at_the_idle_limit(ada, clock):
    club = Club(ada, ada, race_settings={"countdown": 0, "idle_limit": 60})
    code = club.start()

    stay(clock, 60)

    assert (endings(ada, code), club.table()) == ([("ada", "resigned", "absent")], [])


def test_the_last_player_who_is_disconnected_while_thinking_has_time_to_return(ada, bob, clock):
    code = ada.start(bob, idle_limit=60)
    ok(bob.do("resign", code))
    stay(clock, 35, ada)

    stay(clock, 30)

    assert seconds_left(bob, code, clock) == {"ada": 30}
    assert ada.play(code, ["draw"] * 3)["seq"] == 3


def test_someone_who_does_not_return_is_stopped_a_whole_limit_after_the_drop(ada, bob, clock):
    code = ada.start(bob, idle_limit=60)
    ok(bob.do("resign", code))
    stay(clock, 35, ada)

    stay(clock, 60)

    assert endings(ada, code) == [("ada", "resigned", "away"), ("bob", "resigned", None)]
    assert Game.objects.get(seats__player="ada").ended_ms == 95_000


def test_the_end_of_the_race_comes_before_a_later_stop(ada, bob, clock):
    code = ada.start(bob, idle_limit=60, time_limit=30)
    ok(bob.do("resign", code))

    clock.advance(seconds=90)

    assert {row["status"] for row in ada.race(code)["standings"]} == {"timed_out", "resigned"}
