"""A void is a moderator's verdict on one result. A cancelled race passes none."""

from importlib import import_module

from django.apps import apps
from django.db import connection

from games.features.moderation.actions import cancel_race
from games.models import Game
from tests.people import ok, rows
from tests.results import finish


def test_the_games_of_a_cancelled_race_are_cancelled_and_not_voided(site, ada, bob):
    code = ada.start(bob)
    ok(bob.do("resign", code))
    socket = site.connect(bob, code)

    cancel_race(code)

    assert rows(ada.race(code), "status") == [("ada", "cancelled"), ("bob", "cancelled")]
    assert socket.until_status("cancelled")["game"]["status"] == "cancelled"


def test_games_that_were_stored_as_voided_by_a_cancellation_are_migrated(ada, bob):
    finished, cancelled = finish((ada, 0), (bob, 0)), ada.start(bob)
    cancel_race(cancelled)
    Game.objects.update(status="voided")

    migration = import_module("games.migrations.0012_cancelled_and_stopped_games")
    migration.tell_cancelled_games_from_voided_ones(apps, connection.schema_editor())

    assert set(Game.objects.values_list("race__code", "status")) == {
        (finished, "voided"),
        (cancelled, "cancelled"),
    }
