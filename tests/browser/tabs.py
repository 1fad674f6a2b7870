"""Tabs that serve one test after another, since a new one must fetch and compile every script.

Each has cookies and storage of its own, and is emptied before it is lent again. Listen to a page
through its `Visitor`, who stops when the test ends.
"""

from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial

from playwright.sync_api import Error

from tests.browser import timers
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
        context.add_init_script(timers.script_to_hold(*timers.NOTICES))
        self._blank_page = site + BLANK_PAGE
        self._context_changes, self._page_changes, self._undoable = [], [], []
        _note(self._context_changes, context, "grant_permissions", "route", "set_offline")
        _note(self._context_changes, context.clock, "install", "set_fixed_time", "set_system_time")
        _note(self._undoable, context, "add_init_script")
        self._open_page()

    def can_be_emptied(self):
        return not self._context_changes

    def empty(self):
        while self._undoable:
            self._undoable.pop().close()
        for page in self.context.pages:
            if page != self.page or self._page_changes:
                page.close()
        if self.page.is_closed():
            self._open_page()
        else:
            self.page.goto(self._blank_page)
            self.page.mouse.move(0, 0)
            self.page.mouse.up()
        self.context.clear_cookies()

    def _open_page(self):
        self.page = self.context.new_page()
        self.page.goto(self._blank_page)
        _note(self._undoable, self.page, "add_init_script", "route")
        self._page_changes.clear()
        _note(self._page_changes, self.page, "route_web_socket")
        _note(self._page_changes, self.context, "new_cdp_session")


def _note(results, owner, *methods):
    """From now on, `results` gains what each call returns. These calls would outlast a test."""

    def call(method, *arguments, **options):
        results.append(method(owner, *arguments, **options))
        return results[-1]

    for name in methods:
        setattr(owner, name, partial(call, getattr(type(owner), name)))
