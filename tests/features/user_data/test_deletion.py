"""What is left of an account that has been deleted."""

import json
import re

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.features.user_data import actions
from games.features.user_data.actions import delete_account
from games.models import Deal, Entrant, Move, Race, Remark, Seat
from tests.admin.helpers import url
from tests.features.events.club import Club
from tests.migrating import run_again
from tests.people import Person, ok, rows
from tests.results import finish, finish_daily
from tests.text import table_in

pytestmark = pytest.mark.usefixtures("known_deal")
FORMER = "Former player"
JANE = re.compile(r"\bjane\b", re.IGNORECASE)  # a random code or hash could hold those letters


@pytest.fixture
def jane(db):
    return Person.member("Jane.Doe@example.org")


def tables_that_name_jane():
    return [
        model.__name__
        for model in apps.get_models()
        if JANE.search(repr(serializers.serialize("python", model.objects.all())))
    ]


def play_everything(jane, bob):
    shared = jane.start(bob, together=True)
    jane.play(shared, ["draw"])
    ok(jane.do("resign", shared))
    race = finish((jane, 30), (bob, 20), rated=True)
    club = Club(bob, jane, bob, rounds=1)
    club.start()
    round_ = club.play({jane: 2, bob: 1})
    ghosts = finish((bob, 0), ghosts=finish((bob, 0), ghosts=race))
    return club, {"shared": shared, "race": race, "round": round_, "ghosts": ghosts}


def test_no_table_keeps_a_deleted_users_name(admin, jane, bob):
    club, races = play_everything(jane, bob)
    watched = finish((bob, 0))
    for code in (races["race"], races["round"], watched):
        ok(jane.do("chat", code, text="Hello"))
    ok(club.do("chat", jane, text="Hello"))
    ok(bob.do("mute", watched, player=jane.player, muted=True))
    jane.start(bob, seed="7")
    admin.post(url(Remark.objects.earliest("pk"), "remove"))
    admin.post(url(jane.user, "suspend"), {"reason": "Rude"})

    admin.post(url(User.objects.get(name__startswith="Jane"), "delete"), {"post": "yes"})

    assert tables_that_name_jane() == []
    assert {
        "Removed a remark. Former player said: “Hello”",
        "Former player: Suspended. Rude",
    } < set(LogEntry.objects.values_list("change_message", flat=True))
    assert Remark.objects.count() == 0


def test_results_stand_under_one_new_key_also_where_they_had_been_read(client, jane, bob):
    club, races = play_everything(jane, bob)

    def read():
        parts = ("", "record/", "replay/", "series/")
        paths = [f"races/{code}/{part}" for code in races.values() for part in parts]
        return json.dumps([club.read(), *(ok(bob.get(path)) for path in paths)])

    assert JANE.search(read())
    delete_account(jane.user)

    assert not JANE.search(read())
    [key] = set(re.findall(r"former~\w+", read()))
    assert rows(bob.race(races["race"]), "name", "best") == [(key, FORMER, 4), ("bob", "bob", 1)]
    assert bob.race(races["shared"])["stopped_by"] == key
    assert club.table() == [(1, FORMER, 2, [2]), (2, "bob", 1, [1])]
    assert "Former player won with 4 cards" in client.get(f"/r/{races['race']}/").text


def test_games_with_no_rival_go_with_their_moves_and_deals(jane, clock):
    solo = finish((jane, 20), seats=1)
    finish((jane, 20), ghosts=solo)
    ok(jane.do("rematch", solo))
    jane.start(seats=1, time_limit=None)
    against_a_bot = jane.host(countdown=0)
    ok(jane.do("bots", against_a_bot, level="easy"))
    ok(jane.do("start", against_a_bot))
    finish_daily(jane, clock, moves=20)

    delete_account(jane.user)

    assert (Race.objects.count(), Move.objects.count()) == (0, 0)
    assert Deal.objects.filter(daily=None).count() == 0


def test_a_game_alone_stays_if_another_persons_result_rests_on_it(client, jane, bob, clock):
    raced_as_a_ghost, in_a_series = finish((jane, 20)), finish((jane, 20))
    finish((bob, 0), ghosts=raced_as_a_ghost)
    ok(bob.do("rematch", in_a_series))
    finish_daily(jane, clock, moves=20)
    finish_daily(bob, clock)

    delete_account(jane.user)

    for code in (raced_as_a_ghost, in_a_series):
        assert [row["name"] for row in bob.race(code)["standings"]] == [FORMER]
    assert table_in(client.get("/daily/")) == ["1st Former player 1 0:00.0", "2nd bob 0 \u2013"]


@pytest.mark.django_db(transaction=True)
def test_a_long_history_goes_in_short_transactions_also_from_the_admin(admin, jane, monkeypatch):
    monkeypatch.setattr(actions, "_BATCH_COST", 1)
    for _ in range(3):
        finish((jane, 20), seats=1)

    with CaptureQueriesContext(connection) as queries:
        admin.post(url(jane.user, "delete"), {"post": "yes"})

    steps = re.findall(
        '^(COMMIT|DELETE FROM "games_race")', "\n".join(q["sql"] for q in queries), re.M
    )
    assert "".join(step[0] for step in steps) == "CDCDCDCC"


def test_accounts_that_an_earlier_release_deleted_become_former_players(admin, jane, bob, cy):
    _, races = play_everything(jane, bob)
    both = finish((jane, 0), (cy, 0), (bob, 0))
    admin.post(url(jane.user, "reset_link"))
    User.objects.filter(pk__in=[jane.user.pk, cy.user.pk]).delete()
    assert {"Seat", "Game", "Race", "Entrant", "LogEntry"} <= set(tables_that_name_jane())

    run_again("former_players")

    assert tables_that_name_jane() == []
    assert [row["name"] for row in bob.race(both)["standings"]] == [FORMER, FORMER, "bob"]
    key = Entrant.objects.get(user=None).player
    assert Seat.objects.filter(player=key).count() == 4
    assert bob.race(races["shared"])["stopped_by"] == key
