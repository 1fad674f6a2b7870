import pytest
from django.test import Client

from accounts.actions import admit_guest


@pytest.fixture
def guest(db):
    client = Client()
    client.force_login(admit_guest("Zoë"))
    return client
