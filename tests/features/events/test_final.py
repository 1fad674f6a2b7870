"""Who races an evening's final, and what it decides."""

import pytest

from games.features.moderation.actions import void_game
from games.races.reading import load_race
from tests.features.events.club import Club, later
from tests.features.events.hall import Hall
from tests.people import Person, ok


@pytest.fixture
def club(ada, bob, cy, clock):
    """Its one round is over: Ada, bob and cy, in that order. Two go through."""
    club = Club(ada, ada, bob, cy, rounds=1, final=2, starts_at=later(minutes=1), repeat="weekly")
    club.start()
    club.play({ada: 3, bob: 2, cy: 1})
    return club


def order(club):
    return [(row["name"], row["final_place"]) for row in club.read("standings")]


def test_the_final_decides_the_first_places_and_earns_no_points(club, ada, bob, clock):
    assert club.read("status", "final_is_next", "is_final") == ("running", True, False)
    clock.advance(seconds=60)
    assert ada.race(club.read("race"))["is_final"]

    club.play({ada: 1, bob: 2})

    assert club.table() == [(1, "bob", 2, [2]), (2, "Ada", 3, [3]), (3, "cy", 1, [1])]
    assert club.season() == [(1, "Ada", 3, 1), (2, "bob", 2, 1), (3, "cy", 1, 1)]
    assert club.read("status", "final_is_next") == ("scheduled", False)


@pytest.fixture
def final_of_one_sam(ada, bob, cy):
    sam, other = Person.guest("Sam"), Person.guest("Sam")
    club = Club(ada, sam, bob, other, cy, rounds=1, final=2)
    club.start()
    club.play({sam: 4, bob: 3, other: 2, cy: 1})
    club.start()
    return club


def test_a_finalist_keeps_their_number_when_their_namesake_is_out(final_of_one_sam, visitor):
    sam, *_ = final_of_one_sam.read("standings")

    final = visitor.race(final_of_one_sam.read("race"))

    marks = {row["name"]: row.get("mark") for row in final["standings"]}
    assert marks == {"Sam": sam["mark"], "bob": None}


def test_a_round_holds_only_the_namesakes_of_the_field_and_reads_them_once(final_of_one_sam):
    code = final_of_one_sam.read("race")

    first, again = (load_race(code).of_other_races for _ in range(2))

    assert [one.name for one in first] == ["Sam", "Sam"]
    assert first[0] is again[0]


def test_next_weeks_evening_begins_with_a_round_for_all(club, ada, bob, cy):
    club.start()
    club.play({ada: 1, bob: 2})

    club.start()

    assert (club.read("round", "is_final"), club.seated()) == ((1, False), ["ada", "bob", "cy"])
    past = ok(ada.get(f"events/{club.code}/evenings/1/"))
    assert [row["finalist"] for row in past["standings"]] == [True, True, False]


def test_the_next_moves_up_for_someone_who_has_left(club, ada):
    ok(club.do("leave", ada))
    club.start()

    assert club.seated() == ["bob", "cy"]


def test_one_player_is_no_final(club, bob, cy):
    for person in (bob, cy):
        ok(club.do("leave", person))

    assert ok(club.do("start"))["status"] == "scheduled"
    assert order(club) == [("Ada", None), ("bob", None), ("cy", None)]


def test_a_finalist_who_never_comes_follows_those_who_did(club, bob, clock):
    club.start()
    club.play({bob: 0})
    clock.advance(seconds=30)

    assert order(club) == [("bob", 1), ("Ada", None), ("cy", None)]


def test_a_voided_champion_loses_the_title(club, ada, bob):
    club.start()
    club.play({ada: 1, bob: 2})

    void_game(bob.user.seats.latest("id").game)

    assert order(club) == [("Ada", 1), ("bob", None), ("cy", None)]


def test_a_final_is_one_race_however_many_are_level(ada):
    hall = Hall(ada, 70, rounds=1, final=2)
    hall.start()
    ok(hall.do("end-round"))

    hall.start()

    assert (len(hall.read("races")), len(hall.seated())) == (1, 64)
