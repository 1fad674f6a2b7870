"""Chromium against a real `emperor serve`. A console error or a server traceback fails the test."""

import os
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

pytest.register_assert_rewrite(
    "tests.browser.audit",
    "tests.browser.big_screen",
    "tests.browser.visitor",
    "tests.browser.table",
)

from tests.browser import chromium  # noqa: E402
from tests.browser.backstage import Backstage  # noqa: E402
from tests.browser.network import WHEN_CUT, Network  # noqa: E402
from tests.browser.scripts import Script  # noqa: E402
from tests.browser.tabs import Tabs  # noqa: E402
from tests.browser.visitor import Visitor  # noqa: E402
from tests.browser.waiting import PATIENCE_MS  # noqa: E402
from tests.server import Server  # noqa: E402

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    program = chromium.find()
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(
            "The browser tests need `chromium-headless-shell` or the slower `chromium` on PATH. "
            "Debian has both. Elsewhere, link the second name to any Chromium or Chrome."
        )
    arguments = [*chromium.ARGUMENTS, chromium.WITHOUT_PIXELS]
    return {**browser_type_launch_args, "executable_path": program, "args": arguments}


@pytest.fixture(scope="session")
def running_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def running_network(running_server):
    with Network(running_server.port) as network:
        yield network


@pytest.fixture(scope="session")
def backstage(running_server):
    with Backstage(running_server) as backstage:
        yield backstage


@pytest.fixture(scope="session")
def shared_tabs(browser):
    return Tabs(browser)


@pytest.fixture
def tabs(request, shared_tabs, launch_browser):
    """A test that is marked `screenshots` has a browser of its own, which draws its pages."""
    if request.node.get_closest_marker("screenshots"):
        with closing(launch_browser(args=chromium.ARGUMENTS)) as browser:
            yield Tabs(browser)
    else:
        yield shared_tabs


@pytest.fixture
def server(running_server):
    already_logged = len(running_server.log)
    yield running_server
    log = running_server.log[already_logged:]
    assert "Traceback" not in log, log


@pytest.fixture
def network(running_network):
    """Every test has it at the same address, so that what a tab has cached stays of use."""
    return running_network


@pytest.fixture
def one_day():
    """For tests of the daily deal. Just before midnight UTC, it waits for the new day."""
    while (now := datetime.now(UTC)).date() != (now + timedelta(minutes=3)).date():
        time.sleep(1)


@pytest.fixture
def scripts(server):
    """Makes a guest of each name, who plays through the API."""
    return lambda *names: [Script(server, name) for name in names]


@pytest.fixture
def visit(request, server, running_network, tabs):
    """Opens a browser with cookies of its own, at `path` or else at a blank page of the site.

    Autoplay is off, since most tests play a fixed line of moves, which it would add to.
    So are tips, which mark cards. Sound and motion are slow to make, and are on only in tests
    that are marked `animated`. A notice stays until it is replaced, or the test ends its timer.
    Other keywords are those of Playwright's contexts.
    """
    visitors = []
    is_animated = bool(request.node.get_closest_marker("animated"))

    def visit(path=None, *, through=server, autoplay=False, tips=False, **options):
        helps = {"autoplay": autoplay, "sound": is_animated, "tips": tips}
        options.setdefault("reduced_motion", "no-preference" if is_animated else "reduce")
        page = lent.enter_context(tabs.lend(through.url, helps=helps, **options))
        visitors.append(visitor := Visitor(page))
        lent.callback(visitor.stop_listening)
        if isinstance(through, Network):
            for complaint in WHEN_CUT:
                visitor.tolerate(complaint)
        if path:
            visitor.go(path)
        return visitor

    with ExitStack() as lent:
        yield visit
        errors = [error for visitor in visitors for error in visitor.errors]
        running_network.reset()
    assert errors == []
