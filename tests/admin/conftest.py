import pytest
from django.test import Client

from accounts.models import User


@pytest.fixture
def admin(db):
    """A browser in which a superuser is signed in."""
    client = Client()
    client.force_login(User.objects.create_superuser("root"))
    return client
