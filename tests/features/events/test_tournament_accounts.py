"""Co-organisers, teams, heats and the final when an account changes."""

import json

import pytest

from accounts.actions import transfer_games
from games.features.moderation.actions import reset_name, suspend
from games.features.user_data.actions import delete_account, switch_to_program
from games.models import Event
from tests.features.events.club import Club, later
from tests.features.events.small_heats import SmallHeats
from tests.people import Person, ok
from tests.reading import download, streamed
from tests.text import browser_of


def everything_in(club):
    paths = [f"events/{club.code}/{part}" for part in ("", "chat/", "evenings/1/")]
    paths += [f"races/{code}/{part}" for code in club.read("races") for part in ("", "chat/")]
    sheet = streamed(club.owner.get(f"events/{club.code}/results.csv")).decode()
    return json.dumps([ok(club.owner.get(path)) for path in paths]) + sheet


def teams_of(club):
    return [(row["name"], row["points"], row["members"]) for row in club.read("team_standings")]


def test_a_co_organiser_takes_over_from_a_deleted_owner(ada, bob, cy):
    dee = Person.member("dee")
    club = Club(ada, organisers=["dee", "cy", "bob"], approval=True, description="Bring a chair.")
    ok(club.do("join", Person.guest("Gil")))
    suspend(bob.user)

    delete_account(ada.user)

    fields = ("status", "owner", "organisers", "description")
    assert club.read(*fields) == ("scheduled", "cy", ["bob", "dee"], "Bring a chair.")
    assert [one["name"] for one in club.read("waiting")] == ["Gil"]
    assert club.do("cancel", dee).status_code == 403
    assert ok(club.do("cancel", cy))["status"] == "cancelled"


def test_an_event_with_no_organiser_left_waits_for_none(ada, bob, clock):
    club = Club(ada, bob, pause=None, starts_at=later(days=1), description="Ring Ada on 555 0100.")
    club.start()
    club.play({bob: 1})
    assert club.read("held")

    delete_account(ada.user)

    assert club.read("held", "description", "round") == (False, "", 1)
    clock.advance(seconds=60)
    assert club.read("round", person=bob) == 2


@pytest.mark.parametrize("erase", [delete_account, lambda user: reset_name(user, "Zebedee")])
def test_a_champion_who_also_organised_leaves_the_tables_right_and_no_name(
    ada, bob, cy, erase, django_capture_on_commit_callbacks
):
    zeb = Person.member("Zebedee")
    club = SmallHeats(ada, rounds=1, final=2, teams=["Red"], organisers=["zebedee"])
    for person in (zeb, ada, bob, cy):
        ok(club.do("join", person, team="Red" if person in (zeb, cy) else None))
    club.start()
    club.play({zeb: 3, ada: 4, bob: 2, cy: 1})
    ok(club.do("message", zeb, text="Well played."))
    club.start()
    club.play({zeb: 2, ada: 1})
    assert "zebedee" in everything_in(club)

    with django_capture_on_commit_callbacks(execute=True):
        erase(zeb.user)

    assert "zebedee" not in everything_in(club).lower()
    places = [(row["points"], row["team"], row["final_place"]) for row in club.read("standings")]
    assert places == [(3, "Red", 1), (4, None, 2), (2, None, None), (1, "Red", None)]
    assert teams_of(club)[0][:2] == ("Red", 4)


def test_a_deleted_co_organisers_message_leaves_every_screen(ada, bob):
    club = Club(ada, organisers=["bob"])
    ok(club.do("message", bob, text="Ring me on 555 0100."))
    before = Event.objects.get().version

    delete_account(bob.user)

    assert club.read("message", "organisers") == (None, [])
    assert Event.objects.get().version > before


def test_a_co_organiser_who_never_entered_is_renamed_on_open_pages(
    ada, bob, django_capture_on_commit_callbacks
):
    club = Club(ada, organisers=["bob"])
    before = Event.objects.get().version

    with django_capture_on_commit_callbacks(execute=True):
        reset_name(bob.user, "bob")

    assert club.read("organisers") == [bob.user.player] != ["bob"]
    assert Event.objects.get().version > before


def test_a_suspended_finalist_gives_way_and_a_program_keeps_its_points(ada, bob, cy):
    club = Club(ada, ada, bob, cy, rounds=1, final=2)
    club.start()
    club.play({ada: 1, bob: 3, cy: 2})

    suspend(bob.user)
    switch_to_program(cy.user)

    rows = [(row["player"], row["finalist"], row["program"]) for row in club.read("standings")]
    assert rows == [("bob", False, False), ("cy", True, True), ("ada", True, False)]


def test_a_guest_and_a_member_in_two_heats_do_not_score_twice_as_one(ada, bob, cy):
    gil = Person.guest("Gil")
    club = SmallHeats(ada, bob, gil, ada, cy)
    club.start()
    club.play({bob: 1, gil: 4, ada: 2, cy: 3})

    transfer_games(gil.user, bob.user)

    assert [row[1:3] for row in club.table()] == [("Gil", 4), ("cy", 3), ("Ada", 2), ("bob", 1)]
    assert bob.user.seats.count() == 1


def test_a_guest_who_signs_in_as_a_co_organiser_brings_their_team_and_points(ada, bob):
    gil = Person.guest("Gil")
    club = Club(ada, teams=["Red", "Blue"], organisers=["bob"])
    ok(club.do("join", gil, team="Blue"))
    club.start()
    club.play({gil: 2})
    ok(club.do("join", bob, team="Red"))

    transfer_games(gil.user, bob.user)

    assert club.table() == [(1, "bob", 1, [1])]
    assert teams_of(club) == [("Blue", 1, 1), ("Red", 0, 0)]


def test_a_waiting_guest_who_signs_in_as_a_co_organiser_waits_no_more(ada, bob):
    gil = Person.guest("Gil")
    club = Club(ada, gil, approval=True, organisers=["bob"])

    transfer_games(gil.user, bob.user)

    assert ([one["player"] for one in club.read("entrants")], club.read("waiting")) == (["bob"], [])


def test_a_download_has_ones_team_final_and_shared_events(ada, bob):
    club = Club(bob, bob, rounds=1, final=2, teams=["Red"])
    ok(club.do("join", ada, team="Red"))
    for bests in ({ada: 1, bob: 2}, {ada: 2, bob: 1}):
        club.start()
        club.play(bests)
    Club(bob, name="Shared", organisers=["ada"])

    shared, played = json.loads(download(browser_of(ada)).read("account/events.json"))

    assert (shared["name"], shared["co_organised_by_you"]) == ("Shared", True)
    assert (played["your_team"], played["co_organised_by_you"]) == ("Red", False)
    rounds = [(one["is_final"], one["place"], one["team"]) for one in played["your_rounds"]]
    assert rounds == [(False, 2, "Red"), (True, 1, "Red")]
