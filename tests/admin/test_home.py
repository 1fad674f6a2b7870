"""The admin's home page."""

import os
import re
import shutil
from datetime import timedelta
from importlib.metadata import version
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from emperor_site import doctor
from emperor_site.admin_site import activity
from emperor_site.backup import automatic
from emperor_site.identity import first_migration, site_id
from games.features.moderation.actions import report_message, report_name
from games.models import Remark
from games.races.chat import say
from games.races.lobby import add_bot, start_race
from games.races.moves import resign
from tests import made_up_language
from tests.reading import links_in

from .helpers import (
    RACES,
    daily_try,
    finished,
    found,
    lobby,
    member,
    reported,
    running,
    staff,
    url,
    words,
)

HOME = "/admin/"


@pytest.fixture(autouse=True)
def _a_new_site(db, known_deal, clock, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.BACKUPS = tmp_path, 7
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=5 * 2**30))
    made = first_migration()
    made.applied = clock.now
    made.save()


def parts(client):
    sections = re.findall(r'<section [^>]*id="(.+?)">(.*?)</section>', client.get(HOME).text, re.S)
    return {name: words(markup) for name, markup in sections}


def warnings(client):
    lines = re.findall('<li class="(?:error|warning)">(.*?)</li>', client.get(HOME).text)
    return [words(line) for line in lines]


def back_up(at, site=None):
    automatic.folder().mkdir(exist_ok=True)
    (file := automatic.folder() / f"daily-{at.date()}-{site or site_id()}.backup").touch()
    os.utime(file, (at.timestamp(), at.timestamp()))


@pytest.fixture
def diagnosis(monkeypatch):
    """What `emperor doctor` finds wrong or notes, apart from its visit."""
    monkeypatch.setattr(doctor, "visit", lambda url: [])

    def diagnosis():
        printed = StringIO()
        try:
            call_command("doctor", stdout=printed)
        except CommandError:
            printed.write("failed")
        return printed.getvalue()

    return diagnosis


def test_an_empty_site_says_that_nothing_has_happened(admin):
    shown = parts(admin)

    assert shown["open-reports"] == "Open reports No report is waiting."
    assert shown["playing-now"] == "Playing now Nobody is playing."
    assert shown["by-day"] == "By day (UTC) Nobody has played in the last 14 days."
    assert re.fullmatch(
        rf"Server Version {version('emperor')} Database [1-9][\d.]* [KM]B "
        "Free disk space 5.0 GB Last backup None yet",
        shown["server"],
    )
    assert warnings(admin) == []


def test_a_moderator_sees_all_but_the_server(moderator, settings):
    settings.BACKUPS = 0

    assert list(parts(moderator)) == ["open-reports", "playing-now", "by-day"]
    assert warnings(moderator) == []


@pytest.mark.parametrize(
    ("rights", "shown"),
    [
        ([], []),
        (["view_report"], ["open-reports"]),
        (["view_race"], ["playing-now", "by-day"]),
        (["change_maintenance"], ["server"]),
    ],
)
def test_staff_see_only_the_parts_that_they_have_a_right_to(rights, shown):
    running()
    client = staff(*rights)

    assert list(parts(client)) == shown
    assert url(member("Ada")) not in links_in(client.get(HOME))


def test_open_reports_are_counted_and_the_oldest_are_linked(moderator):
    dismissed = reported(finished("bob"))
    moderator.post(url(dismissed, "dismiss"))
    race = finished()
    reports = [reported(race, f"Reason {number}.") for number in range(6)]

    linked = [link for link in links_in(moderator.get(HOME)) if re.search(r"/report/\d", link)]

    assert "6 reports are waiting" in parts(moderator)["open-reports"]
    assert linked[:5] == [url(report) for report in reports[:5]]
    assert url(reports[5]) not in linked


def test_nothing_of_a_sealed_deal_is_given_away(admin, clock):
    reported(sealed := daily_try(clock), "The aces are in the third column.")
    say(sealed.code, sealed.host, "Draw twice first.")
    report_message(Remark.objects.get().pk, member("cy"))
    report_name(sealed.host, "Ada", member("cy"))
    race = running("bob", seed="a secret seed")

    page = admin.get(HOME).text

    assert "3 reports are waiting" in page
    assert race.code in page
    for secret in "third column", "Draw twice", "of the day", "a secret seed", race.deal.commitment:
        assert secret not in page


