"""What a quick race does to a rating, and what becomes of that."""

import pytest

from accounts.actions import transfer_games
from accounts.models import User
from games.features.ladder.queries import history_of
from games.features.ladder.rating import LOST, WON, Duel, Skill, after_race
from games.features.moderation.actions import cancel_race
from games.features.user_data.actions import delete_account
from games.models import LadderChange, LadderRating
from games.races.bots import BOT_PROFILES
from tests.features.ladder.climbing import AHEAD, BEHIND, begin, climb, ladder, settle
from tests.features.user_data.test_download import files_of
from tests.people import PASSWORD, Person, ok
from tests.races.helpers import void
from tests.results import finish
from tests.text import words
from tests.vectors import moves_to


@pytest.fixture
def gil(db):
    return Person.guest("Gil")


def steps(person):
    return [(step.before, step.after) for step in history_of(person.user.pk)]


@pytest.mark.parametrize(
    ("skill", "outcomes", "rating"),
    [
        (Skill(1000), [WON, WON], 1288),
        (Skill(1000), [WON, LOST], 1000),
        (Skill(1000), [LOST, LOST], 712),
        (Skill(1000, sigma=70), [WON, WON], 1043),
        (Skill(120), [LOST, LOST], 100),
    ],
)
def test_a_rating_moves_further_the_less_sure_it_is(skill, outcomes, rating):
    duels = [Duel(skill.rating, 0, outcome, weight=1) for outcome in outcomes]
    assert after_race(skill, duels).rating == rating


def test_a_far_weaker_rival_gives_nothing_but_still_takes():
    assert after_race(Skill(2000), [Duel(1699, 0, WON, 1)]).rating == 2000
    assert after_race(Skill(2000), [Duel(1700, 0, WON, 1)]).rating > 2000
    assert after_race(Skill(2000), [Duel(1699, 0, LOST, 1)]).rating == 1792


def test_beating_the_bots_raises_a_guests_rating_and_losing_lowers_a_members(gil, ada, clock):
    assert ladder(gil) is None

    climb(clock, (gil, AHEAD))
    climb(clock, (ada, BEHIND))

    assert (ladder(gil)["races"], ladder(ada)["races"]) == (1, 1)
    assert ladder(ada)["rating"] < 700 < ladder(gil)["rating"]


def test_the_finished_race_tells_the_change_and_the_next_bot_up(ada, visitor, clock):
    settle(ada, BOT_PROFILES["fair"].rating - 1)

    [told] = visitor.race(climb(clock, (ada, AHEAD)))["ladder"]["people"]

    assert (told["player"], told["before"]) == ("ada", BOT_PROFILES["fair"].rating - 1)
    assert told["rating"] == ladder(ada)["rating"]
    assert (told["next_bot"]["name"], told["next_bot"]["level"]) == ("Duke", "sharp")


@pytest.mark.usefixtures("known_deal")
def test_neither_another_race_nor_a_quick_races_rematch_counts(ada, bob, clock):
    assert ada.race(finish((ada, 30), (bob, 20), rated=True))["ladder"] is None
    assert ladder(ada) is None

    rematch = ok(ada.do("rematch", climb(clock, (ada, AHEAD))))
    assert (rematch["quick"], rematch["ladder"]) == (False, None)


def test_resigning_at_once_or_walking_away_loses_as_much_as_playing_badly(ada, bob, cy, clock):
    climb(clock, (ada, BEHIND))
    climb(clock, (bob, 0))
    code = begin(clock, cy)
    clock.advance(minutes=10)
    cy.race(code)

    assert ladder(ada) == ladder(bob) == ladder(cy)


def test_a_field_in_which_nobody_plays_is_a_loss_for_all(ada, bob, cy, clock):
    climb(clock, (ada, 0), (bob, 0), (cy, 0))
    assert all(ladder(one)["rating"] < 700 for one in (ada, bob, cy))


def test_nothing_is_gained_from_rivals_who_do_not_play(ada, bob, cy, clock):
    for rival in (bob, cy):
        settle(rival, 1500)

    climb(clock, (ada, AHEAD), (bob, 0), (cy, 0))

    assert ladder(ada) == {"rating": 700, "races": 1}
    assert ladder(bob)["rating"] < 1500


