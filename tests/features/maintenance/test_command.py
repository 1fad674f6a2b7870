from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from emperor_site.common import steady
from games.features.maintenance.actions import turn_off
from games.features.maintenance.management.commands import maintenance as command
from games.models import Heartbeat
from games.races.maintenance import notice

pytestmark = pytest.mark.usefixtures("db", "clock")
IS_ON = "Maintenance is on, so no race starts. To end it, run `emperor maintenance off`."
HAVE_ENDED = "The running races have ended. The server can be stopped."


@pytest.fixture
def run(monkeypatch):
    """Gives the lines that it printed. In each of its pauses, the next of `meanwhile` is called."""

    def run(*arguments, meanwhile=()):
        happenings = iter(meanwhile)
        monkeypatch.setattr(command, "time", SimpleNamespace(sleep=lambda _: next(happenings)()))
        call_command("maintenance", *arguments, stdout=(printed := StringIO()))
        return printed.getvalue().splitlines()

    return run


def test_it_waits_and_reports_until_the_races_have_ended(run, ada, bob):
    long, short = ada.start(time_limit=600), bob.start(time_limit=60)
    happenings = [lambda: ada.do("resign", long), lambda: None, lambda: bob.do("resign", short)]

    assert run("on", "--message", "Back at nine.", meanwhile=happenings) == [
        IS_ON,
        "The notice says: Back at nine.",
        "2 races are running. The wait is at most 10 minutes.",
        "1 race is running. The wait is at most 1 minute.",
        HAVE_ENDED,
    ]


def test_it_waits_for_a_race_that_awaits_its_deal_and_for_no_lobby(run, ada, bob):
    ada.start(winnable=True)
    bob.host()

    assert run("on", "--no-wait") == [IS_ON, "1 race is running."]


def test_it_waits_for_no_game_without_a_clock_or_with_nobody_at_it(run, ada, bob, clock):
    ada.start(seats=1, time_limit=86400)
    clock.advance(minutes=5)
    bob.start(seats=1, time_limit=None)

    assert run("on")[1] == (
        f"{HAVE_ENDED} 2 games have no clock or nobody at them, and carry on after a restart."
    )


def test_it_does_not_wait_for_a_server_that_is_stopped(run, ada, clock):
    ada.start()
    Heartbeat.objects.create(at="2020-01-01T00:00Z", resumed_at=steady.now())

    assert run("on")[1] == "The server is not running. Unfinished races carry on when it starts."


def test_ctrl_c_leaves_it_on_and_says_so(run, ada):
    def press_ctrl_c():
        raise KeyboardInterrupt

    ada.start()

    with pytest.raises(CommandError, match=r"Stopped waiting\. Maintenance is on") as stop:
        run("on", meanwhile=[press_ctrl_c])

    assert (stop.value.returncode, notice()) == (130, {"message": ""})


def test_it_fails_if_someone_turns_it_off_meanwhile(run, ada):
    code = ada.start()

    with pytest.raises(CommandError, match="Someone has turned maintenance off"):
        run("on", meanwhile=[lambda: (turn_off(), ada.do("resign", code))])


def test_it_says_how_things_stand_and_a_message_lasts_until_it_is_off(run):
    assert (run(), run("off")) == (["Maintenance is off."], ["It was not on."])
    run(" ON", "--message", "  Back\nat  nine. ")
    run("on")
    assert run() == [IS_ON, "The notice says: Back at nine.", HAVE_ENDED]
    assert run("off") == ["Maintenance is off. Races can start."]
    assert run("on") == [IS_ON, HAVE_ENDED]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["on", "--message", "x" * 201], "--message: Must be 1 to 200 characters."),
        (["on", "--message", "\x1b[2J"], "--message: Must not hold control characters."),
        (["--message", "Soon."], "go only with `on`"),
        (["soon"], "invalid choice"),
    ],
)
def test_wrong_arguments_are_named_and_change_nothing(run, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)

    assert notice() is None


def test_it_works_before_a_newer_release_has_migrated_the_races(run, ada):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE games_race RENAME COLUMN deals_tried TO as_it_was")

    assert run("on") == [IS_ON, HAVE_ENDED]


def test_it_explains_a_database_from_before_there_was_maintenance(run):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE games_maintenance")

    with pytest.raises(CommandError, match="until this release has served it"):
        run("on")
