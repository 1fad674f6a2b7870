"""Making an event, and its owner's powers."""

import pytest

from emperor_site.common import limits
from games.features.events import actions
from games.models import Event
from tests.features.events.club import Club, later
from tests.people import Person, emblem_of, ok, refusal


def test_a_member_makes_an_event_with_a_name_alone_and_is_not_entered(ada, visitor):
    answer = ada.post("events/", name="  Club   night ")

    event = answer.json()
    expected = {"name": "Club night", "starts_at": None, "repeat": "none", "timezone": "UTC"}
    expected |= {"rounds": 3, "pause": 60, "race_settings": {}, "owner": "ada", "entrants": []}
    assert (answer.status_code, {name: event[name] for name in expected}) == (201, expected)
    assert event["url"].endswith(f"/e/{event['code']}/")
    assert ok(visitor.get(f"events/{event['code'].upper()}/")) == event
    assert refusal(Person.guest("Gil").post("events/", name="Mine")) == (403, "not_allowed")
    assert refusal(visitor.get("events/2222222222/")) == (404, "not_found")


def test_a_zone_is_taken_as_people_type_it_and_a_bare_time_is_in_it(ada):
    club = Club(ada, timezone=" america/new york", starts_at="2027-07-01 19:00", repeat="Weekly")
    assert club.read("timezone", "starts_at") == ("America/New_York", "2027-07-01T23:00:00.000Z")


def test_a_bad_setting_is_refused_by_its_name(ada):
    faults = {
        "name": ["", "\u200d", "x" * 61, "a\nb", "a\0", 7, None],
        "starts_at": [
            "2027-03-10T11:59Z",
            "2028-03-12T12:00Z",
            "0001-01-01",
            "9999-12-31T23:59",
            5,
        ],
        "timezone": ["Mars/Olympus", "../etc/passwd", "localtime", None],
        "repeat": ["daily"],
        "rounds": [0, 21, "3", 10**30],
        "pause": [4, 601],
        "round": [1],
        "race_settings": [
            *({name: 1} for name in ("seats", "seed", "ghosts", "together")),
            *({"undo": "free"}, {"time_limit": None}, {"target": 0}, {"grade": "easy"}),
            *([], "sprint", 3, None),
        ],
    }
    for name, values in faults.items():
        for value in values:
            answer = ada.post("events/", **{"name": "Club night", name: value})
            assert (refusal(answer), list(answer.json()["fields"])) == ((400, "invalid"), [name])
    assert "seats: There is no" in ada.post("events/", name="x", race_settings={"seats": 4}).text
    assert not Event.objects.exists()


def test_only_the_owner_has_its_powers(ada, bob):
    club = Club(ada, bob)

    tries = [club.do("start", bob), club.do("cancel", bob), club.change(bob, rounds=1)]
    tries += [club.do(action, bob, player="bob") for action in ("remove", "let-in")]

    assert set(map(refusal, tries)) == {(403, "not_host")}


def test_what_has_not_begun_can_be_changed(ada, clock):
    club = Club(ada, ada, starts_at=later(days=1))
    ok(club.change(starts_at=later(minutes=1)))
    clock.advance(minutes=1)
    first = club.read("race")

    assert refusal(club.do("start")) == (409, "race_started")
    assert refusal(club.change(starts_at=later(days=1))) == (400, "invalid")
    ok(club.change(starts_at=club.read("starts_at"), race_settings={"countdown": 0, "target": 9}))
    club.play({ada: 1})
    assert ok(club.change(pause=300))["next_round_at"] == "2027-03-10T12:06:00.000Z"
    second = club.start()
    club.play({ada: 1})

    assert [ada.race(code)["target"] for code in (first, second)] == [104, 9]
    assert refusal(club.change(rounds=1)) == (400, "invalid")
    assert ok(club.change(rounds=2))["status"] == "finished"
    assert refusal(club.do("join")) == refusal(club.change(name="Late")) == (403, "not_allowed")


def test_cancelling_lets_the_round_be_played_out_and_starts_no_other(ada, bob, clock):
    club = Club(ada, bob, starts_at=later(days=1), repeat="weekly")
    code = club.start()

    assert [ok(club.do("cancel"))["status"] for _ in range(2)] == ["cancelled"] * 2
    club.play({bob: 2})
    clock.advance(minutes=5)

    assert club.read("status", "race", "next_round_at") == ("cancelled", code, None)
    assert club.table() == [(1, "bob", 1, [1])]


def test_someone_removed_can_come_back_unless_they_are_kept_out(ada, bob, cy):
    club = Club(ada, bob, cy)
    assert len(ok(club.do("remove", player="BOB"))["entrants"]) == 1
    ok(club.do("join", bob))
    ok(club.do("chat", bob, text="Boo"))

    event = ok(club.do("remove", player="bob", keep_out=True))

    code = club.start()
    tries = [club.do("join", bob), club.do("chat", bob, text="!"), bob.do("chat", code, text="!")]
    assert set(map(refusal, tries)) == {(403, "not_allowed")}
    ok(club.do("leave", bob))
    assert (
        club.read("kept_out")
        == event["kept_out"]
        == [{"player": "bob", "name": "bob", **emblem_of(bob)}]
    )
    assert (club.seated(), ok(cy.get(f"events/{club.code}/chat/"))["chat"]) == (["cy"], [])
    ok(club.do("let-in", player="bob"))
    ok(club.do("join", bob))
    assert refusal(club.do("remove", player="nobody")) == (404, "not_found")


def test_a_heckler_who_never_entered_can_be_kept_out(ada, bob):
    club = Club(ada)
    ok(club.do("chat", bob, text="Boo"))
    ok(club.do("remove", player="bob", keep_out=True))
    assert refusal(club.do("chat", bob, text="Boo")) == (403, "not_allowed")


def test_a_full_event_refuses_only_newcomers(ada, bob, cy, monkeypatch):
    monkeypatch.setattr(actions, "MOST_ENTRANTS", 2)
    club = Club(ada, ada, bob, bob)

    assert refusal(club.do("join", cy)) == (409, "race_full")
    assert ok(club.do("join", bob))["is_full"]
    assert not ok(club.do("leave", bob))["is_full"]
    assert [one["player"] for one in ok(club.do("join", cy))["entrants"]] == ["ada", "cy"]


def test_those_who_are_kept_out_count_towards_an_events_people(ada, bob, cy, monkeypatch):
    monkeypatch.setattr(actions, "MOST_PEOPLE", 2)
    club = Club(ada, ada, bob)
    ok(club.do("remove", player="bob", keep_out=True))

    assert refusal(club.do("join", cy)) == (409, "race_full")


def test_rated_rounds_are_for_members(ada, bob):
    gil, rated = Person.guest("Gil"), {"rated": True, "countdown": 0}
    club = Club(ada, ada, bob, gil)
    assert "Gil could not play" in club.change(race_settings=rated).json()["message"]
    ok(club.do("leave", gil))
    ok(club.change(race_settings=rated))

    assert refusal(club.do("join", gil)) == (403, "not_allowed")
    club.start()
    [first, _] = ada.race(club.play({ada: 2, bob: 1}))["standings"]
    assert first["rating"]["after"] > 1500


@pytest.mark.parametrize("cancelling", [False, True])
def test_making_events_is_limited(ada, throttled, cancelling):
    throttled(limits.NEW_EVENTS)
    for _ in range(10):
        club = Club(ada)
        if cancelling:
            ok(club.do("cancel"))

    answer = ada.post("events/", name="One more")

    assert refusal(answer) == (429, "rate_limited")
    assert ("short time" if cancelling else "Cancel one") in answer.json()["message"]