def test_a_win_over_newcomers_counts_a_fifth(ada, bob, clock):
    settled = [Person.guest("Old") for _ in range(2)]
    for rival in settled:
        LadderRating.objects.create(user=rival.user, races=5)

    climb(clock, (ada, AHEAD), *((rival, BEHIND) for rival in settled))
    climb(clock, (bob, AHEAD), *((Person.guest("New"), BEHIND) for _ in range(2)))

    gains = [ladder(one)["rating"] - 700 for one in (ada, bob)]
    assert gains[0] / gains[1] == pytest.approx(5, abs=0.1)


def test_five_rivals_count_no_more_than_two(ada, bob, clock):
    climb(clock, (ada, AHEAD), *((Person.guest("New"), BEHIND) for _ in range(2)))
    climb(clock, (bob, AHEAD), *((Person.guest("New"), BEHIND) for _ in range(5)))
    assert ladder(ada) == ladder(bob)


def test_a_void_leaves_the_rating_as_if_the_race_had_not_been_run(ada, clock):
    first = climb(clock, (ada, BEHIND))
    [(_, after_a_loss)] = steps(ada)
    void(first, "ada")
    assert (ladder(ada), ada.race(first)["ladder"]["people"]) == (None, [])

    climb(clock, (ada, BEHIND))
    void(climb(clock, (ada, AHEAD)), "ada")
    assert ladder(ada) == {"rating": after_a_loss, "races": 1}


def test_races_after_a_voided_one_count_from_the_corrected_rating(ada, clock):
    first, _ = (climb(clock, (ada, AHEAD)) for _ in range(2))

    void(first, "ada")

    assert steps(ada) == [(700, ladder(ada)["rating"])]


def test_a_cancelled_race_changes_nothing(ada, clock):
    code = begin(clock, ada)
    ada.play(code, moves_to(AHEAD))
    cancel_race(code)
    assert ladder(ada) is None


def test_a_guest_who_signs_up_keeps_their_rating(gil, clock):
    climb(clock, (gil, AHEAD))
    before = ladder(gil)

    member = Person(**ok(gil.post("accounts/", username="Gil", password=PASSWORD)))

    assert ok(member.get("players/gil/"))["ladder"] == before


def test_a_guest_who_signs_in_to_an_account_with_no_rating_brings_theirs(gil, ada, clock):
    climb(clock, (gil, AHEAD))
    before = ladder(gil)
    transfer_games(gil.user, ada.user)
    assert ladder(ada) == before


def test_a_guests_races_count_as_if_the_member_had_been_signed_in(gil, ada, clock):
    for _ in range(3):
        climb(clock, (ada, AHEAD))
    earned = ladder(ada)["rating"]
    climb(clock, (gil, AHEAD))  # against bots that are far below Ada by now

    transfer_games(gil.user, ada.user)

    assert ladder(ada)["races"] == 4
    assert earned <= ladder(ada)["rating"] < earned + 50
    assert steps(ada)[-1] == (earned, ladder(ada)["rating"])


def test_the_download_and_the_admin_have_the_rating(ada, member, admin, clock):
    code = climb(clock, (ada, AHEAD))
    rating = ladder(ada)["rating"]

    [change] = files_of(member)["ladder.json"]["changes"]
    page = words(admin.get(f"/admin/accounts/user/{ada.user.pk}/change/").text)

    assert (change["race"], change["before"], change["after"]) == (code, 700, rating)
    assert f"Ladder rating: {rating}, after 1 race." in page
    assert f"700 → {rating}" in page


def test_deleting_an_account_deletes_its_rating_and_leaves_its_rivals(ada, bob, clock):
    climb(clock, (ada, AHEAD))
    climb(clock, (ada, AHEAD), (bob, BEHIND))
    bobs = ladder(bob)

    delete_account(ada.user)

    assert (LadderRating.objects.count(), LadderChange.objects.count()) == (1, 1)
    assert ladder(bob) == bobs


def test_a_race_is_rated_though_a_rival_was_deleted_during_it(ada, bob, clock):
    code = begin(clock, ada, bob)
    delete_account(User.objects.get(username="bob"))
    clock.advance(minutes=10)

    assert [row["player"] for row in ada.race(code)["ladder"]["people"]] == ["ada"]
