"""Chromium against a real `emperor serve`. A console error or a server traceback fails the test."""

import os
import shutil
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

pytest.register_assert_rewrite(
    "tests.browser.audit", "tests.browser.visitor", "tests.browser.table"
)

from tests.browser.network import WHEN_CUT, Network  # noqa: E402
from tests.browser.scripts import Script  # noqa: E402
from tests.browser.visitor import DESKTOP, Visitor  # noqa: E402
from tests.server import Server  # noqa: E402

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(
            "The browser tests need `chromium` on PATH. On Debian: `apt install chromium`. "
            "Elsewhere, link that name to any Chromium or Chrome."
        )
    return {**browser_type_launch_args, "executable_path": chromium}


@pytest.fixture(scope="session")
def running_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def base_url(running_server):
    return running_server.url


@pytest.fixture
def server(running_server):
    already_logged = len(running_server.log)
    yield running_server
    log = running_server.log[already_logged:]
    assert "Traceback" not in log, log


@pytest.fixture
def network(server):
    with Network(server.port) as network:
        yield network


@pytest.fixture
def scripts(server):
    """Makes a guest of each name, who plays through the API."""
    return lambda *names: [Script(server, name) for name in names]


@pytest.fixture
def visit(server, new_context):
    """Opens a browser with cookies of its own. Keywords are those of Playwright's contexts."""
    visitors = []

    def visit(path="/", *, through=server, autoplay=False, **options):
        # Most tests play a fixed line of moves, which autoplay would add to.
        choices = [] if autoplay else [{"name": "autoplay", "value": "false"}]
        state = {"origins": [{"origin": through.url, "localStorage": choices}]}
        context = new_context(**{"viewport": DESKTOP, "storage_state": state, **options})
        visitors.append(visitor := Visitor(context.new_page()))
        if isinstance(through, Network):
            for complaint in WHEN_CUT:
                visitor.tolerate(complaint)
        visitor.page.goto(urljoin(through.url, path))
        return visitor

    yield visit
    assert [error for visitor in visitors for error in visitor.errors] == []
