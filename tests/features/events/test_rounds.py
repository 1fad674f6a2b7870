"""Who is seated, and when."""

from datetime import UTC

import pytest

from games.features.events.schedule import usual_start
from games.features.moderation.actions import cancel_race
from games.models import Heartbeat, Seat
from games.races.seating import update_seen_at
from tests.features.events.club import Club, at, later
from tests.people import Person, ok, refusal, rows


def test_an_event_starts_at_its_time_with_the_organiser_absent(ada, bob, cy, clock):
    club = Club(ada, bob, cy, starts_at=later(minutes=5), race_settings={"target": 20})
    assert club.read("status", "round", "race", "standings") == ("scheduled", 0, None, [])

    clock.advance(minutes=5)

    race = bob.race(club.read("race"))
    assert club.read("status", "round") == ("running", 1)
    expected = {"status": "countdown", "host": None, "event": club.code, "round": 1, "target": 20}
    assert {name: race[name] for name in expected} == expected
    assert (rows(race), race["quick"]) == ([("bob",), ("cy",)], False)


def test_a_round_seats_those_who_joined_moved_or_stopped_lately_or_look_now(ada, bob, cy, clock):
    dee = Person.member("dee")
    club = Club(
        ada, ada, bob, cy, dee, pause=600, race_settings={"countdown": 0, "time_limit": 360}
    )
    code = club.start()
    ada.play(code, ["draw"])
    clock.advance(minutes=2)
    bob.play(code, ["draw"])
    ok(cy.do("resign", code))
    clock.advance(minutes=4)
    assert club.read("race_status") == "finished"

    clock.advance(minutes=9, seconds=59)
    club.come(dee)
    clock.advance(seconds=1)

    assert club.seated() == ["bob", "cy", "dee"]


def test_someone_with_a_seat_who_never_comes_delays_nobody_and_takes_no_points(ada, bob, cy, clock):
    club = Club(ada, ada, bob, cy)
    club.start()
    club.play({ada: 3})
    clock.advance(seconds=29)
    assert club.read("race_status") == "running"

    clock.advance(seconds=1)

    assert (club.read("race_status"), club.table()) == ("finished", [(1, "Ada", 1, [1])])
    club.start()
    assert club.seated() == ["ada"]


def test_someone_who_is_only_thinking_is_waited_for(ada, bob, clock):
    club = Club(ada, ada, bob)
    code = club.start()
    clock.advance(seconds=4)
    update_seen_at(Seat.objects.filter(race__code=code, player="bob"))
    club.play({ada: 3})

    clock.advance(minutes=14)
    assert club.read("race_status") == "running"
    clock.advance(minutes=1)
    assert club.table() == [(1, "Ada", 2, [2]), (2, "bob", 1, [1])]


def test_a_round_that_runs_out_of_time_says_who_never_came(ada, bob, cy, clock):
    club = Club(ada, bob, cy, race_settings={"countdown": 0, "time_limit": 60})
    code = club.start()
    clock.advance(seconds=4)
    update_seen_at(Seat.objects.filter(race__code=code, player="bob"))

    clock.advance(minutes=1)

    reasons = {row["player"]: row["stop_reason"] for row in ada.race(code)["standings"]}
    assert reasons == {"bob": None, "cy": "absent"}
    assert club.table() == [(1, "bob", 1, [1])]


def test_an_event_says_when_its_running_round_ends(ada, bob, clock):
    club = Club(ada, bob, race_settings={"countdown": 0, "time_limit": 60})
    began = at(ada.race(club.start())["starts_at"])
    assert (at(club.read("round_ends_at")) - began).total_seconds() == 60

    club.play({bob: 1})

    assert club.read("round_ends_at") is None


def test_withdrawing_keeps_what_was_earned(ada, bob):
    club = Club(ada, ada, bob)
    club.start()
    club.play({ada: 1, bob: 2})

    ok(club.do("leave", bob))
    club.start()

    assert club.seated() == ["ada"]
    assert club.table() == [(1, "bob", 2, [2, None]), (2, "Ada", 1, [1, None])]


def test_an_empty_round_waits_and_then_gives_the_others_a_moment(ada, bob, cy, clock):
    club = Club(ada, bob, cy, starts_at=later(days=1))
    clock.advance(days=1)
    assert club.read("status", "waits_until") == ("scheduled", "2027-03-11T13:00:00.000Z")

    clock.advance(minutes=59)
    club.come(bob)
    clock.advance(seconds=9)
    club.come(cy)
    assert club.read("race") is None
    clock.advance(seconds=1)

    assert club.seated() == ["bob", "cy"]


