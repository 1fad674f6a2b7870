"""Every form and button acts once, however often it is pressed."""

import asyncio
import pickle
import re
from copy import deepcopy
from threading import Event
from unittest.mock import patch
from urllib.parse import urlencode

import pytest
from channels.testing import HttpCommunicator
from django.core.cache import cache
from django.test import Client

from accounts import actions
from accounts.models import Token, User
from emperor_site import idempotency
from emperor_site.asgi import protocols
from emperor_site.common.queues import release_slot_and_connection
from games.models import Race
from tests.features.events.hall import Hall
from tests.people import PASSWORD, Person, ok, rows
from tests.shared import PATIENCE

SIGN_UP = {"username": "Cy", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def phone(db):
    return Client(enforce_csrf_checks=True)


def filled(phone, page, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', phone.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def tap_twice(phone, path, form, *, first_response_arrives):
    cookies = deepcopy(phone.cookies)
    first = phone.post(path, form)
    if not first_response_arrives:
        phone.cookies = cookies
    assert phone.post(path, form).url == first.url
    return first.url


@pytest.mark.parametrize("first_response_arrives", [False, True])
class TestASecondTap:
    def test_seats_a_guest_once(self, phone, ada, first_response_arrives):
        link = f"/r/{(code := ada.host())}/"

        tap_twice(
            phone,
            link,
            filled(phone, link, name="Gil"),
            first_response_arrives=first_response_arrives,
        )

        assert [name for _, name in rows(ada.race(code), "name")] == ["Ada", "Gil"]
        assert phone.get(link).context["user"].name == "Gil"

    @pytest.mark.parametrize("path", ["/solo/", "/bot/"])
    def test_makes_one_game(self, phone, path, first_response_arrives):
        game = tap_twice(
            phone, path, filled(phone, "/"), first_response_arrives=first_response_arrives
        )

        assert game == Race.objects.get().get_absolute_url()
        assert phone.get(game).context["snapshot"]["you"] == User.objects.get().player

    def test_signs_up_once_and_signs_in(self, phone, first_response_arrives):
        form = filled(phone, "/accounts/signup/", **SIGN_UP)

        tap_twice(phone, "/accounts/signup/", form, first_response_arrives=first_response_arrives)

        assert phone.get("/").context["user"].username == "Cy"

    def test_makes_one_token(self, phone, first_response_arrives):
        phone.force_login(actions.admit_guest("Gil"))
        form = filled(phone, "/accounts/")

        page = tap_twice(phone, "/accounts/", form, first_response_arrives=first_response_arrives)

        key = re.search(r'id="key" value="(\w+)', phone.get(page).text)[1]
        assert Token.objects.get().digest == Token.digest_of(key)


def test_a_form_from_a_new_page_or_with_other_fields_acts_again(phone):
    form = filled(phone, "/")
    phone.post("/solo/", form)
    form = filled(phone, "/")

    games = {phone.post("/solo/", form | more).url for more in ({}, {"undo": "off"}, {"visit": 1})}

    assert (len(games), Race.objects.count()) == (3, 4)


def test_a_refused_form_can_be_sent_again(phone, settings):
    form = filled(phone, "/accounts/signup/", **SIGN_UP)
    settings.SIGNUP = "closed"
    assert "Sign-up is closed" in phone.post("/accounts/signup/", form).text
    settings.SIGNUP = "open"

    assert phone.post("/accounts/signup/", form).url == "/"


def test_another_browser_that_repeats_a_form_is_not_signed_in_by_it(phone):
    form = filled(phone, "/accounts/signup/", **SIGN_UP)
    phone.post("/accounts/signup/", form)

    assert not Client(enforce_csrf_checks=True).post("/accounts/signup/", form).cookies


def test_the_api_does_a_write_once_for_each_key_and_person(ada, bob):
    def create(person, key):
        headers = {"Idempotency-Key": key}
        return ok(person.client.post("/api/v1/races/", {}, "application/json", headers=headers))

    first, repeat, second, others = (
        create(ada, "1"),
        create(ada, "1"),
        create(ada, "2"),
        create(bob, "1"),
    )

    assert first == repeat
    assert len({race["code"] for race in (first, second, others)}) == Race.objects.count() == 3


def test_repeating_the_request_that_made_a_token_does_not_show_it_again(phone):
    phone.force_login(actions.admit_guest("Gil"))
    form = filled(phone, "/accounts/")

    pages = [phone.post("/accounts/", form, follow=True).text for _ in range(2)]

    assert ["Your new token" in page for page in pages] == [True, False]
    assert Token.objects.count() == 1


def test_the_cache_is_given_no_cookie_and_no_token(phone, ada, monkeypatch):
    given, store = [], cache.set
    monkeypatch.setattr(cache, "set", lambda *args: (given.append(args), store(*args)))
    phone.post("/accounts/signup/", filled(phone, "/accounts/signup/", **SIGN_UP))
    body, headers = {"username": "ada", "password": PASSWORD}, {"Idempotency-Key": "1"}
    first, repeat = (
        ok(ada.client.post("/api/v1/tokens/", body, "application/json", headers=headers))["token"]
        for _ in range(2)
    )

    assert (first, len(given)) == (repeat, 2)
    for secret in (first, phone.cookies["sessionid"].value):
        assert secret.encode() not in pickle.dumps(given)


def test_a_key_gives_nobody_the_token_of_another_visitor(db):
    def become_guest():
        body, headers = {"name": "Gil"}, {"Idempotency-Key": "1"}
        return Person().client.post("/api/v1/guests/", body, "application/json", headers=headers)

    assert ok(become_guest()) != ok(become_guest())


@pytest.mark.django_db(transaction=True)
def test_a_second_tap_that_cuts_the_first_off_midway_gets_its_answer(phone, monkeypatch):
    body = urlencode(filled(phone, "/accounts/signup/", **SIGN_UP)).encode()
    headers = [
        (b"host", b"testserver"),
        (b"cookie", f"csrftoken={phone.cookies['csrftoken'].value}".encode()),
        (b"content-type", b"application/x-www-form-urlencoded"),
    ]
    hashing, tapped_again, set_password = Event(), Event(), User.set_password

    def slowly(user, password):
        release_slot_and_connection()  # as the real hasher does
        hashing.set()
        assert tapped_again.wait(PATIENCE)
        set_password(user, password)

    monkeypatch.setattr(User, "set_password", slowly)
    # The second calls this when it begins to wait for the first.
    monkeypatch.setattr(idempotency, "release_slot_and_connection", tapped_again.set)

    async def tap_twice():
        first, second = (
            HttpCommunicator(protocols["http"], "POST", "/accounts/signup/", body, headers)
            for _ in range(2)
        )
        await first.send_input({"type": "http.request", "body": body})
        await asyncio.to_thread(hashing.wait, PATIENCE)
        await first.send_input({"type": "http.disconnect"})
        answer = asyncio.create_task(second.get_response(timeout=PATIENCE))
        await first.wait(PATIENCE)
        return await answer

    answer = asyncio.run(tap_twice())

    assert answer["status"] == 302
    assert any(value.startswith(b"sessionid=") for _, value in answer["headers"])
    assert User.objects.get().last_login


def test_a_halls_long_answer_is_kept_in_a_fraction_of_its_size(ada):
    """Each press at the desk is answered with the whole event."""
    path = f"/api/v1/events/{Hall(ada, 300).code}/hold/"

    with patch.object(cache, "set", wraps=cache.set) as keep:
        first = ada.client.post(path, {}, "application/json", headers={"Idempotency-Key": "a"})
    again = ada.client.post(path, {}, "application/json", headers={"Idempotency-Key": "a"})

    assert len(keep.call_args.args[1]) < len(first.content) / 2
    assert (again.status_code, again.content) == (200, first.content)
