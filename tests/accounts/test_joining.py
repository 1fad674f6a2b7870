"""Signing up and in on the pages."""

import pytest

from accounts.models import User
from tests.people import PASSWORD, ok
from tests.reading import links_in

SIGN_UP = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}
SIGN_IN = {"username": "ada", "password": PASSWORD}


def profile_of_the_guest():
    return f"/players/{User.objects.get(kind='guest').player}/"


def test_every_error_of_a_sign_up_is_shown_at_once(ada, client):
    form = {"username": "ADA", "password1": "tiny!", "password2": "other", "email": "nowhere"}

    assert client.post("/accounts/signup/", form).context["form"].errors == {
        "username": ["That username is taken."],
        "password1": ["This password is too short. It must contain at least 8 characters."],
        "password2": ["The two passwords differ."],
        "email": ["Enter a valid email address."],
    }


def test_a_sign_up_may_give_an_email_address(client, visitor):
    client.post("/accounts/signup/", {**SIGN_UP, "email": " Zoe@Example.org "})
    ok(visitor.post("accounts/", username="ada", password=PASSWORD, email=" Ada@Example.org "))
    ok(visitor.post("accounts/", username="bob", password=PASSWORD, email=""))

    emails = User.objects.order_by("id").values_list("email", flat=True)
    assert list(emails) == ["zoe@example.org", "ada@example.org", ""]


@pytest.mark.parametrize("email", ["nowhere", "a@b.org\nBcc: c@d.org", "x" * 250 + "@b.org", 7])
def test_a_bad_email_address_makes_no_account(visitor, email):
    answer = visitor.post("accounts/", username="ada", password=PASSWORD, email=email)

    assert list(answer.json()["fields"]) == ["email"]
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("way", "form", "profile"),
    [("signup", SIGN_UP, "/players/zoe/"), ("login", SIGN_IN, "/players/ada/")],
)
@pytest.mark.parametrize(
    "spell", [str, lambda path: path.replace("guest~", "GUEST%7E") + "?page=2"]
)
def test_from_a_guests_profile_signing_up_or_in_leads_to_the_members(
    ada, guest, way, form, profile, spell
):
    page = guest.get(spell(profile_of_the_guest()))
    link = next(link for link in links_in(page) if link.startswith(f"/accounts/{way}/"))

    assert guest.post(link, form, follow=True).redirect_chain == [(profile, 302)]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("/accounts/", "/accounts/"),
        ("/accounts/delete/", "/accounts/"),
        ("/accounts/guest/link/?next=/rules/", "/rules/"),
        ("/daily/?variant=forty-thieves", "/daily/?variant=forty-thieves"),
        ("/players/bob/", "/players/bob/"),
    ],
)
def test_signing_in_from_any_other_page_leads_back(ada, bob, guest, start, end):
    link = next(link for link in links_in(guest.get(start)) if link.startswith("/accounts/login/"))

    assert guest.post(link, SIGN_IN, follow=True).redirect_chain[-1] == (end, 302)


def test_a_guests_old_profile_leads_them_and_nobody_else_to_their_new_one(ada, guest, client):
    old = profile_of_the_guest()
    code = ada.host(countdown=0)
    guest.post(f"/r/{code}/")
    ok(ada.do("start", code))

    guest.post("/accounts/signup/", SIGN_UP)

    assert (guest.get(old).url, client.get(old).status_code) == ("/players/zoe/", 404)


def test_a_guest_who_signs_in_to_the_admin_keeps_their_seat(ada, bob, guest):
    User.objects.filter(username="Ada").update(is_staff=True)
    guest.post(f"/r/{(code := bob.host())}/")

    guest.post("/admin/login/", SIGN_IN)

    assert [row["player"] for row in bob.race(code)["standings"]] == ["bob", "ada"]
