"""A guest's past, when they sign up or sign in to an account."""

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.actions import transfer_games
from games.features.moderation.actions import suspend
from games.features.user_data import actions
from games.models import Notice, Race, Seat
from tests.features.events.club import Club
from tests.people import PASSWORD, Person, ok, rows
from tests.results import finish, finish_daily

pytestmark = pytest.mark.usefixtures("known_deal")


@pytest.fixture
def gil(db):
    return Person.guest("Gil")


def records_of(person):
    return list(person.user.seats.values_list("records", flat=True))


def with_a_past(name, length, rival):
    """A guest with so many races, events and notices."""
    guest = Person.guest(name)
    for _ in range(length):
        code = finish((guest, 0), ghosts=finish((rival, 0)))
        ok(guest.do("chat", code, text="Hello"))
        Club(rival, guest)
    return guest


@pytest.mark.parametrize(
    "change",
    [
        lambda guest, _: ok(guest.post("accounts/", username=guest.user.name, password=PASSWORD)),
        lambda guest, member: transfer_games(guest.user, member.user),
        lambda guest, _: ok(guest.post("me/name/", name="Bea")),
        lambda guest, _: suspend(guest.user),
    ],
    ids=["signing up", "signing in", "renaming", "suspending"],
)
def test_a_longer_past_takes_no_more_queries(ada, bob, cy, change):
    counts = []
    for name, length, member in ("Gil", 1, bob), ("Hal", 3, cy):
        guest = with_a_past(name, length, rival=ada)
        with CaptureQueriesContext(connection) as queries:
            change(guest, member)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_signing_up_changes_only_open_races_and_the_latest_results(gil, monkeypatch):
    monkeypatch.setattr(actions, "_MAY_BE_ON_SCREEN", 1)
    lobby, old, latest = gil.host(), finish((gil, 0)), finish((gil, 0))
    versions = Race.objects.values_list("code", "version")
    before = set(versions.all())

    ok(gil.post("accounts/", username="Gilbert", password=PASSWORD))

    assert {code for code, _ in set(versions.all()) - before} == {lobby, latest}
    assert rows(gil.race(old), "name", "profile") == [(gil.player, "Gil", "gilbert")]


@pytest.mark.django_db(transaction=True)
def test_a_sign_in_that_is_cut_short_loses_nothing_and_can_be_repeated(ada, gil, monkeypatch):
    def transfer_once(*arguments):
        if ada.user.seats.count() > 1:
            raise OperationalError
        transfer_seats(*arguments)

    codes = [finish((gil, 30)), finish((ada, 20)), finish((gil, 20))]
    browser, form = Client(), {"username": "ada", "password": PASSWORD}
    browser.force_login(gil.user)
    transfer_seats = actions.transfer_seats
    monkeypatch.setattr(actions, "_BATCH_COST", 1)
    with monkeypatch.context() as failing:
        failing.setattr(actions, "transfer_seats", transfer_once)
        assert browser.post("/accounts/login/", form).status_code == 503
    assert list(Seat.objects.values_list("user__name", flat=True)) == ["Gil", "Ada", "Ada"]

    assert browser.post("/accounts/login/", form).status_code == 302

    assert records_of(ada) == [["best"], [], []]
    assert [ada.race(code)["owner"] for code in codes] == [gil.player, "ada", gil.player]
    assert set(Race.objects.values_list("host__name", "owner__name")) == {("Ada", "Ada")}


def test_a_muted_guests_lines_stay_hidden_when_they_sign_in(ada, bob, gil):
    hushed, heard = finish((ada, 0), (gil, 0)), finish((ada, 0), (gil, 0))
    for code in (hushed, heard):
        ok(gil.do("chat", code, text="Boo"))
    ok(ada.do("mute", hushed, player=gil.player, muted=True))

    assert transfer_games(gil.user, bob.user)

    assert [len(ok(ada.get(f"races/{code}/chat/"))["chat"]) for code in (hushed, heard)] == [0, 1]
    assert [one["player"] for one in ada.race(hushed)["muted"]] == ["bob"]
    assert bob.user.remarks.count() == 2


def test_only_a_second_seat_and_a_second_daily_try_stay_the_guests(ada, gil, clock):
    finish_daily(ada, clock)
    second_try, both = finish_daily(gil, clock), finish((gil, 0), (ada, 0))
    finish((gil, 0), ghosts=second_try)

    assert not transfer_games(gil.user, ada.user)

    assert list(gil.user.seats.values_list("race__code", flat=True)) == [second_try, both]


def test_notices_move_in_both_directions_and_none_is_doubled(ada, bob, gil):
    shared = finish((gil, 0), (bob, 0), (ada, 0))
    for sender in (gil, bob):
        ok(sender.do("challenge", shared, player="ada"))
    ok(gil.do("challenge", shared, player="bob"))
    finish((ada, 0), ghosts=shared)
    finish((ada, 0), ghosts=finish((gil, 0)))
    ok(Club(ada, gil, bob).do("cancel"))

    transfer_games(gil.user, bob.user)

    assert sorted(Notice.objects.values_list("kind", "user__name", "sender__name")) == [
        ("challenge", "Ada", "bob"),
        ("event_cancelled", "bob", None),
        ("ghost_raced", "bob", "Ada"),
        ("ghost_raced", "bob", "Ada"),
    ]
