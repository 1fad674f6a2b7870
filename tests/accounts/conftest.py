import pytest
from django.test import Client

from accounts.actions import admit_guest
from accounts.models import User


@pytest.fixture
def member(ada):
    """A browser in which Ada is signed in."""
    client = Client()
    client.force_login(User.objects.get(username="Ada"))
    return client


@pytest.fixture
def guest(db):
    client = Client()
    client.force_login(admit_guest("Zoë"))
    return client
