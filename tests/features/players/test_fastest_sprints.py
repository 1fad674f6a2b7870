import pytest

from games.features.moderation.actions import void_game
from games.models import Game, Seat
from games.races.formats import FORMATS
from tests.people import Person, ok, rows
from tests.results import WON, finish
from tests.text import table_in, words
from tests.vectors import moves_to, vector

pytestmark = pytest.mark.usefixtures("known_deal")

LINE = FORMATS["sprint"].settings["target"]


@pytest.fixture
def sprint(ada, clock):
    def sprint(seconds, target=LINE, **settings):
        code = ada.start(target=target, **settings)
        clock.advance(seconds=seconds)
        ada.play(code, moves_to(target))
        return code

    return sprint


def fastest(person):
    listed = ok(person.get(f"players/{person.player}/"))["fastest_sprints"]
    return [(one["variant"], one["target"], one["ms"]) for one in listed]


def told(person, *codes):
    return [person.race(code)["standings"][0]["fastest_sprint"] for code in codes]


def test_a_faster_sprint_is_told_and_kept(client, ada, sprint):
    codes = [sprint(seconds) for seconds in (200, 210, 200, 151.4)]

    assert told(ada, *codes) == [True, False, False, True]
    assert fastest(ada) == [("emperor", LINE, 151_400)]
    page = client.get("/players/ada/")
    assert f"Fastest sprint to {LINE} 2:31.4" in words(page.text)
    assert ["Personal best" in row for row in table_in(page)] == [True, False, False, False]


def test_a_best_is_announced_only_if_it_beats_an_earlier_one_and_is_worth_saying(ada, sprint):
    sprints = [sprint(seconds) for seconds in (200, 199.95, 210, 150)]
    games = [finish((ada, len(moves_to(cards)))) for cards in (1, 12, 13, 13)]

    told = [ada.race(code)["standings"][0]["notable_best"] for code in sprints + games]
    assert told == [False, False, False, True, False, False, True, False]


def test_a_sprint_sets_and_blocks_no_record_of_a_full_game(ada, sprint):
    codes = [sprint(10), finish((ada, 20)), finish((ada, 307))]

    noted = [rows(ada.race(code), "records", "fastest_sprint")[0][1:] for code in codes]
    assert noted == [([], True), (["best"], False), (["best", "fastest"], False)]


def test_each_line_has_its_own_and_the_longer_leads(client, ada, sprint, monkeypatch):
    monkeypatch.setitem(FORMATS["sprint"].settings, "target", 30)

    codes = [sprint(100, target=20), sprint(90, target=20), sprint(200, target=30)]

    assert told(ada, *codes) == [True, True, True]
    assert fastest(ada) == [("emperor", 30, 200_000), ("emperor", 20, 90_000)]
    page = words(client.get("/players/ada/").text)
    assert "Fastest sprint to 30 3:20.0" in page
    assert "Fastest to 30 3:20.0 Fastest to 20 1:30.0" in page


def test_each_variant_has_its_own(ada, sprint, clock, monkeypatch):
    sprint(100)
    other = vector("won", "rank-and-file")
    monkeypatch.setattr("games.races.dealing.secret_seed", lambda: other["seed"])
    code = ada.start(target=LINE, variant="rank-and-file")
    clock.advance(seconds=200)
    homeward = [n for n, move in enumerate(other["moves"], start=1) if move.endswith("-f")]
    ada.play(code, other["moves"][: homeward[LINE - 1]])

    assert told(ada, code) == [True]
    assert fastest(ada) == [("emperor", LINE, 100_000), ("rank-and-file", LINE, 200_000)]


@pytest.mark.parametrize(
    "settings",
    [{"target": 1}, {"seed": WON["seed"]}, {"seats": 1, "undo": "free"}, {"together": True}],
)
def test_an_aid_or_an_unusual_line_sets_none_and_blocks_none(ada, sprint, settings):
    codes = [sprint(5, **settings), sprint(100)]

    assert told(ada, *codes) == [False, True]
    assert fastest(ada) == [("emperor", LINE, 100_000)]


def test_a_hint_sets_none(ada):
    code = ada.start(target=LINE, seats=1)
    ok(ada.do("hint", code))
    ada.play(code, moves_to(LINE))

    assert (told(ada, code), fastest(ada)) == ([False], [])


def test_stopping_short_of_the_line_sets_none(ada):
    code = finish((ada, len(moves_to(LINE - 1))), target=LINE)

    assert (told(ada, code), fastest(ada)) == ([False], [])


def test_a_sprint_that_started_over_counts_with_all_of_its_time(ada, clock):
    code = ada.start(target=LINE, restarts=True)
    clock.advance(seconds=60)
    ada.play(code, ["draw", "restart"])
    clock.advance(seconds=100)
    ada.play(code, moves_to(LINE))

    assert (told(ada, code), fastest(ada)) == ([True], [("emperor", LINE, 160_000)])


def test_second_at_the_line_may_still_be_ones_own_fastest(ada, clock):
    guest = Person.guest("Dee")
    code = ada.start(guest, target=LINE)
    for person in ada, guest:
        clock.advance(seconds=5)
        person.play(code, moves_to(LINE))

    assert rows(ada.race(code), "fastest_sprint") == [("ada", True), (guest.player, True)]


def test_a_void_passes_it_on(ada, sprint):
    codes = [sprint(seconds) for seconds in (200, 50, 150, 160)]

    void_game(Game.objects.get(race__code=codes[1]))

    assert told(ada, *codes) == [True, False, True, False]
    assert fastest(ada) == [("emperor", LINE, 150_000)]


def test_a_sprint_that_an_earlier_release_stored_counts_until_it_is_voided(ada, sprint):
    old = sprint(100, target=20)
    Seat.objects.update(records=[])
    slower = sprint(150, target=20)
    assert (told(ada, slower), fastest(ada)) == ([False], [("emperor", 20, 100_000)])

    void_game(Game.objects.get(race__code=old))

    assert (told(ada, slower), fastest(ada)) == ([True], [("emperor", 20, 150_000)])
