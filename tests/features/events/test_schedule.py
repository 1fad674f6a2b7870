"""Moving or skipping one evening of a weekly event. It is Wednesday 10 March 2027, at noon."""

from datetime import UTC, timedelta
from itertools import islice

import pytest
import vobject

from games.models import EveningChange, Event
from tests.features.events.club import Club, at
from tests.people import ok, refusal

TUESDAYS = {"starts_at": "2027-03-16T19:00", "timezone": "Europe/London", "repeat": "weekly"}


@pytest.fixture
def club(ada, bob):
    """London's clocks go forward on 28 March."""
    return Club(ada, bob, rounds=1, **TUESDAYS)


def skip(club, day):
    return club.do("skip-evening", date=f"2027-{day}")


def move(club, day, to):
    return club.do("move-evening", date=f"2027-{day}", starts_at=f"2027-{to}")


def put_back(club, day):
    return club.do("put-evening-back", date=f"2027-{day}")


def short(time):
    return time and time[5:16]


def changes(club):
    return [(one["date"][5:], short(one["starts_at"])) for one in club.read("changed_evenings")]


def starts(club, clock, count):
    """In UTC, those of the next evenings, as each comes and lapses."""
    found = []
    for _ in range(count):
        found.append(start := club.read("starts_at"))
        clock.now = at(start)
        assert club.read("waits_until")
        clock.advance(hours=1)
    return list(map(short, found))


def calendar(club):
    return vobject.readOne(club.owner.get(f"events/{club.code}/calendar.ics").text, validate=True)


def starts_in_calendar(club, count):
    series, *moved = calendar(club).vevent_list
    new = {one.recurrence_id.value.astimezone(UTC): one.dtstart.value for one in moved}
    usual = [one.astimezone(UTC) for one in islice(series.getrruleset(), count)]
    return [short(new.get(one, one).astimezone(UTC).isoformat()) for one in usual]


def test_other_weeks_keep_their_hour_and_the_calendar_agrees(club, clock):
    ok(move(club, "03-16", "03-15T18:30"))
    ok(skip(club, "03-23"))
    ok(move(club, "03-30", "03-27T19:00"))  # to before the clocks change

    assert changes(club) == [("03-16", "03-15T18:30"), ("03-23", None), ("03-30", "03-27T19:00")]
    expected = ["03-15T18:30", "03-27T19:00", "04-06T18:00", "04-13T18:00"]
    assert starts_in_calendar(club, 4) == expected
    assert starts(club, clock, 3) == expected[:3]
    assert (changes(club), EveningChange.objects.count()) == ([], 0)


def test_an_evening_is_put_back_even_from_among_skipped_ones(club, clock):
    for day in ("03-16", "03-23", "03-30"):
        ok(skip(club, day))
    assert starts_in_calendar(club, 1) == [short(club.read("starts_at"))] == ["04-06T18:00"]

    ok(put_back(club, "03-23"))

    assert changes(club) == [("03-16", None), ("03-30", None)]
    assert starts(club, clock, 2) == ["03-23T19:00", "04-06T18:00"]


def test_skipped_weeks_are_no_lapses_and_whoever_turns_up_reads_of_it(club, clock):
    for day in ("03-16", "03-23", "03-30", "04-06", "04-13"):
        ok(skip(club, day))

    clock.now = at("2027-04-13T18:30Z")

    assert (changes(club), club.read("status")) == ([("04-13", None)], "scheduled")
    assert refusal(put_back(club, "04-13")) == (403, "not_allowed")
    assert Event.objects.get().lapses == 0


@pytest.mark.parametrize(
    ("day", "to", "field"),
    [
        ("03-16", "2027-03-10T11:59", "starts_at"),
        ("03-16", "2027-03-23T18:50", "starts_at"),  # it would run into the next
        ("03-30", "2027-03-26T18:00", "starts_at"),  # before its moved neighbour
        ("03-23", "2027-03-31T19:00", "starts_at"),
        ("03-23", "9999-12-31T23:59", "starts_at"),
        ("03-23", "0001-01-01T00:00", "starts_at"),
        ("03-17", "2027-03-18T19:00", "date"),
        ("03-09", "2027-03-11T19:00", "date"),
    ],
)
def test_a_move_stays_in_the_future_and_between_its_neighbours(club, day, to, field):
    ok(move(club, "03-23", "03-26T19:00"))

    answer = club.do("move-evening", date=f"2027-{day}", starts_at=to)

    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert changes(club) == [("03-23", "03-26T19:00")]


