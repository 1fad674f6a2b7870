"""A private site shows a stranger nothing. The routes are walked, so a new one is covered too."""

import re
from types import SimpleNamespace

import pytest
from django.contrib.admindocs.views import simplify_regex
from django.contrib.flatpages.models import FlatPage
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import is_valid_path

from accounts.models import User
from games.models import Event
from games.routing import sockets
from tests.features.events.club import Club, later
from tests.people import PASSWORD, Person, ok, refusal
from tests.results import finish, finish_daily
from tests.routes import routes
from tests.text import browser_of, words

# Whatever a person has typed has this in it.
NAME = re.compile(rb"(?i)quokka")
PARAMETER = re.compile(r"<(?:\w+:)?\w+>")
OWN_ORIGIN = {"Origin": "http://testserver"}


@pytest.fixture
def private(settings):
    settings.PRIVATE = True


@pytest.fixture
def school(db, known_deal, clock):
    """A site that was open, and is full of names."""
    ann, ben, guest = Person.member("QuokkaAnn"), Person.member("QuokkaBen"), Person.guest("Quokka")
    finish_daily(ann, clock, moves=5)
    finished = finish((ann, 9), (ben, 3), rated=True, listed=True)
    running, lobby = ann.start(guest, listed=True), ben.host(guest, listed=True, seats=4)
    played = Club(ann, ann, ben, guest, rounds=1, name="Quokka cup")
    played.come(ann, ben)
    played.start()
    played.play({ann: 1, ben: 0, guest: 0})
    coming = Club(ben, ann, starts_at=later(days=2), repeat="weekly", name="Quokka night")
    ok(coming.do("chat", ann, text="Quokka says hello"))
    for code in (finished, lobby):
        ok(ben.do("chat", code, text="Quokka says hello"))
    ok(ben.do("invite", lobby, player=ann.player))
    for url in ("/house-rules/", "/contact/"):
        FlatPage.objects.create(url=url, title="Quokka", content="Ask Mr Quokka.").sites.add(1)

    short_code = Event.objects.get(code=coming.code).short_code
    codes = [finished, running, lobby, played.code, coming.code, short_code]
    values = [*codes, ann.player, str(ann.user.pk), "emperor", "auth"]
    return SimpleNamespace(ann=ann, guest=guest, race=finished, event=played.code, values=values)


def plain_routes(patterns=None):
    return [simplify_regex(route) for route in routes(patterns, prefix="")]


def paths_of(route, school):
    """With each real value as its first parameter, and a player or a number as any other."""
    return {
        PARAMETER.sub(other, PARAMETER.sub(first, route, count=1))
        for first in school.values
        for other in (school.ann.player, "1")
    }


def names_in(answer, path):
    """A stranger's own address may come back to them, as the place to go after signing in."""
    for part in filter(None, path.split("/")):
        answer = answer.replace(part.encode(), b"")
    return NAME.search(answer)


def pages_that_tell(client, school):
    """Each path that shows a name, or that gives a file, in which a name could not be seen."""
    for route in plain_routes():
        paths = sorted(filter(is_valid_path, paths_of(route, school)))
        assert paths, f"Give `school` a value that fits {route}"
        asked = [("GET", path) for path in paths] + [("HEAD", paths[0]), ("OPTIONS", paths[0])]
        for method, path in asked:
            answer = client.generic(method, path)
            is_file = answer.streaming or not re.search(
                "text/|json", answer.get("Content-Type", "json")
            )
            if is_file or names_in(answer.serialize(), path):
                yield path


def sockets_that_tell(site, headers, school):
    """Each path that sends anything but a refusal."""
    for route in plain_routes(sockets):
        for path in sorted(paths_of(route, school)):
            for query in ("", "?as=spectator"):
                socket = site.open(path + query, headers)
                first = socket.receive()
                if first["type"] != "error" or NAME.search(str(first).encode()):
                    yield path
                else:
                    assert socket.receive()["type"] == "closed"
                socket.close()


def cookie_of(browser):
    return {"Cookie": f"sessionid={browser.cookies['sessionid'].value}", **OWN_ORIGIN}


@pytest.mark.parametrize("who", ["visitor", "guest"])
def test_a_stranger_finds_no_name_on_any_route_or_socket(site, school, settings, who):
    browser = browser_of(school.guest) if who == "guest" else Client()
    settings.PRIVATE = True

    assert list(pages_that_tell(browser, school)) == []
    headers = cookie_of(browser) if who == "guest" else OWN_ORIGIN
    assert list(sockets_that_tell(site, headers, school)) == []


def test_the_same_walk_finds_names_on_an_open_site(site, school):
    assert f"/r/{school.race}/" in pages_that_tell(Client(), school)
    assert f"/ws/v1/events/{school.event}/" in sockets_that_tell(site, {}, school)


def test_these_are_all_the_pages_that_a_stranger_gets(private, db, client):
    def is_refused(path):
        answer = client.get(path)
        return answer.status_code == 401 or answer.get("Location", "").startswith("/accounts/login")

    paths = {PARAMETER.sub("1", route) for route in plain_routes()}

    assert sorted(path for path in paths if not is_refused(path)) == [
        "/accounts/join/1/",
        "/accounts/login/",
        "/accounts/logout/",
        "/accounts/reset/",
        "/accounts/reset/1/1/",
        "/api/v1/tokens/",
        "/language/",
        "/manifest.webmanifest",
        "/messages/1.js",
        "/offline/",
        "/privacy/",
        "/worker.js",
    ]


