import re

import pytest

from tests.people import Person
from tests.text import browser_of, words


def header(client):
    """Without the switch of languages."""
    links = re.search("(?s)<nav.*?</nav>", client.get("/rules/").text)[0]
    return re.sub('(?s)<details class="menu languages">.*?</details>', "", links)


def test_a_members_menu_leads_to_their_profile_and_account(member):
    menu = "Ada Profile Rules Inbox Events Account Sign out"
    assert words(header(member)) == f"Daily Leaderboard Rules {menu}"
    assert 'href="/players/ada/"' in header(member)


def test_a_guest_has_a_profile_too(db):
    guest = browser_of(Person.guest("Dee"))

    menu = "Dee Profile Rules Sign in Sign up"
    assert words(header(guest)) == f"Daily Leaderboard Rules Sign in Sign up {menu}"
    assert "Dee" in guest.get(re.search('href="(/players/.*?)"', header(guest))[1]).text


@pytest.mark.parametrize("mode", ["guests", "closed"])
def test_sign_up_is_offered_only_where_it_is_open(db, client, settings, mode):
    settings.SIGNUP = mode

    assert words(header(client)) == "Daily Leaderboard Rules Sign in Menu Rules Sign in"
