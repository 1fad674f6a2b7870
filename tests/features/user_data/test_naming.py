import pytest

from accounts.models import User
from tests.people import Person, ok, refusal


@pytest.fixture
def guest(db):
    return Person.guest("Guest 123")


def test_a_guests_new_name_reaches_races_that_are_not_over(guest):
    over, running, waiting = guest.start(), guest.start(), guest.host()
    ok(guest.do("resign", over))

    assert ok(guest.post("me/name/", name=" Zoë  K "))["name"] == "Zoë K"

    names = [guest.race(code)["standings"][0]["name"] for code in (over, running, waiting)]
    assert names == ["Guest 123", "Zoë K", "Zoë K"]


def test_a_bad_name_and_a_member_are_refused(guest, ada):
    assert refusal(guest.post("me/name/", name="x" * 31)) == (400, "invalid")
    assert refusal(ada.post("me/name/", name="Bea")) == (403, "not_allowed")


@pytest.mark.parametrize(
    ("back", "expected"), [("/rules/", "/rules/"), ("//example.org/", "/"), ("home", "/")]
)
def test_the_form_leads_back_within_the_site(client, guest, back, expected):
    client.force_login(User.objects.get())
    assert client.post("/accounts/name/", {"name": "Bea", "next": back}).url == expected
    assert "A name is 1 to 30" in client.post("/accounts/name/", {"name": " "}, follow=True).text
    assert User.objects.get().name == "Bea"
