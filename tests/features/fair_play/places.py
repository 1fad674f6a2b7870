"""People at addresses and in browsers of a test's choosing."""

from django.test import Client

from games.features.fair_play.accesses import store_accesses
from tests.people import Person


def in_browser(person, address, browser):
    """The same person, signed in with a cookie and no token. `Person()` stays signed out."""
    there = Person(person.player, person._token)
    there.client = Client(REMOTE_ADDR=address)
    there.client.cookies["browser"] = browser
    if person.player:
        there.client.force_login(person.user)
    return there


def store_all():
    """What the job does, for a test that runs no worker."""
    while store_accesses():
        pass