def test_only_organisers_change_evenings_of_a_weekly_event_within_a_year(club, ada, bob):
    assert refusal(club.do("skip-evening", bob, date="2027-03-16")) == (403, "not_host")
    assert refusal(club.do("skip-evening", date="2028-03-14")) == (400, "invalid")
    assert refusal(skip(Club(ada, starts_at="2027-03-16T19:00"), "03-16")) == (403, "not_allowed")
    assert refusal(skip(Club(ada, repeat="weekly"), "03-16")) == (403, "not_allowed")
    ok(club.change(organisers=["bob"]))
    ok(club.do("skip-evening", bob, date="2028-03-07"))


def test_an_evening_that_began_early_is_neither_changed_nor_repeated(club, bob):
    ok(skip(club, "03-16"))
    ok(move(club, "03-23", "03-25T19:00"))
    club.start()

    assert refusal(skip(club, "03-23")) == (409, "race_started")
    ok(skip(club, "03-30"))
    assert starts_in_calendar(club, 1) == ["04-06T18:00"]
    club.play({bob: 0})

    assert (short(club.read("starts_at")), changes(club)) == ("04-06T18:00", [("03-30", None)])
    assert refusal(put_back(club, "03-16")) == (400, "invalid")


def test_a_hold_goes_with_its_evening(club):
    ok(club.do("hold"))
    assert ok(skip(club, "03-30"))["held"]
    assert ok(move(club, "03-16", "03-17T19:00"))["held"]
    assert not ok(skip(club, "03-16"))["held"]


def test_an_evening_that_waits_for_anybody_can_still_be_moved(club, clock):
    clock.now = at("2027-03-16T19:20Z")
    assert club.read("waits_until")

    event = ok(move(club, "03-16", "03-17T19:00"))

    assert (event["waits_until"], short(event["next_round_at"])) == (None, "03-17T19:00")


def test_after_a_long_outage_the_next_evening_is_still_the_moved_one(club, clock):
    ok(skip(club, "03-23"))
    ok(move(club, "03-30", "04-02T19:00"))

    clock.now = at("2027-04-01T09:00Z")

    assert (short(club.read("starts_at")), changes(club)) == (
        "04-02T18:00",
        [("03-30", "04-02T18:00")],
    )


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"name": "Cards"}, ["03-18T19:00", "04-01T18:00", "04-06T18:00"]),
        ({"starts_at": "2027-03-17T20:00"}, ["03-17T20:00", "04-01T18:00", "04-07T19:00"]),
        ({"starts_at": "2027-03-23T20:00"}, ["03-23T20:00", "04-01T18:00", "04-06T19:00"]),
        ({"starts_at": "2027-04-06T20:00"}, ["04-06T19:00", "04-13T19:00", "04-20T19:00"]),
        ({"timezone": "UTC"}, ["03-18T19:00", "04-01T18:00", "04-06T19:00"]),
        (  # as the form sends a new zone
            {"timezone": "Europe/Berlin", "starts_at": "2027-03-18T19:00"},
            ["03-18T18:00", "04-01T17:00", "04-06T17:00"],
        ),
    ],
)
def test_changes_outlast_new_settings(club, clock, settings, expected):
    ok(move(club, "03-16", "03-18T19:00"))
    ok(skip(club, "03-23"))
    ok(move(club, "03-30", "04-01T19:00"))

    ok(club.change(**settings))

    assert starts_in_calendar(club, 3) == starts(club, clock, 3) == expected


def test_an_event_that_stops_repeating_keeps_its_next_start_and_no_change(club, clock):
    ok(move(club, "03-16", "03-18T19:00"))
    ok(skip(club, "03-23"))

    ok(club.change(repeat="none"))
    ok(club.change(repeat="weekly"))

    assert (changes(club), starts(club, clock, 2)) == ([], ["03-18T19:00", "03-25T19:00"])


