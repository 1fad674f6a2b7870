"""Outages and jumps of the clock. tests/services/test_outages.py has them on real servers."""

from datetime import datetime

import pytest

from games.features.events.presence import note_sockets
from games.models import Entrant, Race, Script, Seat, Socket
from games.races import heartbeat
from tests.deals import offer_deal
from tests.features.events.club import Club, later
from tests.heartbeats import Worker
from tests.people import ok, refusal, rows
from tests.races.test_idle import seconds_left
from tests.sockets import running_site
from tests.vectors import moves_to, vector

SPRINT = {"seed": vector("won")["seed"], "target": 20, "time_limit": 60}
*LINE, WINNING_MOVE = moves_to(20)


@pytest.fixture
def new_worker(db, clock, monkeypatch):
    return Worker(clock, monkeypatch)


@pytest.fixture
def worker(new_worker):
    new_worker.runs(15)
    return new_worker


def seconds_until(time, clock):
    return (datetime.fromisoformat(time) - clock.now).total_seconds()


def win(person, code):
    return person.do("moves", code, seq=len(LINE) + 1, move=WINNING_MOVE)


def test_an_outage_is_given_back_once_by_whoever_comes_first(worker, ada, bob, clock):
    code = ada.start(bob, **SPRINT)
    worker.runs(10)
    worker.is_away(600)

    race = ada.race(code)
    heartbeat.beat()

    assert (race["status"], seconds_until(race["ends_at"], clock)) == ("running", 50)
    assert (race["lost_ms"], seconds_until(race["resumed_at"], clock)) == (600_000, 0)
    assert ada.race(code) == race


def test_a_worker_gives_the_time_back_before_it_serves(transactional_db, worker, ada, bob):
    ada.start(bob, **SPRINT)
    worker.is_away(30)

    with running_site():
        assert Race.objects.get().lost_ms == 30_000


def test_a_gap_of_five_seconds_is_no_outage(worker, ada, bob, clock):
    code = ada.start(bob, **SPRINT)
    worker.is_away(5)
    heartbeat.beat()

    race = ada.race(code)
    assert (seconds_until(race["ends_at"], clock), race["resumed_at"]) == (55, None)


def test_the_outages_of_a_race_add_up_and_it_ends_after_its_own_time(worker, ada, bob):
    code = ada.start(bob, **SPRINT)
    for _ in range(2):
        worker.is_away(100)
        heartbeat.beat()
        worker.runs(29)
    assert ada.race(code)["status"] == "running"

    worker.runs(2)
    assert [ada.race(code)[name] for name in ("status", "lost_ms")] == ["finished", 200_000]


def test_a_winning_move_that_is_back_after_the_last_second_still_counts(worker, ada, bob):
    code = ada.start(bob, **SPRINT)
    ada.play(code, LINE)
    worker.runs(59)
    worker.is_away(60)
    heartbeat.beat()
    worker.runs(7)

    assert bob.race(code)["status"] == "running"
    assert ok(win(ada, code))["status"] == "won"
    worker.runs(1)
    assert refusal(bob.do("moves", code, seq=1, move="draw")) == (409, "not_running")
    assert rows(ada.race(code), "status") == [("ada", "won"), ("bob", "timed_out")]


def test_who_is_back_first_does_not_decide_and_later_moves_do(worker, ada, bob, cy):
    code = ada.start(bob, cy, **SPRINT)
    for person in (ada, bob, cy):
        person.play(code, LINE)
    worker.runs(10)
    worker.is_away(60)

    for person, pause in [(bob, 5), (ada, 4), (cy, 0)]:
        ok(win(person, code))
        worker.runs(pause)

    places = rows(ada.race(code), "place", "best_ms")
    assert places == [("ada", 1, 10_000), ("bob", 1, 10_000), ("cy", 3, 19_000)]


def test_a_win_after_the_last_heartbeat_stays_ahead_of_one_after_the_outage(worker, ada, bob):
    code = ada.start(bob, **SPRINT)
    for person in (ada, bob):
        person.play(code, LINE)
    worker.is_away(0.5)
    ok(win(bob, code))
    worker.is_away(60)
    ok(win(ada, code))

    assert rows(ada.race(code), "place", "best_ms") == [("bob", 1, 500), ("ada", 2, 501)]


def test_a_bot_does_not_play_on_alone(worker, ada):
    code = ada.host(countdown=1, **SPRINT)
    ok(ada.do("bots", code, level="fair"))
    ok(ada.do("start", code))
    Script.objects.update(moves=[(n * 2000, "draw") for n in range(1, 30)], ending_ms=59_000)
    worker.runs(6)
    worker.is_away(40)

    assert sorted(row["seq"] for row in ada.race(code)["standings"]) == [0, 2]


def test_a_straggler_is_not_stopped_for_an_outage(worker, ada, bob):
    code = ada.start(bob, idle_limit=30, time_limit=600)
    bob.play(code, ["draw"])
    ok(ada.do("resign", code))
    worker.runs(29)
    worker.is_away(60)
    heartbeat.beat()
    worker.runs(29)
    assert ada.race(code)["status"] == "running"

    worker.runs(1)
    assert ada.race(code)["status"] == "finished"


def test_nobody_is_stopped_for_the_time_in_which_the_server_was_down(worker, ada, bob, clock):
    code = ada.start(bob, idle_limit=60)
    worker.runs(55)
    worker.is_away(100)
    heartbeat.beat()
    worker.runs(40)

    assert seconds_left(ada, code, clock) == {"ada": 20, "bob": 20}


