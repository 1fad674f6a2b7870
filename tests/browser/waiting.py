"""The commonest waits. `expect` describes the whole page after each look that fails, which is slow.

So these look without it, and leave it only to say what is wrong.
"""

from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

from tests.server import wait_until

PATIENCE_MS = 20_000


def appears(element):
    if not _comes(element, "visible"):
        expect(element).to_be_visible(timeout=1)


def has_attribute(element, name, value):
    if not _comes(element.and_(element.page.locator(f'[{name}="{value}"]')), "attached"):
        expect(element).to_have_attribute(name, value, timeout=1)


def first_of(page, caught):
    """Of a list that a route fills. Playwright calls a handler only while it is asked something."""
    return wait_until(lambda: page.evaluate("true") and caught)[0]


def _comes(element, state):
    try:
        element.wait_for(state=state, timeout=PATIENCE_MS)
    except TimedOut:
        return False
    return True
