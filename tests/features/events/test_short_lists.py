"""Of a large event's lists, a reader who asks gets only the rows that concern them."""

import pytest

from games.features.events.short_lists import short_field, short_lists
from tests.features.events.hall import Hall
from tests.people import ok, refusal

LEADERS, NEWEST = list(range(10)), list(range(76, 100))
LISTS = ("entrants", "waiting", "kept_out", "standings", "season")


def rows(size, finalists=0, seated=0):
    return [
        {"player": f"p{n}", "finalist": n < finalists, "race": n < seated and "a"}
        for n in range(size)
    ]


def numbers(shown):
    return [int(row["player"][1:]) for row in shown]


def shortened(name, whole, you, race_status=None):
    fields = dict.fromkeys(LISTS, whole) | {"race_status": race_status}
    return numbers(short_lists(fields)(you)[name])


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize("size", [0, 64])
def test_a_list_that_one_race_could_seat_is_whole(name, size):
    assert shortened(name, rows(size), "p40") == list(range(size))


@pytest.mark.parametrize("name", ["standings", "season"])
@pytest.mark.parametrize(
    ("you", "more"),
    [
        (None, []),
        ("stranger", []),
        ("p0", []),
        ("p9", [10, 11]),
        ("p40", [38, 39, 40, 41, 42]),
        ("p64", [62, 63, 64]),
    ],
)
def test_a_long_table_has_the_leaders_and_the_readers_neighbours(name, you, more):
    assert shortened(name, rows(65), you) == LEADERS + more


def test_the_standings_have_every_finalist_and_the_two_who_just_miss_the_cut():
    assert shortened("standings", rows(100, finalists=20), None) == list(range(22))


@pytest.mark.parametrize(
    ("you", "race_status", "expected"),
    [
        ("p40", "finished", [40, *NEWEST]),
        ("p40", "running", [40]),
        ("p70", "running", [70, *NEWEST]),
        (None, "running", NEWEST),
    ],
)
def test_the_entrants_are_the_reader_and_unless_they_race_the_newest(you, race_status, expected):
    assert shortened("entrants", rows(100, seated=70), you, race_status) == expected


@pytest.mark.parametrize("name", ["waiting", "kept_out"])
def test_of_many_who_are_not_in_a_reader_sees_only_themselves(name):
    assert [shortened(name, rows(100), you) for you in ("p40", None)] == [[40], []]


def test_a_field_keeps_its_figures_and_loses_the_rows_in_between():
    field = short_field({"size": 100, "standings": rows(100)})("p99")["field"]

    assert (field["size"], numbers(field["standings"])) == (100, [*LEADERS, 97, 98, 99])


def test_the_api_shortens_lists_only_when_asked_and_counts_them_whole(ada):
    hall = Hall(ada, 70)
    reader, route = hall.person(3), f"events/{hall.code}/"

    whole, short = (ok(reader.get(route + query)) for query in ("", "?lists=short"))

    assert numbers(whole["entrants"]) == list(range(70))
    assert numbers(short["entrants"]) == [3, *range(46, 70)]
    assert short | {"entrants": whole["entrants"]} == whole
    assert short["counts"]["entrants"] == 70
    assert refusal(reader.get(route + "?lists=brief")) == (400, "invalid")


def test_each_socket_gets_its_own_rows_and_one_that_does_not_ask_gets_all(site, ada, bob):
    hall = Hall(ada, 70)
    route = f"events/{hall.code}/"
    third, fifth = (site.follow(hall.person(n), route + "?lists=short") for n in (3, 5))
    desk = site.follow(ada, route)

    ok(hall.do("join", bob))

    for socket in (third, fifth, desk):
        assert socket.until(lambda view: view["counts"]["entrants"] == 71)
        assert socket.view["entrants"].pop()["player"] == "bob"
    assert numbers(third.view["entrants"]) == [3, *range(47, 70)]
    assert numbers(fifth.view["entrants"]) == [5, *range(47, 70)]
    assert numbers(desk.view["entrants"]) == list(range(70))
    assert (third.view["field"], "field" in desk.view) == (None, False)
