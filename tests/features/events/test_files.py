"""The results and the calendar, read back by other libraries than those that write them."""

import re
from datetime import UTC, timedelta
from itertools import islice

import pytest
import vobject

from games.features.events.spreadsheet import as_text
from tests.features.events.club import Club, at, later
from tests.people import Person, ok, refusal
from tests.reading import streamed


def test_the_results_have_a_row_for_each_player_and_round(ada, visitor, clock):
    sly, zoe = Person.guest("=1+1"), Person.guest('Zoë; "李", Ж')
    club = Club(ada, sly, zoe, name="Клуб / night", timezone="Pacific/Auckland")
    club.start()
    clock.advance(seconds=2.5)
    first = club.play({sly: 2, zoe: 4})
    ok(club.do("leave", sly))
    club.start()
    second = club.play({zoe: 0})

    answer = visitor.get(f"events/{club.code}/results.csv")

    assert streamed(answer).startswith(b"\xef\xbb\xbf")
    assert "%D0%BA%D0%BB%D1%83%D0%B1-night.csv" in answer["Content-Disposition"]
    columns = ("date", "round", "race", "name", "place", "points", "best", "seconds")
    assert club.spreadsheet(*columns) == [
        ("2027-03-11", "1", as_text(first), 'Zoë; "李", Ж', "1", "2", "4", "2.5"),
        ("2027-03-11", "1", as_text(first), "'=1+1", "2", "1", "2", "2.5"),
        ("2027-03-11", "2", as_text(second), 'Zoë; "李", Ж', "1", "1", "0", ""),
    ]


def test_the_results_give_the_places_of_evening_and_season_and_tell_namesakes_apart(ada):
    one, other = Person.guest("Sam"), Person.guest("Sam")
    club = Club(ada, one, other, starts_at="2027-03-16T19:00Z", repeat="weekly", rounds=1)
    for bests in ({one: 5, other: 1}, {one: 1, other: 2}):
        club.start()
        club.play(bests)

    first, second = (f"Sam {sam['mark']}" for sam in club.read("entrants"))
    columns = (
        "evening",
        "name",
        "evening_place",
        "evening_points",
        "season_place",
        "season_points",
    )
    assert club.spreadsheet(*columns) == [
        ("1", first, "1", "2", "1", "3"),
        ("1", second, "2", "1", "2", "3"),
        ("2", second, "1", "2", "2", "3"),
        ("2", first, "2", "1", "1", "3"),
    ]


def test_the_results_tell_who_stopped_from_who_was_stopped(ada, bob, clock):
    club = Club(ada, ada, bob, race_settings={"countdown": 0, "idle_limit": 30})
    bob.play(club.start(), ["draw"])
    club.play({ada: 2})
    clock.advance(seconds=31)

    assert club.spreadsheet("name", "stop_reason") == [("Ada", ""), ("bob", "away")]


def test_only_what_a_spreadsheet_would_not_read_as_text_is_marked():
    misread = ["=A1", "+44", "-x", "@me", "＝1", "007", "1/2", "12:30", "1e5", "50%", "(3)", "True"]
    plain = ["Ada", "R2", "3 Musketeers", "a=b", "Eee", "..."]
    assert [as_text(text) for text in misread + plain] == [f"'{one}" for one in misread] + plain


def entry_of(club):
    answer = club.owner.get(f"events/{club.code}/calendar.ics")
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = vobject.readOne(answer.text, validate=True)
    assert [part.name for part in calendar.components()][-1:] == ["VEVENT"]
    return calendar.vevent


@pytest.mark.parametrize(
    ("zone", "starts"),
    [
        ("Europe/London", ["2027-03-23T19:00Z", "2027-03-30T18:00Z"]),
        ("Asia/Kolkata", ["2027-03-23T13:30Z", "2027-03-30T13:30Z"]),
        ("UTC", ["2027-03-23T19:00Z", "2027-03-30T19:00Z"]),
    ],
)
def test_a_calendar_repeats_at_the_local_hour(ada, zone, starts):
    name = "Club; night, \\ Ж END:VEVENT " + "ü" * 30
    club = Club(ada, name=name, starts_at="2027-03-23T19:00", timezone=zone, repeat="weekly")

    entry = entry_of(club)

    assert [one.astimezone(UTC) for one in islice(entry.getrruleset(), 2)] == list(map(at, starts))
    assert (entry.summary.value, entry.url.value) == (name, club.read("url"))
    assert entry.duration.value == timedelta(minutes=47)


def test_a_calendar_leaves_out_an_evening_that_was_held_early(ada):
    club = Club(ada, ada, starts_at="2027-03-16T19:00Z", repeat="weekly", rounds=1)
    club.start()
    assert entry_of(club).getrruleset()[0] == at("2027-03-23T19:00Z")
    club.play({ada: 0})

    assert entry_of(club).getrruleset()[0] == at("2027-03-23T19:00Z")


def test_a_calendar_has_a_single_evening_at_the_time_that_it_began_early(ada):
    club = Club(ada, ada, starts_at="2027-03-16T19:00Z", rounds=1)
    club.start()
    assert entry_of(club).dtstart.value == at("2027-03-10T12:00Z")
    club.play({ada: 0})

    entry = entry_of(club)
    assert (entry.dtstart.value, entry.status.value) == (at("2027-03-10T12:00Z"), "CONFIRMED")


@pytest.mark.parametrize(
    ("zone", "rules"),
    [
        ("Europe/Berlin", ["020000 BYDAY=-1SU;BYMONTH=3", "030000 BYDAY=-1SU;BYMONTH=10"]),
        ("America/New_York", ["020000 BYDAY=2SU;BYMONTH=3", "020000 BYDAY=1SU;BYMONTH=11"]),
        ("Australia/Sydney", ["030000 BYDAY=1SU;BYMONTH=4", "020000 BYDAY=1SU;BYMONTH=10"]),
        (
            "Asia/Jerusalem",
            [
                "020000 BYDAY=FR;BYMONTHDAY=23,24,25,26,27,28,29;BYMONTH=3",
                "020000 BYDAY=-1SU;BYMONTH=10",
            ],
        ),
        ("Asia/Tokyo", []),
    ],
)
def test_a_calendars_zone_changes_its_clocks_by_yearly_rules(ada, zone, rules):
    club = Club(ada, starts_at="2027-03-23T19:00", timezone=zone, repeat="weekly")

    file = ada.get(f"events/{club.code}/calendar.ics").text

    found = re.findall(r"DTSTART:\d+T(\d+)\s+RRULE:FREQ=YEARLY;(\S+)", file)
    assert ([" ".join(rule) for rule in found], "RDATE" in file) == (rules, False)


def test_a_calendar_needs_a_time_and_tells_of_changes(ada):
    club = Club(ada)
    assert refusal(ada.get(f"events/{club.code}/calendar.ics")) == (404, "not_found")
    ok(club.change(starts_at="2027-04-01T18:00Z"))
    before = entry_of(club)

    ok(club.do("cancel"))

    after = entry_of(club)
    assert (after.uid, after.status.value, after.getrruleset()) == (before.uid, "CANCELLED", None)
    assert int(after.sequence.value) > int(before.sequence.value)


@pytest.mark.parametrize("file", ["results.csv", "calendar.ics"])
def test_no_cache_may_keep_an_events_files(ada, visitor, file):
    club = Club(ada, starts_at=later(days=1))

    answer = visitor.get(f"events/{club.code}/{file}")

    assert (answer.status_code, answer["Cache-Control"]) == (200, "private, no-cache")
    answer.close()
