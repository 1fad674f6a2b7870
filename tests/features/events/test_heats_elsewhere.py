"""The other features take a round of heats for one field, and keep its deal secret."""

import pytest
from django.test import Client

from games.features.moderation.actions import void_game
from games.features.players.queries import head_to_head
from games.models import Game, Notice, Score
from tests.features.events.club import Club
from tests.features.events.hall import Hall
from tests.features.events.small_heats import SmallHeats
from tests.features.sharing.test_sharing import unfurled
from tests.people import Person, ok, refusal
from tests.reading import cards_in, download
from tests.text import browser_of, table_in
from tests.vectors import vector

STILL_ON = "Others are still racing this deal. Its cards stay hidden until the round is over."


@pytest.fixture
def di(db):
    return Person.member("di")


@pytest.fixture
def club(ada, bob, cy, di):
    """Ada and cy have finished their heat, and bob and di are in theirs."""
    club = SmallHeats(ada, rounds=1, final=2, teams=["=Red", "Blue"], team_counts=1)
    for person, team in {ada: "=Red", bob: "Blue", cy: "Blue", di: ""}.items():
        ok(club.do("join", person, team=team))
    club.start()
    club.play({ada: 3, cy: 1})
    return club


def test_the_spreadsheet_has_the_teams_and_the_final(club, ada, bob, di):
    assert club.spreadsheet("name") == []
    club.play({bob: 4, di: 2})
    club.start()
    club.play({ada: 5, bob: 1})

    of_teams, of_final = ("team", "team_place", "team_points"), ("final", "final_place")
    assert club.spreadsheet("round", "name", "place", "points", *of_teams, *of_final) == [
        ("1", "bob", "1", "4", "Blue", "1", "4", "0", "2"),
        ("1", "Ada", "2", "3", "'=Red", "2", "3", "0", "1"),
        ("1", "di", "3", "2", "", "", "", "0", ""),
        ("1", "cy", "4", "1", "Blue", "1", "4", "0", ""),
        ("2", "Ada", "1", "0", "'=Red", "2", "3", "1", "1"),
        ("2", "bob", "2", "0", "Blue", "1", "4", "1", "2"),
    ]


def test_a_profile_gives_the_place_in_the_field_and_no_win_for_a_heat(club, ada, bob, di):
    def career(person):
        profile = ok(Person().get(f"players/{person.player}/"))
        [game] = ok(Person().get(f"players/{person.player}/games/"))["results"]
        return profile["races_won"], profile["firsts"], game["place"], game["players"]

    assert career(ada) == (0, 0, None, 4)
    assert "Not yet" in table_in(Client().get("/players/ada/"), "history")[0]

    club.play({bob: 4, di: 2})

    assert [career(ada), career(bob)] == [(0, 0, 2, 4), (1, 1, 1, 4)]
    assert "2nd of 4" in table_in(Client().get("/players/ada/"), "history")[0]
    assert head_to_head(ada.user, bob.user) == {"ahead": 0, "tied": 0, "behind": 1}


def test_a_shared_heat_gives_the_leaders_of_the_field(client, club, ada, bob, di):
    code = club.race_of(ada)
    assert unfurled(client, code)["title"] == "The round is still on"
    assert client.get(f"/r/{code}/result.png").status_code == 200

    club.play({bob: 4, di: 2})

    tags = unfurled(client, code)
    assert tags["title"] == "bob won with 4 cards"
    assert tags["description"].endswith("1st bob, 4 cards · 2nd Ada, 3 cards · 3rd di, 2 cards")
    assert client.get(f"/r/{code}/result.png").status_code == 200


def test_a_shared_round_leaves_out_whoever_never_came(client, ada, bob, clock):
    club = Club(ada, ada, bob)
    club.start()
    code = club.play({ada: 2})
    clock.advance(seconds=30)

    assert unfurled(client, code)["description"].endswith("1st Ada, 2 cards")


def test_a_void_is_told_to_all_who_move_up_in_any_heat(club, ada, bob, di):
    club.play({bob: 4, di: 2})

    void_game(Game.objects.get(seats__user=ada.user))

    told = Notice.objects.filter(kind="rival_voided", is_held=False)
    assert sorted(told.values_list("user__username", flat=True)) == ["cy", "di"]


def test_nothing_gives_away_a_finished_heats_deal_until_the_round_is_over(club, ada, bob, di):
    code, browser = club.race_of(ada), browser_of(ada)

    def tries():
        return [
            ada.get(f"races/{code}/record/"),
            ada.get(f"races/{code}/replay/"),
            ada.do("review", code, player="ada"),
            ada.do("practice", code, player="ada", seq=0),
            ada.post("races/", ghosts=code),
        ]

    def is_seed_downloaded():
        files = download(browser)
        return any(vector("won")["seed"].encode() in files.read(name) for name in files.namelist())

    assert {(*refusal(one), one.json()["message"]) for one in tries()} == {
        (403, "sealed", STILL_ON)
    }
    page = browser.get(f"/r/{code}/ghosts/")
    assert (STILL_ON in page.text, cards_in(page), is_seed_downloaded()) == (True, set(), False)

    club.play({bob: 4, di: 2})

    assert [one.status_code < 300 for one in tries()] == [True] * 5
    assert is_seed_downloaded()


def test_the_front_page_says_what_is_a_heat(ada):
    Hall(ada, 65, rules={"listed": True}).start()

    assert Client().get("/").text.count("a heat in round 1 of an event") == 1


@pytest.mark.parametrize(
    ("voided", "table"),
    [
        (0, [("p1", 1, 3), ("p2", 1, 3), ("p3", 3, 2), ("p4", 4, 1)]),
        (1, [("p0", 1, 4), ("p2", 2, 3), ("p3", 3, 2), ("p4", 4, 1)]),
        (4, [("p0", 1, 4), ("p1", 2, 2), ("p2", 2, 2), ("p3", 4, 1)]),
    ],
)
def test_a_void_corrects_those_ahead_level_and_behind(ada, clock, voided, table):
    hall = Hall(ada, 5)
    hall.start()
    clock.advance(seconds=10)
    hall.reach({0: (4, 100), 1: (3, 100), 2: (3, 100), 3: (2, 100), 4: (1, 100)})
    ok(hall.do("end-round"))

    void_game(Game.objects.get(seats__user=hall.users[voided]))

    placed = Score.objects.exclude(place=None).order_by("entrant")
    assert list(placed.values_list("entrant__player", "place", "points")) == table
