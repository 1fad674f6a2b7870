"""Searching by any mix of player, days and seed."""

import re
from datetime import UTC, datetime

import pytest

from accounts.actions import admit_guest
from accounts.models import User
from games.features.daily.actions import play_daily
from games.features.moderation.actions import cancel_race
from games.features.user_data.actions import claim_races
from games.models import Race
from games.races.chat import say
from games.races.lobby import start_race
from games.races.settings import create_race
from tests.people import Person

from .helpers import (
    CHAT_MESSAGES,
    DEALS,
    GAMES,
    RACES,
    REPORTS,
    USERS,
    daily_try,
    finish,
    finished,
    found,
    game_of,
    member,
    reported,
    running,
    table_rows,
    words,
)

ROW_OF = {
    RACES: lambda race: race,
    GAMES: game_of,
    DEALS: lambda race: race.deal,
    REPORTS: lambda race: game_of(race).reports.get(),
    CHAT_MESSAGES: lambda race: race.chat.get(),
}
# Who played which seed, and when in March 2027.
PLAYED = [
    ("Ada", "42", (9, 23, 59, 59)),
    ("Ada", "friday night", (10, 0, 0, 0)),
    ("bob", "42", (10, 23, 59, 59)),
    ("Dee421", "other", (11, 0, 0, 0)),
]
FINDS = [
    ({"player": " ADA "}, [0, 1]),
    ({"player": "42"}, [3]),
    ({"day": "2027-03-10"}, [1, 2]),
    ({"day": "2027-03-10", "until": "2027-03-11"}, [1, 2, 3]),
    ({"until": "2027-03-09"}, [0]),
    ({"with_seed": "42"}, [0, 2]),
    ({"with_seed": " Friday  NIGHT"}, [1]),
    ({"with_seed": "ada"}, []),
    ({"player": "ada", "with_seed": "42"}, [0]),
    ({"player": "ada", "day": "2027-03-10"}, [1]),
    ({"with_seed": "42", "day": "2027-03-10"}, [2]),
    ({"player": "bob", "with_seed": "42", "day": "2027-03-09", "until": "2027-03-10"}, [2]),
    ({"player": "ada", "with_seed": "42", "day": "2027-03-10"}, []),
    ({"q": "42"}, [0, 2]),
    ({"q": "2027-03-10"}, [1, 2]),
    ({"q": "ada 42"}, [0]),
    ({"q": '"friday night" ada'}, [1]),
    ({"q": "42 2027-03-10..2027-03-31 BOB"}, [2]),
    ({"q": "ada", "day": "2027-03-09"}, [0]),
    ({"q": "2027-02-31"}, []),
    ({"day": "0001-01-01", "until": "9999-12-31"}, [0, 1, 2, 3]),
]


@pytest.fixture
def races(db, clock):
    made = []
    for username, seed, moment in PLAYED:
        clock.now = datetime(2027, 3, *moment, tzinfo=UTC)
        made.append(race := finished(username, seed=seed))
        reported(race)
        say(race.code, race.host, "Hello")
    return made


@pytest.mark.parametrize("path", ROW_OF)
def test_player_days_and_seed_each_find_alone_and_together(races, admin, path):
    rows = [ROW_OF[path](race) for race in races]

    for query, expected in FINDS:
        assert sorted(map(rows.index, found(admin, path, **query))) == expected, query


def test_games_sort_by_date_and_keep_the_search(races, admin):
    Race.objects.filter(pk=races[0].pk).update(starts_at=datetime(2027, 3, 12, tzinfo=UTC))
    listing = admin.get(GAMES, {"player": "ada"}).context["cl"]
    by_date = listing.get_query_string({"o": listing.list_display.index("started")})

    rows = table_rows(admin.get(GAMES + by_date))

    assert [row.split()[2:5] for row in rows] == [
        ["2027-03-10", "00:00", "Ada"],
        ["2027-03-12", "00:00", "Ada"],
    ]


def test_a_new_search_keeps_the_filters(admin):
    page = admin.get(GAMES, {"status__exact": "won", "player": "ada"}).text

    assert '<input type="hidden" name="status__exact" value="won">' in page
    assert page.count('name="player"') == 1


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ({"day": "soon"}, "Enter a valid date."),
        ({"day": "2027-03-10", "until": "2027-03-09"}, "The last day cannot be before the first."),
        ({"player": "a\0"}, "Null characters are not allowed."),
    ],
)
def test_a_bad_search_says_why_and_finds_nothing(admin, query, error):
    finished()

    assert error in words(admin.get(GAMES, query).text)
    assert found(admin, GAMES, **query) == []


def test_a_player_is_not_hidden_by_a_seed_of_their_name(admin):
    own, namesake = finished("Ada"), finished("bob", seed="ada")

    assert found(admin, RACES, q="ada") == [namesake, own]


@pytest.mark.parametrize("path", ROW_OF)
def test_a_members_games_as_a_guest_are_found_under_their_username(admin, path):
    guest = admit_guest("Dee")
    race = finish(start_race(create_race(guest, countdown=0).code, guest))
    reported(race)
    say(race.code, guest, "Hello")
    claim_races(guest, member("Lovelace"))

    for field in "q", "player":
        assert found(admin, path, **{field: "LOVELACE"}) == [ROW_OF[path](race)]
    assert re.search(r"Dee #\d\d \(Lovelace\)", table_rows(admin.get(GAMES))[0])


def test_terms_combine_for_users_and_for_two_players_of_a_race(admin):
    both, _ = running("Ada", "bob"), running("Ada", "cy")
    guest, _ = admit_guest("Dee Jones"), admit_guest("Dee Smith")

    assert found(admin, RACES, q="bob ada") == [both]
    assert found(admin, USERS, q="jones dee") == [guest]


@pytest.mark.parametrize("field", ["q", "with_seed"])
def test_a_daily_seed_finds_its_finished_tries_once_the_day_is_over(admin, clock, field):
    race = daily_try(clock, seed="daily")
    cancel_race(play_daily(member("bob"), "emperor").code)
    assert found(admin, RACES, **{field: "daily"}) == []

    clock.advance(days=2)

    assert found(admin, RACES, **{field: "daily"}) == [race]


def test_namesakes_are_shown_and_found_by_the_numbers_that_players_see(moderator):
    one, other = admit_guest("Sam"), admit_guest("Sam")
    User.objects.filter(pk=one.pk).update(username="guest~1")  # whose numbers differ early
    User.objects.filter(pk=other.pk).update(username="guest~2")
    race = finished("guest~1", "guest~2")
    seen = [f"Sam {row['mark']}" for row in Person().race(race.code)["standings"]]

    for name, game in zip(seen, race.games.order_by("id"), strict=True):
        for query in {"player": name}, {"q": f"{name} {race.code}"}:
            assert found(moderator, GAMES, **query) == [game]
        assert name in table_rows(moderator.get(GAMES, {"player": name}))[0]
    assert ", ".join(seen) in table_rows(moderator.get(RACES))[0]


def test_a_race_is_found_by_its_pasted_link(moderator):
    race, _ = running("Ada"), running("bob")

    assert found(moderator, RACES, q=f"https://cards.example.org/r/{race.code}/?results") == [race]