def test_a_countdown_and_a_listed_lobby_wait(worker, ada, bob, clock):
    counting, lobby = ada.start(bob, countdown=10), bob.host(listed=True)
    worker.runs(4)
    worker.is_away(3600)

    assert seconds_until(ada.race(counting)["starts_at"], clock) == 6
    assert ada.race(lobby)["status"] == "lobby"


@pytest.mark.parametrize("jump", [3600, -3600])
def test_a_jump_of_the_clock_changes_no_race(worker, ada, bob, clock, jump):
    code = ada.start(bob, **SPRINT)
    for person in (ada, bob):
        person.play(code, LINE)
    worker.runs(9)
    worker.is_away(1)
    worker.sees_the_clock_jump(jump)

    race = ada.race(code)
    assert (seconds_until(race["ends_at"], clock), race["lost_ms"]) == (50, 0)
    for person in (bob, ada):
        worker.runs(1)
        ok(win(person, code))
    assert rows(ada.race(code), "best_ms") == [("bob", 11_000), ("ada", 12_000)]


def test_a_daily_deal_stays_sealed_while_a_try_goes_on_after_an_outage(
    known_deal, worker, ada, bob, visitor
):
    finished, going_on = (ok(person.post("daily/"))["code"] for person in (ada, bob))
    offer_deal()
    worker.runs(10)
    ok(ada.do("resign", finished))
    worker.is_away(86_400)
    heartbeat.beat()

    assert bob.race(going_on)["status"] == "running"
    assert refusal(visitor.get(f"races/{finished}/record/")) == (403, "sealed")


def test_chat_that_was_held_back_stays_so(worker, ada, bob, cy):
    first = ada.start(bob, cy)
    for person in (ada, bob, cy):
        ok(person.do("resign", first))
    code = ok(ada.do("rematch", first))["code"]
    ok(bob.do("join", code))
    ok(ada.do("start", code))
    worker.runs(10)
    ok(cy.do("chat", first, text="Take the nine"))
    worker.is_away(60)
    heartbeat.beat()

    assert ok(bob.get(f"races/{code}/chat/"))["earlier_chat"] == []


def test_an_events_pause_is_given_back(worker, ada, bob, clock):
    club = Club(ada, ada, bob, pause=60)
    club.start()
    club.play({bob: 0, ada: 0})
    worker.runs(20)
    worker.is_away(300)

    assert seconds_until(club.read("next_round_at"), clock) == 40


def test_a_round_due_just_after_an_outage_waits_for_the_pages_that_it_cut_off(worker, ada, bob):
    club = Club(ada, ada, bob, starts_at=later(seconds=10))
    note_sockets({club.code: set(Entrant.objects.values_list("user", flat=True))})
    worker.is_away(60)
    heartbeat.beat()
    assert club.read("race") is None
    worker.runs(14)
    assert club.read("race") is None
    worker.runs(1)

    assert club.seated() == ["ada", "bob"]


@pytest.mark.parametrize(
    ("jump", "seconds", "socket"), [(3600, 0, Socket.EXPECTED), (-3600, 30, Socket.NONE)]
)
def test_a_jump_does_not_change_whom_a_rounds_countdown_waits_for(
    worker, ada, jump, seconds, socket
):
    club = Club(ada, ada)
    note_sockets({club.code: set(Entrant.objects.values_list("user", flat=True))})
    worker.sees_the_clock_jump(jump)
    worker.runs(seconds)

    assert Seat.objects.get(race__code=club.start()).socket == socket


def test_a_round_that_begins_before_the_first_heartbeat_is_not_moved(worker, ada, bob, clock):
    club = Club(ada, ada, bob, race_settings={"countdown": 10})
    worker.is_away(300)
    code = club.start()
    heartbeat.beat()

    assert seconds_until(ada.race(code)["starts_at"], clock) == 10


def test_a_jump_neither_sends_entrants_away_nor_moves_an_evening_to_come(worker, ada, bob):
    club = Club(ada, bob, starts_at=later(days=1))
    before = club.read("starts_at", "next_round_at", "entrants")
    worker.sees_the_clock_jump(3600)

    assert club.read("starts_at", "next_round_at", "entrants") == before
    assert [entrant["there"] for entrant in before[2]] == [True]


def test_the_log_tells_an_outage_from_a_jump(
    worker, ada, bob, caplog, django_capture_on_commit_callbacks
):
    ada.start(bob)
    with django_capture_on_commit_callbacks(execute=True):
        worker.is_away(61)
        heartbeat.beat()
        worker.sees_the_clock_jump(-3600)
        worker.is_away(7)
        worker.sees_the_clock_jump(600)

    assert caplog.messages == [
        "No worker could store moves for 61 s. That is given back. Races under way: 1.",
        "The times of races and events have moved by -3600 s, with the clock. Under way: 1.",
        "No worker could store moves for 7 s. That is given back. Races under way: 1.",
        "The times of races and events have moved by +600 s, with the clock. Under way: 1.",
    ]


def test_a_jump_in_the_first_second_of_a_site_is_no_outage(new_worker, ada, bob):
    code = ada.start(bob)

    new_worker.sees_the_clock_jump(3600)

    assert Race.objects.get(code=code).lost_ms == 0
