"""What was possible in a game, as an admin is told."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.features.fair_play.circumstances import Kind, Weight, circumstances_of, kinds_of
from games.features.user_data.actions import delete_account
from games.models import Game, Move, Race, Report
from games.races.moves import resign
from tests.features.fair_play.helpers import assess_all
from tests.features.fair_play.places import in_browser, store_all
from tests.people import Person, ok
from tests.races.helpers import game_of
from tests.results import WON, begin_daily, finish, finish_daily

pytestmark = pytest.mark.usefixtures("known_deal")

POSSIBLE, WORTH_A_LOOK, STRONG = Weight
HOME, CAFE = "203.0.113.1", "198.51.100.2"
PLAY, RUSH = WON["moves"][:150], ["draw"] * 64


@pytest.fixture
def ada(ada):
    return in_browser(ada, HOME, "ada's")


@pytest.fixture
def bob(bob):
    return in_browser(bob, CAFE, "bob's")


def findings(person, code):
    store_all()
    return circumstances_of(game_of(person, code))


def weights(person, code):
    return [(finding.kind, finding.weight) for finding in findings(person, code)]


def one_after_another(clock, *people_and_moves, **settings):
    """A finished race, in which each makes all of their moves a second after the one before."""
    [host, *others] = people = [person for person, _ in people_and_moves]
    code = host.start(*others, **{"seats": 16} | settings)
    for person, moves in people_and_moves:
        clock.advance(seconds=1)
        person.play(code, moves)
    for person in people:
        resign(code, person.user)
    return code


def run_through_the_daily(person, clock):
    code = begin_daily(person, clock)
    person.play(code, RUSH)
    resign(code, person.user)


def guests_at(address, count):
    return [in_browser(Person.guest(f"Pupil {n}"), address, f"{n}") for n in range(count)]


def test_an_ordinary_race_has_none(ada, bob):
    assert findings(ada, finish((ada, 30), (bob, 30))) == []


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"watch": "open"}, [(Kind.OPEN_BOARDS, POSSIBLE)]),
        ({"watch": "open", "together": True}, []),
        ({"watch": "progress"}, []),
    ],
)
def test_open_boards_count_where_there_are_several(ada, bob, settings, expected):
    assert weights(ada, ada.start(bob, **settings)) == expected


def test_whoever_waits_to_move_could_watch_cards_that_are_no_longer_masked(ada, bob, clock):
    code = ada.start(bob)
    bob.play(code, ["draw"])
    clock.advance(seconds=45)
    ada.play(code, ["draw"])

    assert [finding.sentence for finding in findings(ada, code)] == [
        "Ada made no move until 0:45.0. From 0:30.0 until then, "
        "spectators could see cards that Ada had not turned."
    ]
    assert findings(bob, code) == []


def test_free_undo_hints_and_starting_over_are_named(ada):
    code = ada.start(seats=1, undo="free", restarts=True)
    ada.play(code, ["draw", "restart"])
    Game.objects.update(hinted=True)

    assert [finding.sentence.split(".")[0] for finding in findings(ada, code)] == [
        "Hints were taken",
        "Undo was free, so a card could be turned, seen and put back",
        "The game was started over 1 time, as the race allowed",
    ]


def test_a_chosen_seed_weighs_on_whoever_chose_it(ada, bob):
    code = finish((ada, 0), (bob, 0), seed="friday")

    own = "Ada chose the seed, and so could know every card beforehand."
    assert findings(ada, code) == [(Kind.CHOSEN_SEED, WORTH_A_LOOK, own, None)]
    told = "Ada chose the seed, and could have told it to bob."
    assert findings(bob, code) == [(Kind.CHOSEN_SEED, POSSIBLE, told, ada.user)]
    delete_account(ada.user)
    assert findings(bob, code)[0].sentence.startswith("Former player chose the seed")


def test_a_seed_that_was_raced_before_is_named_once_this_race_is_over(ada, bob, cy, clock):
    earlier = Race.objects.get(code=finish((ada, 0), seed="friday"))
    clock.advance(minutes=1)
    code = cy.start(ada, bob, seed="Friday")
    assert weights(ada, code) == [(Kind.CHOSEN_SEED, POSSIBLE)]
    for person in (ada, bob, cy):
        resign(code, person.user)

    own = "Ada had already played this seed."
    assert findings(ada, code)[0] == (Kind.KNOWN_DEAL, WORTH_A_LOOK, own, earlier)
    public = "This seed had been raced before, and that race's replay showed its cards."
    assert findings(bob, code)[1] == (Kind.KNOWN_DEAL, POSSIBLE, public, earlier)
    assert weights(ada, earlier.code) == [(Kind.CHOSEN_SEED, WORTH_A_LOOK)]


def test_a_race_against_ghosts_is_on_a_known_deal(ada, bob):
    source = finish((ada, 20))

    [own], [other] = (findings(one, finish((one, 20), ghosts=source)) for one in (ada, bob))

    assert (own.kind, own.concerns.code, other.concerns.code) == (Kind.KNOWN_DEAL, source, source)
    assert own.sentence.endswith("on a deal that Ada had played before.")
    assert "bob could study its deal beforehand" in other.sentence
    assert circumstances_of(Game.objects.filter(seats__kind="ghost").first()) == []


@pytest.mark.parametrize("rush", [RUSH, [*RUSH, "restart"]], ids=["once", "starting over"])
def test_a_seat_that_only_ran_through_the_stock_is_a_scout(ada, bob, clock, rush):
    code = one_after_another(clock, (bob, rush), (ada, PLAY), restarts=True)

    sentence = (
        "bob ran through the stock and scored only 0, as a scout would. "
        "Of the 74 cards that Ada turned, bob had seen 44 first."
    )
    assert findings(ada, code) == [(Kind.SCOUT, WORTH_A_LOOK, sentence, game_of(bob, code))]


def test_a_quick_rival_is_only_ahead(ada, bob, clock):
    code = one_after_another(clock, (bob, PLAY), (ada, WON["moves"][:160]))

    assert weights(ada, code) == [(Kind.AHEAD, POSSIBLE)]
    assert findings(bob, code) == []


def test_a_rival_who_built_while_drawing_is_no_scout(ada, bob, clock):
    code = one_after_another(clock, (bob, [*WON["moves"][:40], *RUSH[:48]]), (ada, PLAY))

    assert weights(ada, code) == [(Kind.AHEAD, POSSIBLE)]


def test_whoever_runs_through_the_stock_afterwards_is_no_scout(ada, bob, clock):
    assert findings(ada, one_after_another(clock, (ada, PLAY), (bob, RUSH))) == []


def test_a_scout_at_the_same_address_is_strong(ada, bob, clock):
    code = one_after_another(clock, (in_browser(bob, HOME, "private"), RUSH), (ada, PLAY))

    assert weights(ada, code) == [(Kind.SCOUT, STRONG), (Kind.SAME_ADDRESS, WORTH_A_LOOK)]
    assert findings(bob, code)[0] == (
        Kind.SCOUTING,
        STRONG,
        "bob ran through the stock and scored only 0, ahead of Ada, "
        "who played from the same browser or address.",
        game_of(ada, code),
    )


def test_a_name_in_arabic_scrambles_no_finding(bob, clock):
    scout, player = in_browser(bob, HOME, "one"), in_browser(Person.guest("سلمى"), HOME, "other")
    code = one_after_another(clock, (scout, RUSH), (player, PLAY))

    found = [*findings(player, code), *findings(scout, code)]

    assert ["\u2068سلمى\u2069" in finding.sentence for finding in found] == [True] * 4


def peeking_flags():
    store_all()
    assess_all()
    flags = Report.objects.filter(source="peeking").order_by("game__seats__player")
    return list(flags.values_list("game__seats__player", "figures__kind"))


@pytest.mark.parametrize(
    ("address", "cookie", "moves", "flags"),
    [
        (HOME, "private", RUSH, [("ada", "scout")]),
        (HOME, "ada's", PLAY, [("ada", "same_browser"), ("bob", "same_browser")]),
        (HOME, "a housemate's", PLAY, []),
        (CAFE, "a quitter's", RUSH, []),
    ],
)
def test_a_strong_way_to_peek_opens_one_report(ada, bob, clock, address, cookie, moves, flags):
    rival = in_browser(bob, address, cookie)
    for _ in range(2):
        one_after_another(clock, (rival, moves), (ada, PLAY))

    assert peeking_flags() == flags


def test_taking_turns_at_the_daily_deal_opens_no_report(ada, bob, clock):
    finish_daily(in_browser(bob, HOME, "ada's"), clock, moves=150)
    finish_daily(ada, clock, moves=150)

    assert peeking_flags() == []


def test_a_scout_in_a_large_field_at_one_school_is_merely_possible(ada, clock):
    [scout, *others] = guests_at(HOME, 8)
    code = one_after_another(clock, (scout, RUSH), (ada, PLAY), *((one, []) for one in others))

    assert weights(ada, code) == [(Kind.SCOUT, POSSIBLE), (Kind.SAME_ADDRESS, POSSIBLE)]


def test_a_log_that_was_tampered_with_is_read_as_far_as_it_is_legal(ada, bob, clock):
    code = one_after_another(clock, (bob, RUSH), (ada, PLAY))
    Move.objects.filter(game=game_of(bob, code), seq=2).update(text="fly")

    assert findings(ada, code) == []


@pytest.mark.parametrize(("minutes", "weight"), [(5, WORTH_A_LOOK), (60, POSSIBLE)])
def test_a_daily_scout_weighs_more_just_before(ada, bob, clock, minutes, weight):
    run_through_the_daily(bob, clock)
    clock.advance(minutes=minutes)

    assert weights(ada, finish_daily(ada, clock, moves=150)) == [(Kind.SCOUT, weight)]


def test_an_earlier_try_at_the_daily_from_the_same_browser_is_strong(ada, clock):
    gil = in_browser(Person.guest("Gil"), CAFE, "ada's")
    first = finish_daily(gil, clock, moves=150)
    clock.advance(hours=2)
    code = finish_daily(ada, clock, moves=150)

    sentence = "Gil tried this daily deal first, from the same browser as Ada."
    assert findings(ada, code)[0] == (Kind.SAME_BROWSER, STRONG, sentence, game_of(gil, first))
    assert weights(ada, code)[1:] == [(Kind.AHEAD, WORTH_A_LOOK)]
    assert findings(gil, first) == []


def test_a_try_at_another_days_deal_is_no_tie(ada, bob, clock):
    finish_daily(in_browser(bob, HOME, "ada's"), clock, moves=5)
    clock.advance(days=1)

    assert findings(ada, finish_daily(ada, clock, moves=5)) == []


def test_a_rival_in_the_same_ipv6_network_is_at_the_same_address(ada, bob, cy):
    ada, bob = in_browser(ada, "2001:db8::1", "a"), in_browser(bob, "2001:db8::2", "b")
    code = finish((ada, 5), (bob, 5), (in_browser(cy, "2001:db8:0:1::1", "c"), 5))

    sentence = (
        "bob played from the same address as Ada. That may be one person, or a household. "
        "Of the 3 players, 2 were there."
    )
    assert findings(ada, code) == [(Kind.SAME_ADDRESS, WORTH_A_LOOK, sentence, game_of(bob, code))]


def test_a_school_is_one_finding_that_says_how_many_were_there(ada, bob):
    code = finish((ada, 5), (bob, 5), *((pupil, 5) for pupil in guests_at(HOME, 3)))

    sentence = "Of the 5 players, 4 were at Ada's address, as at a school or a club."
    assert findings(ada, code) == [(Kind.SAME_ADDRESS, POSSIBLE, sentence, None)]


@pytest.mark.parametrize("path", ["/r/{}/", "/r/{}/overlay/", "/api/v1/races/{}/"])
@pytest.mark.parametrize(
    ("watch", "address", "cookie", "expected"),
    [
        ("open", CAFE, "ada's", [(Kind.WATCHING, STRONG), (Kind.OPEN_BOARDS, POSSIBLE)]),
        ("open", HOME, "new", [(Kind.SAME_ADDRESS, WORTH_A_LOOK), (Kind.OPEN_BOARDS, POSSIBLE)]),
        ("open", CAFE, "new", [(Kind.OPEN_BOARDS, POSSIBLE)]),
        ("masked", HOME, "ada's", [(Kind.WATCHING, POSSIBLE)]),
    ],
)
def test_a_signed_out_watcher_weighs_by_what_could_be_seen(
    ada, bob, path, watch, address, cookie, expected
):
    code = ada.start(bob, watch=watch)
    ada.play(code, ["draw"])

    assert in_browser(Person(), address, cookie).client.get(path.format(code)).status_code == 200
    assert weights(ada, code) == expected


def test_a_watcher_before_the_start_or_after_the_game_does_not_count(ada, bob, clock):
    code, watcher = ada.host(bob, countdown=0), in_browser(Person(), HOME, "ada's")
    watcher.race(code)
    ok(ada.do("start", code))
    ada.play(code, ["draw"])
    resign(code, ada.user)
    clock.advance(seconds=1)
    watcher.race(code)

    assert findings(ada, code) == []


@pytest.mark.parametrize(("program", "weight"), [(False, WORTH_A_LOOK), (True, POSSIBLE)])
def test_a_token_is_worth_a_look_unless_the_account_is_a_program(ada, cy, program, weight):
    User.objects.filter(username="cy").update(program=program)

    assert weights(cy, finish((ada, 5), (cy, 5))) == [(Kind.TOKEN, weight)]


def test_the_kinds_of_more_games_take_no_more_queries(ada, bob, cy):
    housemate, counts = in_browser(bob, HOME, "bob's"), []
    for _ in range(3):
        finish((ada, 5), (housemate, 5), watch="open")
        finish((ada, 5), (cy, 5))
        store_all()
        games = list(Game.objects.filter(seats__user=ada.user).order_by("pk"))
        with CaptureQueriesContext(connection) as queries:
            kinds = kinds_of(games)
        counts.append(len(queries))

    shared = {Kind.OPEN_BOARDS: POSSIBLE, Kind.SAME_ADDRESS: WORTH_A_LOOK}
    assert [kinds[game.pk] for game in games] == [shared, {}] * 3
    assert counts == [7, 7, 7]