@pytest.mark.parametrize("back_after", [-2, 3, 60])
def test_after_a_restart_pages_get_time_to_come_back(ada, bob, cy, clock, back_after):
    club = Club(ada, bob, cy, starts_at=later(days=1))
    clock.advance(days=1, seconds=back_after)
    Heartbeat.objects.create(at=clock.now, resumed_at=clock.now)
    for person in (bob, bob, bob, cy):
        club.come(person)
        assert club.read("race") is None
        clock.advance(seconds=4)

    assert club.seated() == ["bob", "cy"]


def lapse(club, clock):
    clock.now = at(club.read("starts_at"))
    club.read()
    clock.advance(hours=1)
    return club.read("status")


def test_an_evening_that_nobody_comes_to_lapses_after_an_hour(ada, clock):
    assert lapse(Club(ada, starts_at=later(days=1)), clock) == "finished"


def test_a_weekly_event_ends_after_four_lapses_in_a_row(ada, clock):
    club = Club(ada, starts_at=later(days=1), repeat="weekly", rounds=1)
    assert [lapse(club, clock) for _ in range(3)] == ["scheduled"] * 3
    ok(club.do("join", ada))
    club.start()
    club.play({ada: 0})

    assert [lapse(club, clock) for _ in range(4)] == ["scheduled"] * 3 + ["finished"]


def test_starting_early_for_nobody_costs_no_evening(ada, clock):
    club = Club(ada, starts_at=later(days=1), repeat="weekly")
    ok(club.do("start"))

    clock.advance(hours=1)

    assert club.read("status", "next_round_at") == ("scheduled", "2027-03-11T12:00:00.000Z")


def test_after_an_outage_each_round_still_has_its_pause(ada, clock):
    club = Club(ada, ada, race_settings={"countdown": 0, "time_limit": 20})
    club.start()

    clock.advance(hours=3)

    assert club.read("round", "next_round_at") == (1, "2027-03-10T15:01:00.000Z")


@pytest.mark.parametrize(("days", "start"), [(22, "2027-04-01T12"), (23, "2027-04-08T12")])
def test_weeks_that_an_outage_took_are_skipped(ada, clock, days, start):
    club = Club(ada, starts_at=later(days=1), repeat="weekly")

    clock.advance(days=days, minutes=5)

    assert club.read("status", "starts_at", "race") == ("scheduled", f"{start}:00:00.000Z", None)


@pytest.mark.parametrize(
    ("zone", "starts"),
    [
        ("America/New_York", ["2027-03-07T07:30Z", "2027-03-14T07:30Z", "2027-03-21T06:30Z"]),
        ("Europe/Berlin", ["2027-10-24T00:30Z", "2027-10-31T00:30Z", "2027-11-07T01:30Z"]),
        ("Australia/Lord_Howe", ["2027-03-31T08:00Z", "2027-04-07T08:30Z", "2027-04-14T08:30Z"]),
    ],
)
def test_a_week_keeps_its_hour_even_one_that_the_clocks_skip_or_repeat(zone, starts):
    weeks = [usual_start(at(starts[0]), zone, week).astimezone(UTC) for week in range(3)]
    assert weeks == list(map(at, starts))


def test_a_round_has_no_host_no_free_seat_and_no_rematch(ada, bob, cy):
    club = Club(ada, ada, bob)
    code = club.start()

    assert refusal(bob.do("mute", code, player="ada", muted=True)) == (403, "not_host")
    assert refusal(cy.do("join", code)) == (409, "race_started")
    assert refusal(cy.do("queue", code, queued=True)) == (403, "not_allowed")
    club.play({ada: 0, bob: 0})
    assert refusal(bob.do("rematch", code)) == (403, "not_allowed")


def test_a_round_that_a_moderator_cancels_brings_no_points_and_the_evening_goes_on(ada, clock):
    club = Club(ada, ada)
    cancel_race(club.start())

    clock.advance(seconds=60)
    club.play({ada: 1})

    assert club.table() == [(1, "Ada", 1, [None, 1])]


def test_being_stopped_for_idling_is_no_sign_of_being_there(ada, bob, clock):
    club = Club(ada, ada, bob, race_settings={"countdown": 0, "idle_limit": 30})
    clock.advance(minutes=20)
    club.come(ada, bob)
    club.start()
    clock.advance(seconds=2)
    Seat.objects.update(seen_at=clock.now)
    club.play({ada: 3})

    clock.advance(seconds=40)

    assert [entrant["there"] for entrant in club.read("entrants")] == [True, False]
