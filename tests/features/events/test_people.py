"""Events when an account changes, and in the admin."""

import json

from accounts.actions import transfer_games
from accounts.models import User
from games.features.moderation.actions import suspend
from games.features.user_data.actions import delete_account
from games.features.user_data.jobs import clear_sessions_and_guests
from games.models import Event, Remark
from tests.admin.helpers import CHAT_MESSAGES, EVENTS, found, url, words
from tests.features.events.club import Club, later
from tests.people import PASSWORD, Person, ok
from tests.reading import download, snapshot_in, streamed
from tests.text import browser_of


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

    transfer_games(gil.user, bob.user)

    assert club.table() == [(1, "bob", 2, [1, 1]), (2, "Gil", 2, [2, None])]
    assert [one["player"] for one in club.read("entrants")] == ["bob"]


def test_a_guest_who_waits_for_an_event_is_not_tidied_away(ada, clock):
    club = Club(ada, Person.guest("Gil"), starts_at=later(days=30))
    User.objects.update(last_visit=clock.now)
    clock.advance(days=29)

    clear_sessions_and_guests()
    assert User.objects.filter(name="Gil").exists()
    ok(club.do("cancel"))
    clear_sessions_and_guests()
    assert not User.objects.filter(name="Gil").exists()


def test_a_deleted_account_leaves_its_points_and_its_events_that_have_a_time(ada, bob):
    club, undated = Club(ada, ada, bob), Club(ada, bob)
    ok(club.do("chat", ada, text="Hello"))
    club.start()
    club.play({ada: 2, bob: 1})

    delete_account(ada.user)

    assert club.read("status", "owner") == ("running", None)
    assert club.table() == [(1, "Former player", 2, [2]), (2, "bob", 1, [1])]
    assert [one["player"] for one in club.read("entrants")] == ["bob"]
    assert (undated.read("status"), Remark.objects.count()) == ("cancelled", 0)


def test_a_round_that_a_deleted_account_played_alone_stays(ada, bob):
    club = Club(ada, bob)
    club.start()
    club.play({bob: 1})

    delete_account(bob.user)

    assert club.table() == [(1, "Former player", 1, [1])]


def test_whoever_takes_a_deleted_accounts_name_gets_none_of_its_points(ada, bob, visitor):
    club = Club(ada, tom := Person.member("tom"), bob)
    club.start()
    club.play({tom: 2, bob: 1})
    delete_account(tom.user)

    ok(club.do("join", newcomer := Person.member("tom")))
    club.start()
    club.play({newcomer: 1, bob: 2})

    assert club.table() == [
        (1, "bob", 3, [1, 2]),
        (2, "Former player", 2, [2, None]),
        (3, "tom", 1, [None, 1]),
    ]
    page = snapshot_in(browser_of(newcomer).get(f"/e/{club.code}/"))
    assert [row["player"] == page["you"] for row in page["season"]] == [False, False, True]
    assert streamed(visitor.get(f"events/{club.code}/results.csv")).count(b'"tom","tom"') == 1


def test_points_messages_and_a_keep_out_follow_the_account_through_a_rename(ada, cy):
    club = Club(ada, cy)
    ok(club.do("chat", cy, text="Boo"))
    club.start()
    club.play({cy: 1})
    renamed = cy.user
    renamed.username = renamed.name = "cyd"
    renamed.save()
    ok(club.do("join", Person.member("cy")))

    [message] = ok(ada.get(f"events/{club.code}/chat/"))["chat"]
    event = ok(club.do("remove", player=message["player"], keep_out=True))

    keys = [[one["player"] for one in event[field]] for field in ("season", "kept_out", "entrants")]
    assert keys == [["cyd"], ["cyd"], ["cy"]]


def test_someone_suspended_is_withdrawn(ada, bob):
    club = Club(ada, bob)
    suspend(bob.user)
    assert club.read("entrants") == []


def test_a_download_has_ones_events(member, ada, bob):
    club = Club(bob, ada)
    club.start()
    code = club.play({ada: 3})
    Club(bob, name="Not hers")

    [event] = json.loads(download(member).read("account/events.json"))

    assert (event["name"], event["organised_by_you"]) == ("Club night", False)
    own = {"evening": 1, "number": 1, "race": code, "place": 1, "points": 1, "best": 3}
    assert event["your_rounds"] == [own | {"is_final": False, "team": ""}]


def test_a_moderator_finds_inspects_and_cancels_an_event(moderator, ada, bob, cy):
    club = Club(ada, bob, name="Čajovna", starts_at=later(days=1))
    club.start()
    code = club.play({bob: 1})
    Club(cy, name="Other")
    event = Event.objects.get(code=club.code)

    for term in ("čajov", club.code, club.read("url"), "ADA", "bob", code, "2027-03-11 bob"):
        assert found(moderator, EVENTS, q=term) == [event], term
    page = words(moderator.get(url(event)).text)
    assert "bob Entered - 1 - 1 1 1" in page
    assert f"Round 1 of evening 1 2027-03-10 12:00 {code} Finished" in page
    moderator.post(url(event, "cancel"), {"reason": "Spam"})

    assert club.read("status") == "cancelled"
    assert "Cancelled the event. Spam" in moderator.get(url(event, "history")).text


def test_a_moderator_removes_a_message_from_between_rounds(moderator, ada):
    club = Club(ada)
    ok(club.do("chat", text="Something rude"))
    [message] = found(moderator, CHAT_MESSAGES, q="rude")

    moderator.post(url(message, "remove"))

    assert ok(ada.get(f"events/{club.code}/chat/"))["chat"] == []
    assert "Something rude" in moderator.get(url(Event.objects.get(), "history")).text