def test_only_players_who_are_at_an_unfinished_game_are_playing_now(moderator, clock):
    running("Gone", seats=1, time_limit=None)
    clock.advance(minutes=2)
    lobby("Waiting")
    finished("Done")
    race = lobby("Ada", "bob", "Quitter")
    add_bot(race.code, race.host, "easy")
    start_race(race.code, race.host)
    resign(race.code, member("Quitter"))

    shown = parts(moderator)["playing-now"]

    assert shown == f"Playing now 2 players · 1 race Ada , bob {race.code} · Emperor · Watch"
    assert {url(race), url(race.host), f"/r/{race.code}/"} <= set(links_in(moderator.get(HOME)))


def test_a_busy_site_lists_its_newest_races_and_their_first_players(moderator, monkeypatch):
    monkeypatch.setattr(activity, "RACES_LISTED", 1)
    running("Ada")
    race = running(*"abcdefgh")

    assert parts(moderator)["playing-now"] == (
        f"Playing now 9 players · 2 races a , b , c , d , e , f , 2 more {race.code} "
        "· Emperor · Watch"
    )


def test_each_day_has_its_players_and_the_races_that_were_started(moderator, clock):
    clock.advance(hours=11, minutes=59)
    first = [finished("Ada", "bob"), finished("Ada", "cy")]
    clock.advance(minutes=1)
    finished("Ada")
    lobby("bob")
    clock.advance(days=1)

    shown = parts(moderator)["by-day"]

    assert "Day Players Races Fri 12 Mar 0 0 Thu 11 Mar 1 1 Wed 10 Mar 3 2 Tue 9 Mar 0 0" in shown
    assert shown.endswith("Sat 27 Feb 0 0")
    assert f"{RACES}?day=2027-03-10" in links_in(moderator.get(HOME))
    assert found(moderator, RACES, day="2027-03-10") == first[::-1]


def test_counting_stops_at_a_bound_and_says_so(moderator, monkeypatch):
    monkeypatch.setattr(activity, "MOST_COUNTED", 2)
    for _ in range(3):
        reported(finished())

    shown = parts(moderator)

    assert "2+ reports are waiting" in shown["open-reports"]
    assert "Wed 10 Mar 1+ 2+" in shown["by-day"]


def test_a_backup_is_overdue_after_26_hours_here_and_for_the_doctor(admin, clock, diagnosis):
    clock.advance(days=9)
    back_up(clock.now - timedelta(hours=26))
    assert warnings(admin) == []
    assert "ok     No backup is overdue." in diagnosis()

    clock.advance(minutes=1)
    back_up(clock.now, site="00000000")

    assert warnings(admin) == [
        "The daily backup is overdue. Look for the cause in the server’s log."
    ]
    assert "WRONG  The data folder has no backup from the last day." in diagnosis()


def test_a_site_that_has_never_been_backed_up_is_overdue_too(admin, clock):
    clock.advance(days=2)

    assert warnings(admin)[0].startswith("The daily backup is overdue.")


def test_backups_that_are_off_are_a_warning_and_no_fault(admin, clock, settings, diagnosis):
    settings.BACKUPS = 0
    clock.advance(days=2)

    assert warnings(admin) == ["Daily backups are off, as EMPEROR_BACKUPS is 0."]
    assert "note   Daily backups are off" in diagnosis()
    assert not diagnosis().endswith("failed")


def test_a_full_disk_and_a_failed_backup_head_the_page(admin, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=199_000_000))
    automatic.folder().write_text("in the way")
    automatic.record_failure("No space left on <device>.")

    assert warnings(admin) == [
        "The disk is nearly full. Make room, or moves will fail.",
        "The last backup failed. A backup failed at 2027-03-10 12:00 UTC. "
        "No space left on <device>.",
    ]


def test_it_is_in_the_admins_language(admin, settings):
    made_up_language.add_to(settings)
    race = running(*"abcdefgh")

    page = admin.get(HOME, headers={"Accept-Language": made_up_language.CODE}).text

    overview = "".join(re.findall("<section.*?</section>", page, re.S))
    assert made_up_language.made_up("Playing now") in overview
    assert made_up_language.faults_in_page(overview, [*"abcdefgh", race.code]) == []


if connection.vendor == "sqlite":  # which alone plans for a few rows as it would for millions

    def test_no_query_reads_a_whole_table(admin):
        reported(finished())
        running()
        with CaptureQueriesContext(connection) as queries:
            admin.get(HOME)

        counting = [query["sql"] for query in queries if " WHERE " in query["sql"]]
        with connection.cursor() as cursor:
            plans = [cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in counting]
        steps = [step[-1] for plan in plans for step in plan]
        assert any("race_by_day" in step for step in steps)
        assert [step for step in steps if re.match(r"SCAN (games_|U\d)", step)] == []
