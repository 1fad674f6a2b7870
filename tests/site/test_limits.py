"""The limits, with the throttle on as it is in production."""

from datetime import timedelta
from ipaddress import ip_network

import pytest
from axes.models import AccessAttempt
from django.utils import timezone

from emperor_site.common import limits, rates
from games.races import logs
from tests.people import PASSWORD, Person, ok, refusal
from tests.vectors import vector

WON = vector("won")
LIMITED = (429, "rate_limited")
pytestmark = pytest.mark.usefixtures("seconds")


def at(address):
    visitor = Person()
    visitor.client.defaults["REMOTE_ADDR"] = address
    return visitor


def test_thirty_friends_behind_one_address_all_get_in(site, ada):
    code = ada.host(seats=64)

    for number in range(30):
        guest = Person.guest(f"Friend {number}")
        ok(guest.post("accounts/", username=f"friend{number}", password=PASSWORD))
        friend = Person(
            **ok(Person().post("tokens/", username=f"friend{number}", password=PASSWORD))
        )
        ok(friend.do("join", code))
        ok(friend.do("chat", code, text="Hello"))
        site.connect(friend, code)

    assert len(ada.race(code)["standings"]) == 31


def test_twenty_moves_a_second_and_a_burst_of_120_are_all_accepted(site, ada, seconds):
    socket = site.connect(ada, ada.start(seed=WON["seed"], seats=1, undo="free"))
    moves = ["draw", "undo"] * 500 + WON["moves"]

    for first in range(0, len(moves) - 120, 20):
        second = moves[first : min(first + 20, len(moves) - 120)]
        socket.send_moves(second, first + 1)
        assert {code for code, _ in socket.answers(len(second))} == {"ack"}
        seconds.now += 1
    socket.send_moves(moves[-120:], len(moves) - 119)

    assert socket.answers(120)[-1] == ("ack", len(moves))


@pytest.mark.parametrize(
    "frame", [{"type": "ping"}, {"type": "sync"}, {"type": "move", "seq": 1, "move": "draw"}, "{"]
)
def test_a_flood_of_any_message_is_refused_and_then_closed(site, ada, frame):
    socket = site.connect(ada, ada.start())

    socket.send(*[frame] * 900)

    while (answer := socket.answer())["type"] != "closed":
        last = answer
    assert (last["code"], answer["code"]) == ("rate_limited", 4429)


def test_a_move_over_the_rate_can_be_sent_again_later(site, ada, seconds):
    socket = site.connect(ada, ada.start())
    socket.send(*[{"type": "ping"}] * 640)
    socket.answers(640)

    socket.send_moves(["draw"])
    assert socket.answers(1) == [("rate_limited", 1)]
    seconds.now += socket.frames[-1]["retry_after"]
    socket.send_moves(["draw"])
    assert socket.answers(1) == [("ack", 1)]


def test_a_person_has_at_most_twenty_sockets(site, ada, bob):
    code = ada.host()
    sockets = [site.connect(ada, code) for _ in range(20)]

    one_more = site.open(f"/ws/v1/races/{code}/", ada.headers)

    assert one_more.answers(2) == [("rate_limited", None), (4429, None)]
    site.connect(bob, code)
    sockets[0].close()
    site.connect(ada, code)


def test_ten_wrong_passwords_pause_that_name_from_that_address_only(ada, bob):
    def sign_in(address, username, password=PASSWORD):
        return at(address).post("tokens/", username=username, password=password)

    for typed in ["ada", "ADA "] * 5:
        assert refusal(sign_in("203.0.113.1", typed, "wrong")) == (401, "bad_credentials")

    paused = sign_in("203.0.113.1", "Ada")
    assert (refusal(paused), paused.headers["Retry-After"]) == (LIMITED, "600")
    for form in ("/accounts/login/", "/admin/login/"):
        page = at("203.0.113.1").client.post(form, {"username": "ada", "password": PASSWORD})
        assert (page.status_code, "Too many wrong passwords" in page.text) == (429, True)
        assert form == "/admin/login/" or 'href="/accounts/reset/"' in page.text
    ok(sign_in("203.0.113.1", "bob"))
    ok(sign_in("203.0.113.2", "ada"))
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=10))
    ok(sign_in("203.0.113.1", "ada"))


def test_an_address_gets_a_hundred_guests_an_hour_and_ipv6_counts_by_subscriber(db, seconds):
    for number in range(100):
        ok(at(f"2001:db8::{number + 1:x}").post("guests/", name="Guest"))

    assert refusal(at("2001:db8::ffff").post("guests/", name="Guest")) == LIMITED
    assert (
        "Too many guests" in at("2001:db8::1").client.post("/accounts/guest/", {"name": "G"}).text
    )
    ok(at("2001:db8:1::1").post("guests/", name="Guest"))
    seconds.now += 37
    ok(at("2001:db8::ffff").post("guests/", name="Guest"))


