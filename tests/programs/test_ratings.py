"""People and programs are rated apart, and listed apart."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.features.moderation.actions import void_game
from games.models import Game, LadderRating, Rating
from tests.people import rows
from tests.results import finish
from tests.text import browser_of, section, table_in
from tests.vectors import moves_to

pytestmark = pytest.mark.usefixtures("known_deal")


def skills(*people):
    theirs = Rating.objects.filter(user__in=[one.user for one in people], races__gt=0)
    return {one.user.player: (one.mu, one.sigma, one.races) for one in theirs}


def test_people_are_rated_as_if_the_programs_were_not_there(ada, bob, hal, robby):
    with transaction.atomic():
        finish((ada, 60), (bob, 20), rated=True)
        finish((ada, 60), (bob, 20), rated=True)
        alone = skills(ada, bob)
        transaction.set_rollback(True)

    finish((ada, 60), (hal, 90), (bob, 20), (robby, 40), rated=True)
    finish((ada, 60), (hal, 90), (bob, 20), (robby, 40), rated=True)

    assert skills(ada, bob) == alone
    assert list(alone) == ["ada", "bob"]
    assert list(skills(hal, robby).values()) == list(alone.values())


def test_a_new_program_in_an_earlier_race_makes_no_newcomer_count_for_less(ada, bob, cy, hal):
    User.objects.update(date_joined=timezone.now() - timedelta(days=30))
    for veteran in (ada, bob):
        Rating.objects.create(user=veteran.user, variant="emperor", races=9)

    def after_beating_a_newcomer(*others):
        with transaction.atomic():
            finish((ada, 60), (bob, 20), *others, rated=True)
            finish((ada, 60), (cy, 20), rated=True)
            found = skills(ada)
            transaction.set_rollback(True)
        return found

    assert after_beating_a_newcomer((hal, 20)) == after_beating_a_newcomer()


def test_one_person_against_one_program_changes_no_rating(ada, hal):
    code = finish((ada, 20), (hal, 60), rated=True)

    assert rows(ada.race(code), "place", "rating") == [("hal", 1, None), ("ada", 2, None)]
    assert not Rating.objects.exists()


@pytest.mark.parametrize(("voided", "kept"), [("hal", {"ada", "bob"}), ("ada", {"hal", "robby"})])
def test_a_void_takes_back_only_the_changes_that_the_game_bore_on(
    ada, bob, hal, robby, voided, kept
):
    finish((ada, 60), (hal, 90), (bob, 20), (robby, 40), rated=True)
    before = skills(ada, bob, hal, robby)

    void_game(Game.objects.get(seats__player=voided))

    assert skills(ada, bob, hal, robby) == {player: before[player] for player in kept}


def test_each_leaderboard_lists_and_counts_only_its_own(ada, hal):
    for person, mu, ladder in ((ada, 26, 50), (hal, 30, 60)):
        Rating.objects.create(user=person.user, variant="emperor", mu=mu, races=9)
        LadderRating.objects.create(user=person.user, rating=ladder, races=4)

    people = browser_of(ada).get("/leaderboard/")
    programs = browser_of(hal).get("/leaderboard/programs/")

    assert table_in(people, "rated") == ["1st Ada 9 races 1540"]
    assert table_in(programs, "rated") == ["1st hal program 9 races 1700"]
    assert [row for row in table_in(people, "ladder") if "bot" not in row] == ["1st Ada 4 races 50"]
    assert [row for row in table_in(programs, "ladder") if "bot" not in row] == [
        "1st hal program 4 races 60"
    ]
    for page in (people, programs):
        assert "You are 1st of 1," in section(page, "rated")
        assert "You are 1st of 1," in section(page, "ladder")
    assert 'href="/leaderboard/programs/"' in people.text


def test_the_other_leaderboard_gives_the_reader_no_place_and_no_race(ada):
    Rating.objects.create(user=ada.user, variant="emperor", races=9)
    LadderRating.objects.create(user=ada.user, races=4)

    page = browser_of(ada).get("/leaderboard/programs/")

    assert "You are" not in page.text
    assert "Race now" not in section(page, "ladder")
    assert "No program has a rating in Emperor yet." in section(page, "rated")


def test_a_programs_win_cuts_the_time_of_programs_but_never_of_people(ada, bob, hal, robby):
    def is_cut_by(winner, *others):
        code = winner.start(*others, target=20, time_limit=600)
        before = winner.race(code)["ends_at"]
        winner.play(code, moves_to(20))
        return winner.race(code)["ends_at"] < before

    assert not is_cut_by(hal, ada, bob)
    assert is_cut_by(hal, robby)
    assert is_cut_by(ada, hal)
