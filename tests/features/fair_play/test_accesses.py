"""What is recorded of browsers and addresses, and for how long."""

import pytest
from axes.models import AccessAttempt
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.actions import transfer_games
from accounts.clients import KEPT_FOR
from emperor_site.backup.saving import back_up
from games.features.fair_play import accesses
from games.features.user_data.actions import delete_account
from games.features.user_data.download import personal_data
from games.models import Access
from tests.features.fair_play.places import in_browser, store_all
from tests.people import PASSWORD, Person, ok, refusal
from tests.results import finish
from tests.server import wait_until

pytestmark = pytest.mark.usefixtures("known_deal")

HOME, CAFE = "203.0.113.1", "198.51.100.2"


def stored(*fields):
    store_all()
    return list(Access.objects.order_by("pk").values_list(*fields))


def test_a_browser_gets_an_id_with_its_first_page_and_keeps_it_through_signing_out(ada):
    browser = Client()
    cookie = browser.get("/").cookies["browser"]
    browser.post("/accounts/login/", {"username": "Ada", "password": PASSWORD})
    browser.post("/accounts/logout/")
    browser.get("/")

    assert (cookie["max-age"], cookie["httponly"]) == (30 * 24 * 3600, True)
    assert browser.cookies["browser"].value == cookie.value
    assert Client().get("/").cookies["browser"].value != cookie.value
    assert not ada.get("races/").cookies


def test_an_address_and_a_browser_are_stored_as_hashes_that_need_the_secret_key(ada, settings):
    for key in ("one", "one", "another"):
        settings.SECRET_KEY = key
        finish((in_browser(ada, HOME, "tablet"), 1))
        rows = stored("address", "browser")

    assert rows[0] == rows[1]
    assert len({*rows[1], *rows[2]}) == 4
    assert HOME not in str(rows)
    assert "tablet" not in str(rows)


def test_a_wrong_password_stores_no_address(ada, settings):
    settings.AXES_ENABLED = True
    stranger = in_browser(Person(), HOME, "")

    assert refusal(stranger.post("tokens/", username="Ada", password="wrong"))[0] == 401
    assert HOME not in str(AccessAttempt.objects.values().get())


def test_moves_make_no_query_for_it_and_are_stored_once(ada):
    code = ada.start()
    with CaptureQueriesContext(connection) as queries:
        ada.post_moves(code, ["draw", "draw"])
    store_all()
    ada.post_moves(code, ["draw"])

    assert [query for query in queries if "games_access" in query["sql"]] == []
    assert stored("seat__player", "by_token") == [("ada", True)]


def test_what_a_fault_of_the_database_kept_out_is_stored_later(ada):
    def fail(*query):
        raise OperationalError

    finish((ada, 1))
    with connection.execute_wrapper(fail), pytest.raises(OperationalError):
        store_all()

    assert stored("seat__player") == [("ada",)]


def test_a_crowd_of_watchers_keeps_out_no_player_and_no_watcher_beside_one(ada, monkeypatch):
    monkeypatch.setattr(accesses, "MOST_WATCHERS", 2)
    monkeypatch.setattr(accesses, "MOST_OF_A_SEAT", 3)
    code = ada.start()
    for number in range(5):
        in_browser(Person(), CAFE, f"stranger {number}").race(code)
    for number in range(5):
        in_browser(ada, HOME, f"own {number}").race(code)
        in_browser(Person(), HOME, f"beside {number}").race(code)

    rows = stored("seat__player", "address")
    [cafe, home] = dict.fromkeys(address for _, address in rows)
    assert [rows.count(row) for row in [(None, cafe), ("ada", home), (None, home)]] == [2, 3, 2]


def test_they_are_deleted_after_30_days(ada, bob, clock):
    finish((ada, 1))
    clock.advance(seconds=1)
    finish((bob, 1))
    store_all()
    clock.advance(days=30, seconds=-1)

    accesses.delete_old_accesses()

    assert stored("seat__player") == [("bob",)]


def test_a_backup_has_no_trace_of_them(transactional_db, ada, tmp_path):
    code = finish((in_browser(ada, HOME, "tablet"), 1))
    [hashes] = stored("address", "browser")

    back_up(tmp_path / "site.backup")

    backup = (tmp_path / "site.backup").read_bytes()
    assert [text for text in (code, *hashes) if text.encode() in backup] == [code]
    assert stored("address", "browser") == [hashes]


def test_players_are_told_where_they_would_look(member):
    pages = [Client().get(path) for path in ("/", "/accounts/guest/", "/accounts/signup/")]

    assert all('href="/privacy/"' in page.text for page in (*pages, member.get("/accounts/")))
    assert f"for {KEPT_FOR.days} days" in pages[1].text
    assert "for <strong>30 days</strong>" in Client().get("/privacy/").text


def test_the_download_says_what_is_kept_and_has_no_hash(ada, clock):
    code = finish((in_browser(ada, HOME, "tablet"), 1))
    store_all()
    played_at = clock.now
    clock.advance(days=30)

    assert personal_data(ada.user)["connections.json"] == [
        {
            **{"race": code, "at": played_at, "as": "player", "by_token": False},
            **{"hashes_kept_of": ["address", "browser"], "kept_until": clock.now},
        }
    ]


def test_they_go_with_an_account_even_if_not_yet_stored(ada, bob):
    finish((ada, 1), (bob, 1))
    store_all()
    finish((ada, 1), (bob, 1))

    delete_account(ada.user)

    assert stored("seat__player") == [("bob",), ("bob",)]


def test_a_guest_who_signs_in_takes_them_along_unless_the_seat_stays_the_guests(ada, bob):
    gil = Person.guest("Gil")
    guest, moved, stays = gil.user, finish((gil, 1), (bob, 0)), finish((gil, 1), (ada, 0))
    store_all()

    transfer_games(guest, ada.user)

    assert stored("race__code", "user") == [(moved, ada.user.pk), (stays, guest.pk)]


def test_sockets_count_from_the_start_of_the_race(site, ada, bob):
    code = ada.host(bob, countdown=0)
    site.connect(Person(), code, Cookie="browser=gone before the start").close()
    player = site.connect(ada, code)
    ok(ada.do("start", code))
    player.until_status("running")
    site.open(f"/ws/v1/races/{code}/?as=spectator", bob.headers).receive()

    wait_until(lambda: Access.objects.filter(seat=None, browser="").exists())

    rows = Access.objects.order_by("pk").values_list("user__username", "seat__player", "by_token")
    assert list(rows) == [("Ada", "ada", True), (None, None, False)]
