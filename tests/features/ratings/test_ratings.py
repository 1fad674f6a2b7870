"""What a rated race does to ratings, and how a void takes that back."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.features.moderation.actions import cancel_race, void_game
from games.features.user_data.actions import delete_account
from games.models import Game, Race, Rating
from games.races.moves import resign
from tests.people import Person, ok, refusal, rows
from tests.races.helpers import void
from tests.results import finish
from tests.vectors import vector

WON = vector("won")
pytestmark = pytest.mark.usefixtures("known_deal")


def points():
    return {rating.user.player: (rating.points, rating.races) for rating in Rating.objects.all()}


def test_a_rated_race_changes_each_rating_once_and_ties_alike(ada, bob, cy):
    code = finish((ada, 60), (bob, 10), (cy, 10), rated=True)

    after = points()
    assert after["ada"][0] > 1500 > after["bob"][0]
    assert (after["bob"], after["ada"][1]) == (after["cy"], 1)
    assert rows(ada.race(code), "rating")[0] == ("ada", {"before": 1500, "after": after["ada"][0]})
    ada.do("resign", code)
    ada.do("rematch", code)
    assert points() == after


def test_never_moving_or_never_stopping_dodges_nothing(ada, bob, clock):
    code = ada.start(bob, rated=True, time_limit=60)
    bob.play(code, WON["moves"][:60])

    clock.advance(seconds=60)
    ada.race(code)

    assert points()["ada"][0] < 1500 == points()["bob"][0]


def test_a_rival_who_deletes_their_account_denies_nobody_the_win(ada, bob):
    code = ada.start(bob, rated=True)
    ada.play(code, WON["moves"][:60])
    bob.play(code, WON["moves"][:20])

    delete_account(User.objects.get(username__iexact="bob"))
    ada.do("resign", code)

    assert list(points()) == ["ada"]
    assert points()["ada"][0] > 1500


def test_a_rated_race_is_for_members_on_a_secret_deal_and_shows_no_boards(site, ada, bob):
    guest, code = Person.guest("Dee"), ada.host(bob, rated=True, countdown=0)

    assert ada.race(code)["watch"] == "progress"
    for refused in (
        guest.do("join", code),
        guest.post("races/", rated=True),
        ada.do("bots", code, level="easy"),
    ):
        assert refusal(refused) == (403, "not_allowed")
    for settings in ({"seed": 1}, {"watch": "open"}, {"seats": 1}):
        assert refusal(ada.post("races/", rated=True, **settings)) == (400, "invalid")
    assert refusal(ada.change(ada.host(guest), rated=True)) == (400, "invalid")
    ada.do("start", code)
    ada.do("resign", code)
    assert site.connect(ada, code).view["boards"] == {}


def test_nobodys_rating_is_staked_on_terms_that_they_did_not_join_under(ada, bob):
    friendly, rated = ada.host(bob), ada.host(bob, rated=True)

    assert refusal(ada.change(friendly, rated=True)) == (400, "invalid")
    assert refusal(ada.change(rated, time_limit=2)) == (400, "invalid")
    assert ok(ada.change(rated, seats=3, listed=True, rated=True))["seats"] == 3
    assert ok(ada.change(rated, rated=False, time_limit=2))["time_limit"] == 2
    ada.do("remove", friendly, player="bob")
    assert ok(ada.change(friendly, rated=True))["rated"]


def test_voiding_moves_the_others_up_and_reverses_that_races_ratings_once(ada, bob):
    finish((ada, 0), (bob, 60), rated=True)
    before = points()
    code = finish((ada, 60), (bob, 30), rated=True)

    for _ in range(2):
        void_game(Game.objects.get(race__code=code, seats__player="ada"))

    assert rows(ada.race(code), "status", "place", "rating", "records") == [
        ("bob", "resigned", 1, None, []),
        ("ada", "voided", None, None, []),
    ]
    assert points() == before
    assert rows(ada.race(finish((ada, 60))), "records") == [("ada", ["best"])]


def changes_of(person, *codes):
    found = (dict(rows(person.race(code), "rating"))[person.player] for code in codes)
    return [change and (change["before"], change["after"]) for change in found]


def test_after_a_void_the_other_races_still_lead_to_the_rating(ada, bob):
    codes = [finish((ada, n), (bob, 30), rated=True) for n in (60, 10, 60)]
    other = finish((ada, 0), (bob, 0), rated=True, variant="forty-thieves")
    assert changes_of(ada, *codes) == [(1500, 1521), (1521, 1516), (1516, 1517)]

    void(codes[1], "bob")

    assert changes_of(ada, *codes, other) == [(1500, 1521), None, (1521, 1523), (1500, 1500)]
    assert changes_of(bob, *codes) == [(1500, 1479), None, (1479, 1477)]
    assert ok(ada.get("players/ada/"))["ratings"]["emperor"] == 1523


def test_a_race_that_is_rated_late_takes_its_place_in_the_history(ada, bob, clock):
    timed_out = ada.start(bob, rated=True, time_limit=60)
    ada.play(timed_out, WON["moves"][:30])
    bob.play(timed_out, WON["moves"][:10])
    clock.advance(seconds=90)
    later = finish((ada, 0), (bob, 30), rated=True)

    assert changes_of(ada, timed_out, later) == [(1500, 1505), (1505, 1484)]
    assert points()["ada"] == (1484, 2)


def test_a_void_reaches_those_who_look_at_a_later_race(site, ada, bob):
    first, second = (finish((ada, 30), (bob, 0), rated=True) for _ in range(2))
    versions = Race.objects.filter(code=second).values_list("version", flat=True)
    before = versions.get()

    void(first, "ada")

    assert versions.get() == before + 1


def test_a_void_takes_no_more_queries_for_a_longer_history(ada, bob):
    def queries(later_races):
        first, *_ = [finish((ada, 0), (bob, 0), rated=True) for _ in range(1 + later_races)]
        with CaptureQueriesContext(connection) as captured:
            void(first, "ada")
        return len(captured)

    assert queries(1) == queries(4)


def test_a_finish_locks_ratings_before_seats_as_a_void_does(ada, bob):
    def first_writes(action):
        with CaptureQueriesContext(connection) as captured:
            action()
        writes = (re.match(r'(?:UPDATE|INSERT .*?INTO) "games_(\w+)"', q["sql"]) for q in captured)
        return [*dict.fromkeys(w[1] for w in writes if w and w[1] in ("rating", "seat"))]

    code = ada.start(bob, rated=True)
    ada.play(code, WON["moves"][:60])
    resign(code, ada.user)

    assert first_writes(lambda: resign(code, bob.user)) == ["rating", "seat"]
    assert first_writes(lambda: void(code, "ada")) == ["rating", "seat"]


def test_a_void_passes_over_a_deleted_account(ada, bob, cy):
    first, second = (finish((ada, 0), (bob, 30), (cy, 20), rated=True) for _ in range(2))
    delete_account(User.objects.get(username="bob"))

    void_game(Game.objects.get(race__code=first, seats__user=None))

    assert changes_of(ada, first, second) == [None, (1500, points()["ada"][0])]


def test_a_race_that_a_moderator_cancels_has_no_seed_places_or_ratings(ada, bob):
    code = ada.start(bob, rated=True)

    cancel_race(code)

    assert (ada.race(code)["seed"], points()) == (None, {})
    assert rows(ada.race(code), "place") == [("ada", None), ("bob", None)]
    assert refusal(ada.do("moves", code, seq=1, move="draw")) == (409, "not_running")
