"""Coming to an event by its short code, and as one of a hall on one address."""

import pytest
from django.test import Client

from accounts.models import User
from emperor_site.common import limits, rates, steady
from games.features.events import actions
from games.models import Entrant, Event
from tests.features.events.club import Club
from tests.people import PASSWORD, Person, ok, refusal

LIMITED = (429, "rate_limited")


@pytest.fixture
def club(ada):
    club = Club(ada, teams=["Red", "Blue"])
    Event.objects.update(short_code="abc234")
    return club


@pytest.fixture
def small(throttled, monkeypatch):
    """An address has no guests or sign-ups of its own, 3 for one event, and 5 for all."""
    for rate in (limits.GUESTS, limits.SIGN_UPS):
        throttled(rate)
        monkeypatch.setattr(rate, "burst", 0)
        monkeypatch.setattr(rate, "each", rates.Share(3, 1e-9))
        monkeypatch.setattr(rate, "together", rates.Share(5, 1e-9))
    throttled(limits.NEW_EVENTS)
    throttled(limits.WRITES)


@pytest.fixture
def few_guesses(throttled, monkeypatch):
    """A browser has 2 wrong codes, and its address 4."""
    for rate, burst in ((limits.WRONG_CODES, 2), (limits.SHORT_CODES, 4)):
        throttled(rate)
        monkeypatch.setattr(rate, "burst", burst)
        monkeypatch.setattr(rate, "per_second", 1e-9)


def type_in(code, browser=None):
    return (browser or Client()).get("/join/", {"code": code})


def phone():
    (browser := Client()).get("/")
    return browser


def come(event, name="Guest"):
    return Person().post("guests/", name=name, event=event)


def guest_in(event, name="Guest"):
    answer = ok(come(event, name))
    return Person(answer["player"], answer["token"])


@pytest.mark.parametrize(
    "typed", ["abc234", " ABC 234 ", "Abc-234", "ＡＢＣ\u3000２３４", "abc\u2013234."]
)
def test_a_short_code_is_taken_as_people_type_it(club, typed):
    assert type_in(typed).url == f"/e/{club.code}/"
    assert ok(come(typed))["event"] == club.code


def test_long_codes_and_links_lead_to_their_event_or_race(club, ada):
    race = ada.host()

    assert type_in(f"{club.code[:5]} {club.code[5:]}".upper()).url == f"/e/{club.code}/"
    assert type_in(f"Come! https://x.example/e/{club.code}?from=chat").url == f"/e/{club.code}/"
    assert type_in(f"(http://x.example/r/{race}/).").url == type_in(race).url == f"/r/{race}/"


@pytest.mark.parametrize(
    ("typed", "status", "error"),
    [
        ("abc 235", 404, "No event has that code"),
        ("abc23", 400, "A code has 6 letters and digits"),
        ("2" * 10, 404, "There is no event or race"),
        ("abc\x0023", 400, "A code has 6 letters and digits"),
    ],
)
def test_a_wrong_code_is_explained_and_kept(club, typed, status, error):
    page = type_in(typed)

    assert page.status_code == status
    assert error in page.text
    assert f'value="{typed}"' in page.text


def test_a_short_code_ends_with_its_event(club):
    ok(club.do("cancel"))

    assert (type_in("abc234").status_code, refusal(come("abc234"))) == (404, (404, "not_found"))
    assert type_in(club.code).status_code == 302
    assert come(club.code).json()["message"] == "This event was cancelled."


def test_one_browsers_wrong_codes_stop_it_and_not_the_hall(club, few_guesses):
    clumsy = phone()

    assert [type_in("zzz999", clumsy).status_code for _ in range(9)] == [404] * 2 + [429] * 7
    assert [type_in("abc234", phone()).status_code for _ in range(5)] == [302] * 5


def test_an_address_out_of_guesses_cannot_tell_a_right_code_but_can_use_the_link(club, few_guesses):
    assert [come(f"zzz99{n}").status_code for n in range(5)] == [404] * 4 + [429]

    assert refusal(come("abc234")) == LIMITED
    assert type_in("abc234").status_code == type_in("zzz999").status_code == 429
    assert (type_in(club.code).status_code, come(club.code).status_code) == (302, 201)
    assert type_in("abc234", Client(REMOTE_ADDR="203.0.113.9")).status_code == 302


