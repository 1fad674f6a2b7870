import pytest

from accounts.models import User


@pytest.fixture
def member(client, ada):
    """A browser in which Ada is signed in."""
    client.force_login(User.objects.get(username="Ada"))
    return client
