"""The front page of someone who has played before."""

import pytest

from games.races.bots import BOT_PROFILES
from games.races.names import bot_name
from tests.features.ladder.climbing import AHEAD, climb, ladder, settle
from tests.people import Person, ok
from tests.reading import links_in
from tests.results import finish, finish_daily
from tests.text import browser_of, main_of, section, words

pytestmark = pytest.mark.usefixtures("known_deal")


def has_the_pitch(page):
    parts = {part in page.text for part in ("Solitaire, as a race", "sample.js", 'id="sample"')}
    assert parts == {"Welcome back" not in page.text}
    return parts.pop()


def test_the_pitch_and_its_sample_stay_until_a_first_game_has_finished(member, ada):
    ok(ada.do("leave", ada.host()))
    code = ada.start()
    assert has_the_pitch(member.get("/"))

    ok(ada.do("resign", code))

    page = member.get("/")
    assert not has_the_pitch(page)
    assert "Welcome back, Ada Race now One race puts you on" in words(page.text)
    member.logout()
    assert has_the_pitch(member.get("/"))


def test_a_guest_sees_their_rating_their_streak_and_one_main_button(db, clock):
    guest = Person.guest("<b>Dee</b>")
    finish_daily(guest, clock)
    clock.advance(days=1)
    finish_daily(guest, clock)
    climb(clock, (guest, AHEAD))

    page = browser_of(guest).get("/")

    rating = ladder(guest)["rating"]
    assert f"Welcome back, <b>Dee</b> Ladder rating {rating} Daily streak 2 " in words(page.text)
    assert main_of(page).count("primary") == 1
    assert "Play today’s sprint" in section(page, "daily-sprint")


def test_a_profile_has_its_players_streak_and_not_its_readers(ada, bob, clock):
    finish_daily(ada, clock)

    assert "Daily streak 1 " in words(browser_of(bob).get("/players/ada/").text)
    assert "Daily streak 0 " in words(browser_of(ada).get("/players/bob/").text)


@pytest.mark.parametrize(
    ("rating", "said"),
    [
        (BOT_PROFILES["fair"].rating - 1, f"Next up: {bot_name('fair')} (bot), rated"),
        (BOT_PROFILES["fair"].rating, f"Next up: {bot_name('sharp')} (bot), rated"),
        (BOT_PROFILES["master"].rating, "You have passed every bot."),
    ],
    ids=["below", "level", "top"],
)
def test_race_now_says_who_is_next(member, ada, rating, said):
    finish((ada, 0))
    settle(ada, rating)

    assert f"Race now {said}" in words(member.get("/").text)


def test_an_unfinished_game_is_offered_at_the_top(member, ada):
    finish((ada, 0))
    code = ada.start()

    page = member.get("/")

    assert "Back to your game" in words(page.text).partition("Daily sprint")[0]
    assert links_in(page).count(f"/r/{code}/") == 2


@pytest.mark.parametrize("races", [1, 6])
def test_it_takes_a_fixed_number_of_queries(member, ada, clock, races, django_assert_num_queries):
    for _ in range(races):
        climb(clock, (ada, 0))

    with django_assert_num_queries(20):
        member.get("/")