def test_a_listed_round_that_is_over_gives_a_stranger_neither_code(ada, bob):
    club = Club(ada, ada, bob, race_settings={"countdown": 0, "listed": True})
    club.start()
    race = club.play({ada: 1, bob: 0})

    for path in ("/", f"/r/{race}/", f"/r/{race}/tv/", f"/api/v1/races/{race}/", "/api/v1/races/"):
        text = Client().get(path, follow=True).text
        assert (club.code in text, club.read("short_code") in text) == (False, False), path


def test_an_events_guest_is_entered_at_once_and_may_join_again_with_a_team(club, small):
    guest = guest_in(club.code, "Cy")
    assert club.names() == ["Cy"]

    ok(club.do("join", guest, team="red"))

    assert [(row["name"], row["team"]) for row in club.read("entrants")] == [("Cy", "Red")]
    assert refusal(Person().post("guests/", name="Dee")) == LIMITED


def test_an_events_guest_waits_where_entry_needs_a_yes(ada):
    club = Club(ada, approval=True)

    guest_in(club.code, "Cy")

    assert (club.names(), club.names("waiting")) == ([], ["Cy"])


def test_the_events_form_makes_a_guest_in_a_team_and_a_mistake_costs_nothing(club, small, client):
    for _ in range(4):
        page = client.post(f"/e/{club.code}/", {"name": "Cy", "team": "Green"}, follow=True)
        assert ">This event has no such team.<" in page.text
    assert User.objects.count() == 1

    page = client.post(f"/e/{club.code}/", {"name": "Cy", "team": " BLUE"}, follow=True)

    assert page.context["user"].name == "Cy"
    assert [(row["name"], row["team"]) for row in club.read("entrants")] == [("Cy", "Blue")]


def test_a_refused_guest_is_told_why_and_is_not_made(club, ada, settings, monkeypatch):
    rated = Club(ada, race_settings={"rated": True})
    monkeypatch.setattr(actions, "MOST_ENTRANTS", 0)

    assert refusal(come(rated.code)) == (403, "not_allowed")
    assert refusal(come(club.code)) == (409, "race_full")
    assert refusal(come(club.code, name="x" * 31)) == (400, "invalid")
    assert refusal(come("2" * 10)) == refusal(come("no")) == (404, "not_found")
    settings.SIGNUP = "closed"
    assert refusal(come("abc234")) == refusal(come("zzz999")) == (403, "not_allowed")
    Client().post(f"/e/{club.code}/", {"name": "Cy"})
    assert User.objects.count() == 1


def test_a_private_site_makes_no_guest_for_an_event_and_tells_no_code(club, settings):
    settings.PRIVATE = True

    Client().post(f"/e/{club.code}/", {"name": "Cy"})

    assert refusal(come("abc234")) == refusal(come("zzz999")) == (401, "not_signed_in")
    assert type_in("abc234").url == "/accounts/login/?next=/join/%3Fcode%3Dabc234"
    assert User.objects.count() == 1


def test_leaving_again_and_making_more_events_get_an_address_only_so_many_guests(club, ada, small):
    for _ in range(3):
        ok(club.do("leave", guest_in(club.code)))

    assert refusal(come(club.code)) == LIMITED
    assert [come(Club(ada).code).status_code for _ in range(3)] == [201, 201, 429]


def test_those_who_sign_up_for_an_event_count_against_it(club, small):
    def sign_up(username, going_to):
        typed = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        return Client().post("/accounts/signup/", typed | {"next": going_to}).status_code == 302

    ok(guest_in(club.code).post("accounts/", username="cy", password=PASSWORD))

    assert not sign_up("dee", "/e/2222222222/")
    assert [sign_up(name, f"/e/{club.code}/") for name in ("eve", "fay", "gus")] == [1, 1, 0]


def test_an_organiser_undoes_a_flood_with_one_request(club, bob):
    guest_in(club.code, "Early")
    first = guest_in(club.code, "Spam 1")
    second = guest_in(club.code, "Spam 2")
    guest_in(club.code, "Here")
    ok(club.do("join", bob))
    Entrant.objects.filter(name="Here").update(socket_seen_at=steady.now())
    assert refusal(club.do("keep-out-since", bob, player=first.player)) == (403, "not_host")
    assert refusal(club.do("keep-out-since", player="bob")) == (404, "not_found")

    ok(club.do("keep-out-since", player=first.player))

    assert club.names() == ["Early", "Here", "bob"]
    assert refusal(club.do("join", second)) == (403, "not_allowed")
    guest_in(club.code, "Spam 3")
    assert club.names("waiting") == ["Spam 3"]
