"""A weekly event from its first evening to its third. The tables were worked out on paper."""

import multiprocessing
import os
import signal

import pytest
from django.db import connection

from games.features.events import lifecycle
from games.features.moderation.actions import void_game
from games.models import Race, Round, Seat
from tests.features.events.club import Club, at, table
from tests.people import Person, ok


def tick():
    """What each worker's clock does twice a second."""
    for code in lifecycle.due_events():
        lifecycle.advance(code)


def tick_and_be_killed():
    """In a process of its own, which dies when it has made the round and not yet committed it."""

    def work():
        lifecycle.save_event = lambda event: os.kill(os.getpid(), signal.SIGKILL)
        tick()

    connection.close()
    if getattr(connection, "pool", None):
        connection.close_pool()
    worker = multiprocessing.get_context("fork").Process(target=work)
    worker.start()
    worker.join()
    assert worker.exitcode == -signal.SIGKILL


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_three_weeks_of_twelve_across_a_change_of_clocks(transactional_db, clock):
    people = a, b, c, d, e, f, g, h, i, j, k, absentee = list(map(Person.guest, "ABCDEFGHIJKL"))
    weekly = {"starts_at": "2027-03-23T19:00", "timezone": "Europe/London", "repeat": "weekly"}
    club = Club(Person.member("olga"), *people[:10], absentee, rounds=2, **weekly)

    def at_the_time(time, *those_there):
        clock.now = at(time)
        clock.advance(seconds=-1)
        club.come(*those_there)
        tick()
        assert club.read("race_status") != "running"
        clock.advance(seconds=1)

    at_the_time("2027-03-23T19:00Z", *people[:10])
    tick()
    ok(club.do("join", k))  # too late for this round
    club.play({a: 10, b: 9, c: 8, d: 7, e: 6, f: 5, g: 4, h: 3, i: 2, j: 1})
    at_the_time("2027-03-23T19:01Z")
    tick()
    club.play({k: 11, b: 10, a: 9, c: 8, d: 7, e: 6, f: 5, g: 4, h: 3, i: 2, j: 1})

    first_evening = [
        (1, "A", 19, [10, 9]),  # by a first place
        (2, "B", 19, [9, 10]),
        (3, "C", 16, [8, 8]),
        (4, "D", 14, [7, 7]),
        (5, "E", 12, [6, 6]),
        (6, "K", 11, [None, 11]),
        (7, "F", 10, [5, 5]),
        (8, "G", 8, [4, 4]),
        (9, "H", 6, [3, 3]),
        (10, "I", 4, [2, 2]),
        (11, "J", 2, [1, 1]),
    ]
    assert club.table() == first_evening
    assert club.read("status", "starts_at") == ("scheduled", "2027-03-30T18:00:00.000Z")

    at_the_time("2027-03-30T18:00Z", a, b, c, d)
    tick()
    club.play({a: 5, b: 5, c: 3, d: 1})
    at_the_time("2027-03-30T18:01Z")
    tick_and_be_killed()
    assert (Round.objects.count(), Race.objects.count()) == (3, 3)
    clock.now = at("2027-03-30T18:40Z")  # the server is back, and so are the phones, one by one
    club.come(a)
    at_the_time("2027-03-30T18:40:10Z", b, c, d)
    tick()
    tick()
    club.play({c: 6, d: 4, a: 2, b: 2})

    assert club.table() == [
        (1, "C", 6, [2, 4]),
        (2, "A", 4, [3, 1]),
        (2, "B", 4, [3, 1]),
        (4, "D", 4, [1, 3]),
    ]

    at_the_time("2027-04-06T18:00Z", a, b, e, k)
    tick()
    club.play({k: 9, e: 7, b: 4, a: 3})
    at_the_time("2027-04-06T18:01Z")
    tick()
    last = club.play({k: 8, b: 6, e: 5, a: 2})
    assert club.table() == [
        (1, "K", 8, [4, 4]),
        (2, "E", 5, [3, 2]),  # by 12 cards to 10
        (3, "B", 5, [2, 3]),
        (4, "A", 2, [1, 1]),
    ]
    void_game(Seat.objects.get(race__code=last, name="E").game)

    assert club.table() == [
        (1, "K", 7, [4, 3]),
        (2, "B", 4, [2, 2]),
        (3, "E", 3, [3, None]),
        (4, "A", 2, [1, 1]),
    ]
    assert club.season() == [
        (1, "B", 27, 3),
        (2, "A", 25, 3),
        (3, "C", 22, 2),
        (4, "K", 18, 2),
        (5, "D", 18, 2),
        (6, "E", 15, 2),
        (7, "F", 10, 1),
        (8, "G", 8, 1),
        (9, "H", 6, 1),
        (10, "I", 4, 1),
        (11, "J", 2, 1),
    ]
    event = club.read()
    assert [one["leaders"][0]["name"] for one in event["evenings"]] == ["A", "C", "K"]
    assert (event["starts_at"], len(event["entrants"])) == ("2027-04-13T18:00:00.000Z", 12)
    past = ok(a.get(f"events/{club.code}/evenings/1/"))
    assert table(past["standings"], "by_round") == first_evening
    assert (Race.objects.count(), Seat.objects.filter(name="L").count()) == (6, 0)
