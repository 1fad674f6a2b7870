"""The default limits hold a hall of a thousand on one address, and still bound one person."""

from contextlib import ExitStack

import pytest
from django.test import Client

from accounts.sockets import Credential
from emperor_site.common import limits, rates
from emperor_site.common.refusals import RateLimited
from games.features.events.actions import MOST_ENTRANTS
from games.live.audience import Audience
from tests.people import PASSWORD, Person, ok, refusal

HALL, WIFI = range(1, MOST_ENTRANTS + 1), "203.0.113.7"
pytestmark = pytest.mark.usefixtures("seconds")


def until_refused(action):
    for done in range(20_000):
        try:
            action(done + 1)
        except RateLimited:
            return done
    raise AssertionError("It has no bound.")


@pytest.fixture
def connect():
    audience = Audience()
    with ExitStack() as sockets:

        def open_socket(kind, user=None):
            credential = user and Credential(user, "digest")
            sockets.enter_context(audience.admit(object(), WIFI, credential, kind))

        yield open_socket


def test_a_hall_arrives_and_connects_again_at_once_while_its_dead_sockets_linger(connect):
    for _ in HALL:
        for _request in ("/", "manifest", "/join/", "page", "qr.svg", "form", "page", "calendar"):
            limits.REQUESTS.spend(WIFI)
        connect("event")
    for person in [*HALL, *HALL]:
        for kind in ("event", "race", "inbox"):
            connect(kind, person)

    assert until_refused(lambda _: limits.REQUESTS.spend(WIFI)) == 0


def test_a_hall_leaves_its_address_the_usual_sockets_for_its_big_screens(connect):
    for person in HALL:
        connect("race", person)

    assert until_refused(lambda _: connect("race")) == 300


def test_an_address_has_only_so_many_sockets_whoever_opens_them(connect):
    assert until_refused(lambda _: connect("event")) == 1500
    assert until_refused(lambda number: connect("race", number)) == 2800
    assert until_refused(lambda number: connect("inbox", 1 + number // 20)) == 334


@pytest.mark.parametrize(
    ("rate", "for_one", "for_many"), [(limits.GUESTS, 1300, 1200), (limits.SIGN_UPS, 1300, 0)]
)
def test_an_event_has_a_hall_of_newcomers_and_more_events_have_few_more(rate, for_one, for_many):
    assert until_refused(lambda _: rate.spend_for("event", WIFI)) == for_one
    assert until_refused(lambda number: rate.spend_for(f"event {number}", WIFI)) == for_many


def test_a_hall_gets_the_calendar_and_each_rounds_replay_and_picture(seconds):
    for reads in (3, *[2] * 20):
        for person in [*HALL] * reads:
            limits.COSTLY_READS.spend_for(person, WIFI)
        seconds.now += 150

    assert until_refused(lambda _: limits.COSTLY_READS.spend_for(1, WIFI)) == 206


def test_a_download_counts_against_whoever_is_signed_in(ada, visitor, monkeypatch):
    monkeypatch.setattr(limits.COSTLY_READS, "burst", 0)
    results = f"events/{ok(ada.post('events/', name='Club'))['code']}/results.csv"

    assert refusal(visitor.get(results)) == (429, "rate_limited")
    assert [ada.get(results).status_code for _ in range(7)] == [200] * 6 + [429]


def test_a_hall_that_mistypes_every_other_code_gets_in():
    guesses = rates.Guesses(limits.WRONG_CODES, limits.SHORT_CODES)
    for browser in map(str, HALL):
        guesses.spend(browser, WIFI)
        if int(browser) % 2:
            guesses.refund(browser, WIFI)

    assert until_refused(lambda _: guesses.spend("", WIFI)) == 500


def test_right_passwords_do_not_use_up_an_address_unless_one_member_repeats_them(
    ada, bob, monkeypatch
):
    monkeypatch.setattr(limits.SIGN_INS, "burst", 1)

    def sign_in(username):
        return Person().post("tokens/", username=username, password=PASSWORD).status_code

    assert [sign_in(name) for name in ["ada", "bob"] * 3] == [200] * 6
    assert [sign_in("ada"), sign_in("ada")] == [200, 429]


def test_one_pupils_wrong_passwords_do_not_lock_the_school_out(ada, bob, monkeypatch, settings):
    settings.AXES_FAILURE_LIMIT = 2
    monkeypatch.setattr(limits.WRONG_PASSWORDS, "burst", 3)
    monkeypatch.setattr(limits.SIGN_INS, "burst", 4)
    (pupil := Client()).get("/accounts/login/")

    for username in ["ada"] * 5 + ["cy", "dee", "eve"]:
        page = pupil.post("/accounts/login/", {"username": username, "password": "wrong"})

    assert "You have typed many wrong passwords" in page.text
    ok(Person().post("tokens/", username="bob", password=PASSWORD))


def test_two_hundred_of_a_school_can_reset_their_passwords():
    assert until_refused(lambda browser: limits.RESETS.spend_for(browser, WIFI)) == 220
