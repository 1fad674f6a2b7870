import os
import shutil
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.utils import timezone, translation
from hypothesis import settings

pytest.register_assert_rewrite("tests.people", "tests.sockets")

import tests.shared  # noqa: E402, F401  (before the workers start, so that they share one folder)
from accounts.actions import issue_token  # noqa: E402
from accounts.models import User  # noqa: E402
from emperor_site.common import steady  # noqa: E402
from games.features.fair_play import accesses  # noqa: E402
from games.races import dealing, heartbeat  # noqa: E402
from tests.people import PASSWORD, Person  # noqa: E402
from tests.server import prepared_data  # noqa: E402
from tests.sockets import running_site  # noqa: E402
from tests.vectors import vector  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Slow tests go first, so that others can run beside them."""
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A test that needs a missing program is skipped. In CI, that is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI does not allow: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """Migrating is slow, so on SQLite each process begins with a copy of a migrated database."""
    if connection.vendor == "sqlite":
        shutil.copy(prepared_data() / "emperor.sqlite3", connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(autouse=True)
def _no_earlier_accesses():
    """A test that runs no worker leaves them waiting, for the next one's job."""
    accesses._waiting.clear()


@pytest.fixture(autouse=True)
def _no_earlier_language():
    """The test client leaves its last request's language active in this thread."""
    translation.deactivate()


def _member(username, **fields):
    user = User.objects.create_user(username, password=PASSWORD, **fields)
    return Person(user.player, issue_token(user))


@pytest.fixture
def ada(db):
    return _member("Ada")


@pytest.fixture
def bob(db):
    return _member("bob")


@pytest.fixture
def cy(db):
    return _member("cy")


@pytest.fixture
def hal(db):
    return _member("hal", program=True)


@pytest.fixture
def robby(db):
    return _member("robby", program=True)


@pytest.fixture
def visitor(db):
    return Person()


@pytest.fixture
def site(transactional_db):
    """The ASGI application in this process, for sockets."""
    with running_site() as site:
        yield site


class Clock:
    """The server's clock, standing still until it is moved."""

    def __init__(self):
        self.now = timezone.now().replace(microsecond=0)

    def advance(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (timezone, steady):
        monkeypatch.setattr(module, "now", lambda: clock.now)
    monkeypatch.setattr(steady, "follow", lambda reference: None)
    monkeypatch.setattr(steady, "corrected", steady.SteadyClock().corrected)  # of no earlier test
    monkeypatch.setattr(heartbeat, "is_current", lambda now: True)  # the server ran meanwhile
    return clock


@pytest.fixture
def known_deal(monkeypatch, clock):
    """Every secret deal is that of the vector "won", and it is noon on 10 March 2027."""
    monkeypatch.setattr(dealing, "secret_seed", lambda: vector("won")["seed"])
    clock.now = clock.now.replace(year=2027, month=3, day=10, hour=12, minute=0, second=0)


@pytest.fixture
def member(client, ada):
    """A browser in which Ada is signed in."""
    client.force_login(User.objects.get(username="Ada"))
    return client


@pytest.fixture
def admin(db):
    """A browser in which a superuser is signed in."""
    client = Client()
    client.force_login(User.objects.create_superuser("root"))
    return client


@pytest.fixture
def moderator(db):
    user = User.objects.create_user("mod", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def throttled(settings, monkeypatch):
    """Turns a limit on, with nothing spent."""

    def throttle(rate):
        settings.THROTTLE = True
        monkeypatch.setattr(rate, "_buckets", {})

    return throttle
