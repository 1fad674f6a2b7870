"""A countdown waits for seated players who are still connecting."""

from datetime import datetime

import pytest

from accounts.actions import issue_token
from accounts.models import User
from games.features.daily.actions import play_daily
from games.live import hub
from games.models import Daily, Entrant, Race, Seat, Socket
from games.races.lobby import join_race, start_race
from tests.deals import offer_deal
from tests.features.events.club import Club
from tests.people import Person
from tests.server import wait_until


@pytest.fixture
def dee(db):
    """A member who has only ever used a browser."""
    return User.objects.create_user("dee")


def connect(site, person, code):
    socket = site.connect(person, code)
    opened = Seat.objects.filter(race__code=code, player=person.player, socket=Socket.OPENED)
    wait_until(opened.exists)
    return socket


def countdown_without(latecomer, site, host, **settings):
    """The host is connected, and the latecomer's page is loading."""
    code = host.host(**{"countdown": 5, "time_limit": 60} | settings)
    socket = connect(site, host, code)
    join_race(code, latecomer)
    start_race(code, host.user)
    return code, socket


def after(seconds, clock, code):
    """The race's status, whether it waits, and the seconds until its start."""
    clock.advance(seconds=seconds)
    race = Person().race(code)
    to_start = datetime.fromisoformat(race["starts_at"]) - clock.now
    return race["status"], race["waits_for_players"], to_start.total_seconds()


def test_a_countdown_waits_until_the_last_player_has_connected(site, ada, dee, clock):
    code, rival = countdown_without(dee, site, ada)
    assert after(2, clock, code) == ("countdown", False, 3)
    assert after(1, clock, code) == ("countdown", True, 7)
    rival.until(lambda view: view["race"]["waits_for_players"])

    connect(site, Person("dee", issue_token(dee)), code)

    assert after(1, clock, code) == ("countdown", False, 2)
    rival.until(lambda view: not view["race"]["waits_for_players"])
    assert after(2, clock, code) == ("running", False, 0)
    assert after(59, clock, code)[0] == "running"
    assert after(1, clock, code)[0] == "finished"


@pytest.mark.parametrize(("countdown", "waits"), [(1, "WWWW.."), (5, "..WWWWW...")])
def test_it_waits_once_and_for_five_seconds_at_most(site, ada, dee, clock, countdown, waits):
    code, _ = countdown_without(dee, site, ada, countdown=countdown)

    seconds = [after(1, clock, code) for _ in waits]

    assert "".join("W" if is_waiting else "." for _, is_waiting, _ in seconds) == waits
    assert seconds[-2:] == [("countdown", False, 1), ("running", False, 0)]


def test_a_race_that_is_first_looked_at_after_its_wait_has_started(site, ada, dee, clock):
    code, _ = countdown_without(dee, site, ada)
    assert after(3, clock, code) == ("countdown", True, 7)

    assert after(8, clock, code) == ("running", False, -1)


def test_it_does_not_wait_for_a_player_who_connects_in_time(site, ada, dee, clock):
    code, _ = countdown_without(dee, site, ada)

    connect(site, Person("dee", issue_token(dee)), code).close()

    assert after(3, clock, code) == ("countdown", False, 2)


def test_a_race_with_no_countdown_does_not_wait(site, ada, dee, clock):
    code, _ = countdown_without(dee, site, ada, countdown=0)

    assert after(0, clock, code) == ("running", False, 0)


def test_it_does_not_wait_for_a_player_who_sat_down_long_ago(site, ada, dee, clock):
    code = ada.host(countdown=5)
    connect(site, ada, code)
    join_race(code, dee)
    clock.advance(seconds=30)

    start_race(code, ada.user)

    assert after(3, clock, code) == ("countdown", False, 2)


def test_a_program_without_a_socket_is_not_waited_for_and_keeps_its_start(ada, bob, dee, clock):
    programs, mixed = ada.start(bob, countdown=5), ada.host(countdown=5)
    join_race(mixed, dee)
    start_race(mixed, ada.user)

    assert after(3, clock, programs) == after(0, clock, mixed) == ("countdown", False, 2)


def test_a_daily_deal_stays_sealed_until_the_end_of_a_try_that_waited(dee, known_deal, clock):
    clock.advance(hours=11, minutes=59)
    code = play_daily(dee, "emperor").code
    offer_deal()

    assert after(1, clock, code) == ("countdown", True, 7)
    assert Daily.objects.get().sealed_until == Race.objects.get().ends_at


def test_a_round_waits_only_for_entrants_who_have_the_event_open(
    site, ada, bob, clock, monkeypatch
):
    monkeypatch.setattr(hub, "CHECK_EVERY", 0.05)
    club = Club(ada, ada, bob, race_settings={"countdown": 5})
    site.follow(ada, f"events/{club.code}/")
    wait_until(Entrant.objects.exclude(socket_seen_at=None).exists)
    bob.user.tokens.all().delete()  # he joined in a browser, and has closed it
    code = club.start()
    assert (club.seated(), after(3, clock, code)) == (["ada", "bob"], ("countdown", True, 7))

    connect(site, ada, code)

    assert after(1, clock, code) == ("countdown", False, 2)
