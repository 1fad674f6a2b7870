from datetime import timedelta

import pytest

from games.features.events.lifecycle import due_events
from games.features.maintenance.actions import turn_on
from games.models import Event
from tests.features.events.club import Club, at, later
from tests.people import ok, refusal

from .helpers import end_maintenance

pytestmark = pytest.mark.usefixtures("known_deal")


def test_a_round_is_played_out_and_the_next_is_due_30_s_after_the_end(ada, bob, clock):
    club = Club(ada, ada, bob)
    club.start()
    turn_on()
    club.play({ada: 1, bob: 0})
    clock.advance(minutes=1)

    assert club.read("status", "round") == ("running", 1)
    clock.advance(minutes=30)
    assert refusal(club.do("start")) == (409, "maintenance")

    end_maintenance()
    clock.advance(seconds=29)
    club.come(ada, bob)
    assert club.read("round") == 1
    clock.advance(seconds=1)
    assert (club.read("round"), club.seated()) == (2, ["ada", "bob"])


def test_a_waiting_event_is_not_written_to(ada, clock):
    club = Club(ada, ada, starts_at=later(minutes=1))
    turn_on()
    clock.advance(minutes=2)
    version = Event.objects.get().version

    club.read()

    assert (due_events(), Event.objects.get().version) == ([], version)


def test_an_evening_that_waits_for_anybody_does_not_lapse_and_gets_its_hour_again(ada, bob, clock):
    club = Club(ada, starts_at=later(minutes=1), repeat="weekly")
    clock.advance(minutes=1)
    start, waits_until = club.read("starts_at", "waits_until")
    assert waits_until
    turn_on()
    clock.advance(hours=2)
    assert club.read("starts_at") == start

    end_maintenance()
    clock.advance(seconds=30)

    assert at(club.read("waits_until")) == clock.now + timedelta(hours=1)
    assert ok(club.do("join", bob))["round"] == 1


def test_the_first_to_come_to_a_waiting_round_does_not_start_it(ada, bob, clock):
    club = Club(ada, starts_at=later(minutes=1))
    clock.advance(minutes=1)
    assert club.read("waits_until")
    turn_on()

    assert ok(club.do("join", bob))["round"] == 0
    end_maintenance()
    clock.advance(seconds=30)
    assert club.read("round") == 1


def test_a_later_event_keeps_its_time(ada, clock):
    club = Club(ada, ada, starts_at=later(minutes=10))
    before = club.read("next_round_at")
    turn_on()
    clock.advance(minutes=5)

    end_maintenance()

    assert club.read("next_round_at") == before


def test_a_weekly_evening_is_not_played_the_next_day_and_counts_as_no_lapse(ada, clock):
    club = Club(ada, ada, starts_at=later(minutes=1), repeat="weekly")
    start = at(club.read("starts_at"))
    turn_on()
    clock.advance(hours=13)

    end_maintenance()

    assert at(club.read("starts_at", person=ada)) == start + timedelta(weeks=1)
    assert Event.objects.get().lapses == 0