@pytest.mark.parametrize(
    ("exempt", "inside", "outside"),
    [
        ("203.0.113.0/24", "203.0.113.7", "203.0.114.7"),
        ("203.0.113.0/24", "::ffff:203.0.113.7", "::ffff:203.0.114.7"),
        ("::ffff:203.0.113.7", "203.0.113.7", "203.0.113.8"),
        ("2001:db8::/48", "2001:db8:0:5::1", "2001:db8:1::1"),
        ("2001:db8::1", "2001:db8::1", "2001:db8::2"),
    ],
)
def test_only_an_exempt_network_is_free_of_the_rates_by_address(
    db, settings, monkeypatch, exempt, inside, outside
):
    settings.EXEMPT_NETWORKS = [ip_network(exempt)]
    for name in ("REQUESTS", "GUESTS", "SIGN_UPS", "SIGN_INS"):
        monkeypatch.setattr(getattr(limits, name), "burst", 0)

    ok(at(inside).post("guests/", name="Guest"))
    ok(at(inside).post("accounts/", username="cy", password=PASSWORD))
    ok(at(inside).post("tokens/", username="cy", password=PASSWORD))
    assert refusal(at(outside).get("races/")) == LIMITED


def test_an_exempt_network_has_any_number_of_sockets_but_a_person_there_does_not(
    site, ada, visitor, settings, monkeypatch, caplog
):
    monkeypatch.setattr(limits, "SOCKETS_OF_AN_ADDRESS", 1)
    monkeypatch.setattr(limits, "SOCKETS_OF_A_USER", 1)
    monkeypatch.setattr(rates.logger, "filters", [])
    code = ada.host()
    site.connect(ada, code)
    site.connect(visitor, code)
    refused = site.open(f"/ws/v1/races/{code}/", {}).receive()
    assert refused["message"] == "Too many pages are open at your address."
    assert "127.0.0.1 is refused by a limit on one address" in caplog.text

    settings.EXEMPT_NETWORKS = [ip_network("127.0.0.0/8")]

    site.connect(visitor, code)
    assert site.open(f"/ws/v1/races/{code}/", ada.headers).receive()["code"] == "rate_limited"


def test_guessed_passwords_are_locked_out_in_an_exempt_network_too(ada, settings):
    settings.EXEMPT_NETWORKS = [ip_network("203.0.113.0/24")]
    for _ in range(10):
        at("203.0.113.1").post("tokens/", username="ada", password="wrong")

    assert refusal(at("203.0.113.1").post("tokens/", username="ada", password=PASSWORD)) == LIMITED


def test_the_log_names_a_refused_address_and_the_variable_that_exempts_it(db, monkeypatch, caplog):
    monkeypatch.setattr(limits.GUESTS, "burst", 0)
    monkeypatch.setattr(rates.logger, "filters", [])

    at("2001:db8::7").post("guests/", name="Guest")

    [line] = caplog.messages
    assert (line.split()[0], "EMPEROR_EXEMPT_NETWORKS" in line) == ("2001:db8::/64", True)


def test_a_person_hosts_at_most_twenty_races_at_once(ada):
    codes = [ada.host() for _ in range(20)]

    assert refusal(ada.post("races/")) == LIMITED
    ada.start(seats=1, time_limit=None)
    ada.do("leave", codes[0])
    ok(ada.post("races/"))


def test_chat_allows_ten_messages_at_once_and_then_one_in_two_seconds(ada, seconds):
    code = ada.host()

    assert [ada.do("chat", code, text="Hi").status_code for _ in range(11)] == [200] * 10 + [429]
    seconds.now += 2
    ok(ada.do("chat", code, text="Hi"))


def test_a_game_at_its_move_limit_can_only_be_ended(ada, monkeypatch):
    monkeypatch.setattr(logs, "MAX_MOVES", 2)
    code = ada.start()
    ada.post_moves(code, ["draw", "draw"])

    assert refusal(ada.do("moves", code, seq=3, move="draw")) == (403, "not_allowed")
    assert ok(ada.do("resign", code))["status"] == "finished"


def test_an_address_that_floods_with_requests_is_refused_in_each_paths_own_form(
    visitor, monkeypatch
):
    monkeypatch.setattr(limits.REQUESTS, "burst", 1)
    ok(visitor.get("races/"))

    assert refusal(visitor.get("races/")) == LIMITED
    page = visitor.client.get("/")
    assert (page.status_code, "Too many requests" in page.text) == (429, True)


@pytest.mark.parametrize(("mode", "guest_status"), [("guests", 201), ("closed", 403)])
def test_sign_up_can_be_closed(ada, visitor, settings, mode, guest_status):
    settings.SIGNUP = mode

    assert refusal(visitor.post("accounts/", username="cy", password=PASSWORD)) == (
        403,
        "not_allowed",
    )
    assert visitor.post("guests/", name="Cy").status_code == guest_status
    ok(visitor.post("tokens/", username="ada", password=PASSWORD))


def test_a_closed_site_makes_no_guest_from_an_invitation(ada, client, settings):
    settings.SIGNUP = "closed"
    code = ada.host()

    client.post(f"/r/{code}/", {"name": "Cy"})

    assert len(ada.race(code)["standings"]) == 1


@pytest.mark.parametrize(
    ("wait", "said"),
    [(0.2, "1 second"), (45, "45 seconds"), (1184, "20 minutes"), (30_000, "9 hours")],
)
def test_a_wait_is_told_in_the_unit_that_a_person_would_use(wait, said):
    refusal = rates.Rate(1, 1, "Too many.").refusal(wait)

    assert refusal.message == f"Too many. Try again in {said}."
    assert wait <= refusal.retry_after < wait + 1
