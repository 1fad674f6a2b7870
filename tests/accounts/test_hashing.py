"""The real hasher, which the other tests replace with a quick one."""

import multiprocessing

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.test import Client

from accounts.hashers import HASHING
from accounts.models import User
from emperor_site import settings as real
from emperor_site.common import limits, rates
from tests.people import PASSWORD, Person, ok, refusal


@pytest.fixture(autouse=True)
def real_hasher(settings, db):
    settings.PASSWORD_HASHERS = real.PASSWORD_HASHERS


def sign_in(password=PASSWORD):
    return Person().post("tokens/", username="ada", password=password)


def test_a_password_is_hashed_in_a_side_process_at_owasps_minimum(site, visitor):
    before = set(multiprocessing.active_children())

    ok(site.post(visitor, "accounts/", username="ada", password=PASSWORD))

    assert len(set(multiprocessing.active_children()) - before) == 1
    assert User.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert ok(site.post(visitor, "tokens/", username="ada", password=PASSWORD))["player"] == "ada"
    assert site.post(visitor, "tokens/", username="ada", password="no").status_code == 401


def test_a_hash_of_the_first_release_verifies_and_stays():
    old = Argon2PasswordHasher()
    hashed = old.encode(PASSWORD, old.salt())
    User(username="ada", password=hashed).save()

    assert refusal(sign_in("another one")) == (401, "bad_credentials")
    assert ok(sign_in())["player"] == "ada"
    assert User.objects.get().password == hashed


def test_a_full_queue_refuses_and_counts_as_no_try(settings, monkeypatch):
    Person.member("ada")
    settings.THROTTLE = settings.AXES_ENABLED = True
    monkeypatch.setattr(limits, "SIGN_INS", rates.Rate(1, 0.001, "Too many."))

    with monkeypatch.context() as crowd:
        crowd.setattr(HASHING, "places", 0)
        answers = [sign_in() for _ in range(settings.AXES_FAILURE_LIMIT + 1)]

    assert {(*refusal(answer), answer.json()["busy"]) for answer in answers} == {
        (429, "rate_limited", True)
    }
    assert all(1 <= answer.json()["retry_after"] <= 6 for answer in answers)
    assert ok(sign_in())["player"] == "ada"


def test_a_form_that_meets_a_full_queue_is_kept_as_text(monkeypatch):
    monkeypatch.setattr(HASHING, "places", 0)
    typed = {"username": "ada", "password1": '"><b>x 12345', "password2": '"><b>x 12345'}

    page = Client().post("/accounts/signup/", typed)

    assert (page.status_code, page["Cache-Control"]) == (429, "no-store")
    assert "Many people are signing in just now." in page.text
    assert 'name="password1" value="&quot;&gt;&lt;b&gt;x 12345"' in page.text
    assert not User.objects.exists()
