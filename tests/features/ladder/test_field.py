"""The format of a quick race and its bots, which follow the people in it."""

import pytest

from accounts.actions import transfer_games
from games.models import Deal
from games.races.bots import BOT_PROFILES
from games.races.formats import SPRINT
from tests.features.ladder.climbing import AHEAD, climb, quick, settle, stock_both_formats
from tests.people import Person, ok

RATINGS = {level: bot.rating for level, bot in BOT_PROFILES.items()}
GENTLE = (20, 300, "easy")
LONG = (SPRINT.settings["target"], SPRINT.settings["time_limit"], "medium")


@pytest.fixture(autouse=True)
def _deals(db, clock):
    stock_both_formats()


def format_of(race):
    return race["target"], race["time_limit"], race["deal_grade"]


def bots_told(race):
    return [bot["level"] for bot in race["ladder"]["bots"]]


def test_each_bot_is_rated_above_the_last():
    assert list(RATINGS.values()) == sorted(set(RATINGS.values()))


@pytest.mark.parametrize(
    ("rating", "races", "expected"),
    [
        (RATINGS["master"], 2, GENTLE),
        (RATINGS["easy"] - 1, 50, GENTLE),
        (RATINGS["easy"], 3, LONG),
    ],
)
def test_the_race_is_gentle_for_whoever_is_new_or_low(ada, rating, races, expected):
    settle(ada, rating, races)
    assert format_of(quick(ada)) == expected


def test_the_format_and_the_deal_change_as_a_stronger_player_comes_and_goes(ada, bob):
    settle(bob, RATINGS["fair"])
    code = quick(ada)["code"]

    assert format_of(ok(bob.do("join", code))) == LONG
    assert format_of(ok(bob.do("leave", code))) == GENTLE
    assert list(Deal.objects.filter(pooled=True).values_list("grade", flat=True)) == ["medium"]


def test_signing_in_in_the_lobby_brings_the_accounts_format_and_bots(ada, clock):
    settle(ada, RATINGS["fair"])
    guest = Person.guest("Gil")
    code = quick(guest)["code"]

    transfer_games(guest.user, ada.user)

    race = ok(ada.do("ready", code, ready=True))
    assert (format_of(race), bots_told(race)) == (LONG, ["fair", "sharp"])


@pytest.mark.parametrize(
    ("ratings", "levels"),
    [
        ([None], ["novice", "casual"]),
        ([None, None], ["novice"]),
        ([100], ["novice", "casual"]),
        ([RATINGS["fair"] - 1], ["steady", "fair"]),
        ([RATINGS["fair"]], ["fair", "sharp"]),
        ([RATINGS["master"] + 400], ["expert", "master"]),
        ([RATINGS["master"], RATINGS["fair"] - 1], ["fair"]),
        ([None, None, None], []),
    ],
)
def test_the_nearest_bots_are_announced_in_the_lobby_and_then_seated(ratings, levels, clock):
    for rating in ratings:
        person = Person.guest("Racer")
        if rating:
            settle(person, rating)
        lobby = quick(person)
    assert bots_told(lobby) == levels
    assert [row["rating"] for row in lobby["ladder"]["people"]] == [one or 700 for one in ratings]

    clock.advance(seconds=15)

    seated = [row["player"] for row in person.race(lobby["code"])["standings"][len(ratings) :]]
    assert seated == [bot["player"] for bot in lobby["ladder"]["bots"]]


def test_a_player_is_told_once_that_they_have_moved_up(ada, clock):
    told = []
    for _ in range(5):
        race = quick(ada)
        told.append((format_of(race), race["ladder"]["people"][0]["moved_up"]))
        climb(clock, (ada, AHEAD))

    assert told == [*[(GENTLE, False)] * 3, (LONG, True), (LONG, False)]
