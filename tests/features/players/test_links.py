"""A row of standings leads to an account, whatever key it was played under."""

from accounts.actions import sign_up
from games.features.moderation.actions import suspend
from games.features.user_data.actions import delete_account
from tests.admin.helpers import url
from tests.people import PASSWORD, Person
from tests.results import finish


def profiles(code):
    return [row["profile"] for row in Person().race(code)["standings"]]


def test_it_follows_a_renamed_member_and_not_whoever_takes_the_name(admin, cy, bob):
    code = finish((cy, 0), (bob, 0))

    admin.post(url(cy.user), {"username": "Cydney", "is_active": "on"})
    Person.member("cy")

    assert profiles(code) == ["cydney", "bob"]


def test_it_follows_a_guest_who_signs_up(bob):
    guest = Person.guest("Gil")
    code = finish((guest, 0), (bob, 0))
    assert profiles(code) == [None, "bob"]

    sign_up("Gilbert", PASSWORD, guest.user)

    assert profiles(code) == ["gilbert", "bob"]


def test_a_deleted_or_suspended_account_has_none(ada, bob, cy):
    code = finish((ada, 0), (bob, 0), (cy, 0))

    delete_account(ada.user)
    suspend(bob.user)

    assert profiles(code) == [None, None, "cy"]
