import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import admit_guest
from games.engine import commitment
from games.models import Race
from games.races.chat import say
from games.races.lobby import join_race, start_race
from tests.text import queries_for

from .helpers import (
    DEALS,
    GAMES,
    LISTS,
    RACES,
    USERS,
    daily_try,
    finished,
    found,
    game_of,
    lobby,
    member,
    reported,
    running,
    words,
)

ODD = ["\0", "a\0b", "9" * 30, "9" * 5000, "-1", "'", '"', '"a', "%", "\\", "é(", "²", "x" * 60_000]


@pytest.mark.parametrize(
    "term",
    [" Friday  NIGHT ", "\ufefffriday night", commitment("friday night").upper(), "ADA", "ad"],
)
def test_a_search_finds_the_race_its_deal_and_its_game(admin, term):
    race = finished("Ada", seed="friday night")
    finished("bob", seed="saturday")

    assert found(admin, RACES, q=term) == [race]
    assert found(admin, DEALS, q=term) == [race.deal]
    assert found(admin, GAMES, q=term) == [game_of(race)]


def test_a_code_finds_a_running_race_in_any_letter_case(admin):
    race, _ = running(), running()

    assert found(admin, RACES, q=f" {race.code.upper()} ") == [race]
    assert found(admin, GAMES, q=race.code.upper()) == [game_of(race)]


def test_a_name_finds_its_own_game_in_any_letter_case(admin):
    race, guest = lobby(), admit_guest("Émile Z")
    join_race(race.code, guest)
    start_race(race.code, race.host)

    assert found(admin, GAMES, q="éMILE z") == [guest.seats.get().game]
    assert found(admin, USERS, q="éMILE z") == [guest]
    assert found(admin, USERS, q=guest.username.upper()) == [guest]


def test_a_race_is_listed_once_however_many_of_its_players_match(admin):
    race = running("Ada", "Adam")

    assert found(admin, RACES, q="ada") == [race]


def test_filters_narrow_the_lists(admin, clock):
    old = finished("Ada", variant="forty-thieves")
    clock.advance(days=2)
    new = running("bob")

    assert found(admin, RACES, status__exact="running") == [new]
    assert found(admin, RACES, days="1") == [new]
    assert found(admin, RACES, user=member("Ada").pk) == [old]
    assert found(admin, GAMES, race__variant__exact="forty-thieves") == [game_of(old)]
    assert found(admin, USERS, is_staff__exact="1") == [member("root")]


@pytest.mark.parametrize("path", LISTS)
def test_every_filter_on_offer_can_be_used(admin, path):
    changelist = admin.get(path).context["cl"]

    for spec in changelist.filter_specs:
        for choice in spec.choices(changelist):
            assert admin.get(path + choice["query_string"]).status_code == 200


@pytest.mark.parametrize("path", LISTS)
def test_odd_searches_find_nothing(admin, path):
    finished()

    for term in ODD:
        response = admin.get(path, {"q": term})
        assert response.status_code == 200
        assert "Null characters" in response.text or not response.context["cl"].result_list


@pytest.mark.parametrize("path", LISTS)
def test_odd_addresses_are_no_server_error(admin, path):
    finished()
    source = {"app_label": "games", "model_name": "race", "field_name": "host"}

    for text in ODD[:-1]:
        for name in ("p", "o", "user", "days", "status__exact", "listed__exact", "with_seed"):
            assert admin.get(path, {name: text}).status_code in (200, 302, 400)
        assert admin.get(f"{path}{text}/change/").status_code == 302
        assert admin.get("/admin/autocomplete/", source | {"term": text}).json()["results"] == []


def test_a_longer_list_makes_no_more_queries(admin, clock):
    def queries():
        addresses = [path + query for path in LISTS for query in ("", "?q=ada", "?q=one+seed")]
        return {address: queries_for(admin, address) for address in addresses}

    def add_races_of(name):
        for race in (finished(name, "bob", seed="one seed"), daily_try(clock, name, "one seed")):
            reported(race)
            say(race.code, race.host, "one seed")
        clock.advance(days=2)

    add_races_of("Ada")
    few = queries()
    for number in range(3):
        add_races_of(f"Ada{number}")

    assert queries() == few


def test_a_long_list_is_counted_only_some_pages_ahead_but_can_be_read_to_its_end(admin):
    first = lobby()
    Race.objects.bulk_create(Race(deal=first.deal) for _ in range(1100))

    with CaptureQueriesContext(connection) as captured:
        assert "1000+ races" in words(admin.get(RACES).text)
    [count] = [query["sql"] for query in captured if "COUNT(" in query["sql"]]
    assert "LIMIT 1001" in count
    assert "1101 races" in words(admin.get(RACES, {"p": 20}).text)
    assert found(admin, RACES, p=23) == [first]
