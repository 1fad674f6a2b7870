"""What a win is worth, by who lost it."""

from datetime import timedelta

import pytest

from accounts.models import User
from games.models import Rating
from tests.people import Person
from tests.results import finish

pytestmark = pytest.mark.usefixtures("known_deal")


def establish(clock, *people):
    for person in people:
        User.objects.filter(pk=person.user.pk).update(date_joined=clock.now - timedelta(days=30))
        Rating.objects.create(user=person.user, variant="emperor", races=5)


def newcomer():
    return Person.member(f"new{User.objects.count()}")


def gained(*people_and_moves):
    """The points that each of them gains in a rated race."""
    standings = Person().race(finish(*people_and_moves, rated=True))["standings"]
    changes = {row["player"]: row["rating"]["after"] - row["rating"]["before"] for row in standings}
    return [changes[person.player] for person, _ in people_and_moves]


def test_a_win_against_an_established_rival_counts_in_full(ada, bob, clock):
    establish(clock, ada, bob)

    assert gained((ada, 30), (bob, 20)) == [105, -105]


@pytest.mark.parametrize("moves", [0, 9])
def test_nothing_is_gained_from_a_rival_who_did_not_play_and_they_lose_in_full(
    ada, bob, clock, moves
):
    establish(clock, ada, bob)

    assert gained((ada, 30), (bob, moves)) == [0, -105]
    assert [person.user.ratings.get().races for person in (ada, bob)] == [5, 6]


def test_rivals_who_did_not_play_change_nothing_between_those_who_did(ada, bob, cy, clock):
    establish(clock, ada, bob, cy)

    assert gained((ada, 30), (bob, 20), (cy, 0))[:2] == [105, -105]


def test_a_race_in_which_nobody_played_changes_nothing(client, ada, bob):
    assert gained((ada, 0), (bob, 0)) == [0, 0]
    assert "Nobody has a rating" in client.get("/leaderboard/").text


def test_each_repeat_counts_half_as_much_both_ways_until_some_days_have_passed(ada, bob, clock):
    establish(clock, ada, bob)

    in_a_row = [gained((ada, 30), (bob, 20)) for _ in range(4)]
    clock.advance(days=3)

    assert in_a_row == [[105, -105], [41, -41], [18, -18], [8, -8]]
    assert gained((ada, 30), (bob, 20)) == [66, -66]


def test_each_new_account_brings_less_than_the_last(ada, clock):
    establish(clock, ada)

    assert [gained((ada, 30), (newcomer(), 20))[0] for _ in range(4)] == [21, 10, 7, 5]


def test_five_races_in_its_first_days_leave_an_account_new(ada, bob, clock):
    establish(clock, ada, bob)
    User.objects.filter(username="bob").update(date_joined=clock.now - timedelta(days=2))

    assert gained((ada, 30), (bob, 20)) == [21, -105]


@pytest.mark.parametrize(("target", "after"), [(19, [1500, 1500]), (20, [1521, 1479])])
def test_a_race_to_fewer_than_20_cards_changes_no_rating(ada, bob, target, after):
    code = finish((ada, 40), (bob, 12), rated=True, target=target)

    assert [row["rating"]["after"] for row in ada.race(code)["standings"]] == after
