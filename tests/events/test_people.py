"""Events when an account changes, and in the admin."""

import json

from accounts.joining import hand_over
from accounts.models import User
from games import actions
from games.models import Event, Remark
from tests.admin.helpers import EVENTS, REMARKS, found, url, words
from tests.events.club import Club, later
from tests.people import PASSWORD, Person, ok
from tests.reading import download


def user_of(person):
    return User.objects.get_by_natural_key(person.player)


def test_a_guest_who_signs_up_keeps_their_points(ada):
    gil = Person.guest("Gil")
    club = Club(ada, ada, gil)
    club.start()
    club.play({ada: 1, gil: 2})

    gil = Person(**ok(gil.post("accounts/", username="Gilbert", password=PASSWORD)))
    club.start()
    club.play({ada: 1, gil: 2})

    assert club.table() == [(1, "Gilbert", 4, [2, 2]), (2, "Ada", 2, [1, 1])]
    assert [one["player"] for one in club.read("entrants")] == ["ada", "gilbert"]


def test_a_guest_who_signs_in_brings_all_but_the_rounds_that_both_played(ada, bob):
    gil = Person.guest("Gil")
    club = Club(ada, bob, gil)
    club.start()
    club.play({bob: 1, gil: 2})
    ok(club.do("leave", bob))
    club.start()
    club.play({gil: 3})

    hand_over(user_of(gil), user_of(bob))

    assert club.table() == [(1, "bob", 2, [1, 1]), (2, "Gil", 2, [2, None])]
    assert [one["player"] for one in club.read("entrants")] == ["bob"]


def test_a_guest_who_waits_for_an_event_is_not_tidied_away(ada, clock):
    club = Club(ada, Person.guest("Gil"), starts_at=later(days=30))
    User.objects.update(date_joined=clock.now)
    clock.advance(days=29)

    actions.clear_away()
    assert User.objects.filter(name="Gil").exists()
    ok(club.do("cancel"))
    actions.clear_away()
    assert not User.objects.filter(name="Gil").exists()


def test_a_deleted_account_leaves_its_points_and_its_events_that_have_a_time(ada, bob):
    club, undated = Club(ada, ada, bob), Club(ada, bob)
    ok(club.do("chat", ada, text="Hello"))
    club.start()
    club.play({ada: 2, bob: 1})

    actions.delete_account(user_of(ada))

    assert club.read("status", "owner") == ("running", None)
    assert club.table() == [(1, "Ada", 2, [2]), (2, "bob", 1, [1])]
    assert [one["player"] for one in club.read("entrants")] == ["bob"]
    assert (undated.read("status"), Remark.objects.count()) == ("cancelled", 0)


def test_someone_suspended_is_withdrawn(ada, bob):
    club = Club(ada, bob)
    actions.suspend(user_of(bob))
    assert club.read("entrants") == []


def test_a_download_has_ones_events(member, ada, bob):
    club = Club(bob, ada)
    club.start()
    code = club.play({ada: 3})
    Club(bob, name="Not hers")

    [event] = json.loads(download(member).read("account/events.json"))

    assert (event["name"], event["organised_by_you"]) == ("Club night", False)
    own = {"evening": 1, "number": 1, "race": code, "place": 1, "points": 1, "best": 3}
    assert event["your_rounds"] == [own]


def test_a_moderator_finds_inspects_and_cancels_one(moderator, ada, bob, cy):
    club = Club(ada, bob, name="Čajovna", starts_at=later(days=1))
    club.start()
    code = club.play({bob: 1})
    Club(cy, name="Other")
    event = Event.objects.get(code=club.code)

    for term in ("čajov", club.code, club.read("url"), "ADA", "bob", code, "2027-03-11 bob"):
        assert found(moderator, EVENTS, q=term) == [event], term
    page = words(moderator.get(url(event)).text)
    assert "bob Entered 1 1 1" in page
    assert f"Round 1 of evening 1 {code} Finished" in page
    moderator.post(url(event, "cancel"), {"reason": "Spam"})

    assert club.read("status") == "cancelled"
    assert "Cancelled the event. Spam" in moderator.get(url(event, "history")).text


def test_a_moderator_removes_a_remark_from_between_rounds(moderator, ada):
    club = Club(ada)
    ok(club.do("chat", text="Something rude"))
    [remark] = found(moderator, REMARKS, q="rude")

    moderator.post(url(remark, "remove"))

    assert ok(ada.get(f"events/{club.code}/chat/"))["chat"] == []
    assert "Something rude" in moderator.get(url(Event.objects.get(), "history")).text