def test_a_real_code_or_username_is_answered_as_a_wrong_one_is(ada, settings, client):
    code = ada.host()
    settings.PRIVATE = True

    for route, real in [("/r/{}/", code), ("/api/v1/races/{}/", code), ("/players/{}/", "ada")]:
        wrong = "z" * len(real)
        answers = [client.get(route.format(value)) for value in (real, wrong)]
        assert answers[0].serialize().replace(real.encode(), wrong.encode()) == (
            answers[1].serialize()
        )


def test_whoever_opens_a_link_and_signs_in_ends_up_there(ada, private, client):
    page = f"/e/{Club(ada).code}/?tab=1"

    sign_in = client.get(page, follow=True)
    arrived = client.post(
        sign_in.redirect_chain[-1][0], {"username": "ada", "password": PASSWORD}, follow=True
    )

    assert "Leaderboard" not in words(sign_in.text)
    assert (arrived.redirect_chain, arrived.status_code) == ([(page, 302)], 200)


@pytest.mark.parametrize("page", ["/accounts/signup/", "/accounts/guest/", "/admin/login/"])
def test_the_other_ways_in_lead_to_the_sign_in_page(private, db, client, page):
    assert client.get(page, {"next": "/daily/"}).url == "/accounts/login/?next=/daily/"


def test_nobody_becomes_a_guest_or_signs_up_without_a_link(ada, private, visitor):
    event = Club(ada).code
    account = {"username": "eve", "password": PASSWORD}

    for person, refused in [(visitor, (401, "not_signed_in")), (ada, (403, "not_allowed"))]:
        assert refusal(person.post("guests/", name="Eve")) == refused
        assert refusal(person.post("guests/", name="Eve", event=event)) == refused
        assert refusal(person.post("accounts/", **account)) == refused
    Client().post(f"/e/{event}/", {"name": "Eve"})
    assert User.objects.count() == 1


def test_a_members_program_signs_in_and_plays(ada, private, visitor):
    program = Person(**ok(visitor.post("tokens/", username="ada", password=PASSWORD)))

    assert program.play(program.start(seats=1), ["draw"])["seq"] == 1
    assert refusal(Person("ada", "wrong").get("me/")) == (401, "bad_credentials")


def test_a_move_takes_no_more_queries(ada, settings):
    code, counts = ada.start(seats=1), []
    ada.post_moves(code, ["draw"])

    for seq, settings.PRIVATE in [(2, False), (3, True)]:
        with CaptureQueriesContext(connection) as queries:
            ok(ada.do("moves", code, seq=seq, move="draw"))
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_guest_from_before_is_shut_out_until_they_sign_in_and_then_has_their_games(ada, settings):
    guest = Person.guest("Gil")
    browser, code = browser_of(guest), guest.start(seats=1)
    settings.PRIVATE = True

    assert refusal(guest.get(f"races/{code}/")) == (401, "not_signed_in")
    browser.post("/accounts/login/", {"username": "ada", "password": PASSWORD})

    assert ada.game(code)["status"] == "playing"


def test_another_origin_may_link_to_a_members_file_but_not_load_it(ada, private, member):
    path = f"/api/v1/events/{Club(ada, starts_at=later(days=1)).code}/calendar.ics"

    def status(mode):
        headers = {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": mode}
        return member.get(path, headers=headers).status_code

    assert (status("navigate"), status("no-cors"), status("cors")) == (200, 401, 401)


def test_no_cache_keeps_a_members_page_and_no_shared_one_anything(ada, private, member):
    assert member.get("/rules/")["Cache-Control"] == "no-store, private"
    assert "private" in member.get(f"/r/{ada.host()}/qr.svg")["Cache-Control"]


def test_metrics_need_a_members_token(ada, private, settings):
    settings.METRICS = True

    assert Client().get("/metrics").status_code == 401
    assert "emperor_moves" in Client(headers=ada.headers).get("/metrics").text
    assert Client().get("/healthz").json() == {"status": "ok"}


def test_a_big_screen_watches_for_as_long_as_its_browser_is_signed_in(site, ada, bob, private):
    code, browsers = ada.start(bob), [browser_of(ada), browser_of(bob)]
    screens = [site.open(f"/ws/v1/races/{code}/?as=spectator", cookie_of(one)) for one in browsers]
    assert [screen.receive()["game"] for screen in screens] == [None, None]

    browsers[0].post("/accounts/logout/")
    User.objects.filter(username="bob").update(is_active=False)

    assert [screen.answer() for screen in screens] == [{"type": "closed", "code": 4401}] * 2


def test_another_origins_socket_is_a_strangers(site, ada, private):
    headers = cookie_of(browser_of(ada)) | {"Origin": "http://localhost:1"}

    socket = site.open(f"/ws/v1/races/{ada.host()}/", headers)

    assert socket.receive()["code"] == "not_signed_in"
    assert socket.receive() == {"type": "closed", "code": 4401}
