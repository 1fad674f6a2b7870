"""Tabs that serve one test after another, since a new one must fetch and compile every script.

Each has cookies and storage of its own, and is emptied before it is lent again. Listen to a page
through its `Visitor`, who stops when the test ends.
"""

from collections import defaultdict
from contextlib import contextmanager, suppress
from types import MethodType
from unittest.mock import Mock

from playwright.sync_api import Error

from tests.browser.visitor import DESKTOP

BLANK_PAGE = "/healthz"  # on the site, so that the tab keeps its process and reaches the storage
_PLAIN = {"service_workers": "block"}  # one would outlast its test, and hide requests from it

_START_AFRESH = """({ autoplay, sound, tips }) => {
  localStorage.clear();
  sessionStorage.clear();
  if (!autoplay) localStorage.autoplay = false;
  if (!sound) localStorage.sound = "off";
  if (!tips) localStorage.tips = false;
}"""


class Tabs:
    def __init__(self, browser):
        self._browser = browser
        self._spare = defaultdict(list)

    @contextmanager
    def lend(self, site, *, helps, reduced_motion, viewport=DESKTOP, color_scheme=None, **device):
        """A page at the site's blank page, with autoplay, sound and tips as in `helps`.

        Other keywords are those of Playwright's contexts.
        """
        is_common = device.keys() <= {"has_touch", "is_mobile"}
        spare = self._spare[site, *sorted(device.items())] if is_common else []
        tab = spare.pop() if spare else _Tab(self._browser, site, device)
        tab.page.set_viewport_size(viewport)
        tab.page.emulate_media(color_scheme=color_scheme or "light", reduced_motion=reduced_motion)
        tab.page.evaluate(_START_AFRESH, helps)
        yield tab.page
        if is_common and tab.can_be_emptied():
            with suppress(Error):  # the page may be just leaving for another
                tab.empty()
                spare.append(tab)
        if tab not in spare:
            tab.context.close()


class _Tab:
    def __init__(self, browser, site, device):
        self.context = context = browser.new_context(base_url=site, **_PLAIN | device)
        self._blank_page = site + BLANK_PAGE
        self._context_changes = [
            *_watch(context, "add_init_script", "grant_permissions", "route", "set_offline"),
            *_watch(context.clock, "install", "set_fixed_time", "set_system_time"),
        ]
        self._open_page()

    def can_be_emptied(self):
        return not any(change.called for change in self._context_changes)

    def empty(self):
        if self.context.pages == [self.page] and not any(c.called for c in self._page_changes):
            self.page.goto(self._blank_page)
            self.page.mouse.move(0, 0)
            self.page.mouse.up()
        else:
            for page in self.context.pages:
                page.close()
            self._open_page()
        self.context.clear_cookies()

    def _open_page(self):
        self.page = self.context.new_page()
        self.page.goto(self._blank_page)
        self._page_changes = [
            *_watch(self.page, "add_init_script", "route", "route_web_socket"),
            *_watch(self.context, "new_cdp_session"),
        ]


def _watch(owner, *methods):
    """Notes the calls of methods whose effect would outlast a test."""
    for name in methods:
        setattr(owner, name, Mock(wraps=MethodType(getattr(type(owner), name), owner)))
    return [getattr(owner, name) for name in methods]
