"""From a tapped link to a seat, on a slow mobile line: `python -m tests.benchmarks.link`."""

import time
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.scripts import Script
from tests.browser.visitor import UPRIGHT
from tests.server import Server

RUNS = 7
TYPING_MS = 1000
LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
_SHOWN = """(selector) => performance.getEntriesByName("first-contentful-paint").length &&
  [...document.querySelectorAll(selector)].some((one) => one.offsetParent)"""


def to_a_seat(browser, link):
    """Seconds until the form can be filled in, and until the seat is shown."""
    page = browser.new_context(viewport=UPRIGHT).new_page()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", LINE)
    start = time.monotonic()
    page.goto(link, wait_until="commit")
    page.wait_for_function(_SHOWN, arg=".lobby .enter")
    to_the_form = time.monotonic() - start
    page.wait_for_timeout(TYPING_MS)
    page.locator(".lobby .enter").evaluate(
        "(form) => (form.name.value = 'Ada', form.requestSubmit())"
    )
    page.wait_for_function(_SHOWN, arg="#seats .you")
    to_the_seat = time.monotonic() - start
    page.context.close()
    return to_the_form, to_the_seat


def main():
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find())
        host = Script(server, "Host")
        form, seat = zip(*(to_a_seat(browser, host.host()) for _ in range(RUNS)), strict=True)
    print(f"To the form {median(form):.2f} s, and to a seat {median(seat):.2f} s.")


if __name__ == "__main__":
    main()