def test_entrants_are_told_of_each_change_once(club, ada, bob):
    def inbox(person):
        return [(one["id"], one["says"]) for one in ok(person.get("me/inbox/"))["results"]]

    ok(skip(club, "03-23"))
    first = inbox(bob)
    ok(skip(club, "03-23"))
    assert (inbox(bob), first[0][1]) == (first, "skips an evening")
    ok(move(club, "03-23", "03-24T19:00"))
    assert [says for _, says in inbox(bob)] == ["has moved an evening"]
    ok(put_back(club, "03-23"))
    assert [says for _, says in inbox(bob)] == ["has an evening back at its usual time"]
    assert inbox(ada) == []


def test_each_entry_of_a_calendar_has_the_description_an_alarm_and_a_new_sequence(ada):
    text = "Bring <b>tea</b>; cake, \\n too\nEND:VEVENT"
    club = Club(ada, description=text, rounds=2, final=4, pause=None, **TUESDAYS)
    before = int(calendar(club).vevent.sequence.value)
    ok(move(club, "03-23", "03-24T19:00"))

    series, moved = calendar(club).vevent_list

    for entry in (series, moved):
        assert entry.description.value.startswith(f"{text}\n\nSolitaire races.")
        assert entry.valarm.trigger.value == timedelta(minutes=-10)
        assert entry.duration.value == timedelta(minutes=3 * 15 + 2 * 5)
        assert (entry.uid.value, int(entry.sequence.value)) == (series.uid.value, before + 1)
    ok(club.do("cancel"))
    assert "valarm" not in calendar(club).vevent.contents


def test_the_page_moves_skips_and_puts_back(club, member):
    page = f"/e/{club.code}/schedule/"
    assert page in member.get(f"/e/{club.code}/change/").text

    def press(action, day, **more):
        sent = {"action": action, "date": f"2027-{day}", "zone": "Europe/London", **more}
        return member.post(page, sent, follow=True).text

    assert "Moved to Thu 1 Apr at 20:00" in press("move", "03-30", starts_at="2027-04-01T20:00")
    assert "No evening" in press("skip", "03-23")
    assert "No evening" not in press("put_back", "03-23")
    refused = press("move", "03-23", starts_at="2027-04-20T20:00")
    assert "Must be from 16 Mar 19:15 to 30 Mar 18:45" in refused
    assert 'value="2027-04-20T20:00"' in refused
    assert "This field is required." in press("move", "03-23")
    assert changes(club) == [("03-30", "04-01T19:00")]


def test_a_page_left_open_means_the_days_and_the_zone_that_it_showed(club, member):
    page = f"/e/{club.code}/schedule/"
    sent = {"action": "move", "date": "2027-03-23", "zone": "Europe/London"}
    sent["starts_at"] = "2027-03-24T19:00"
    ok(club.change(timezone="Europe/Berlin"))
    member.post(page, sent)
    assert changes(club) == [("03-23", "03-24T19:00")]

    ok(club.change(starts_at="2027-03-18T19:00"))

    assert "has 23 March 2027 as its usual day" in member.post(page, sent).text


def test_the_page_is_for_organisers(bob, member):
    assert member.get(f"/e/{Club(bob, **TUESDAYS).code}/schedule/").status_code == 403


def test_the_page_and_its_refusals_write_dates_in_the_readers_way(club, member):
    def move_in_german(day, to):
        sent = {"action": "move", "date": f"2027-{day}", "starts_at": f"2027-{to}", "zone": "UTC"}
        member.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
        return member.post(f"/e/{club.code}/schedule/", sent, follow=True).text

    moved = move_in_german("04-06", "04-08T19:00")

    assert ("Di, 13. Apr" in moved, "Do, 8. Apr" in moved) == (True, True)
    assert "27. Apr 18:45" in move_in_german("04-20", "05-20T19:00")
    assert "21. April 2027" in move_in_german("04-21", "04-22T19:00")
