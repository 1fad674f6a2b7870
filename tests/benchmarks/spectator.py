"""What a spectator of 64 busy players is sent, and how smoothly Chromium draws it."""

import time

from playwright.sync_api import sync_playwright

from tests.benchmarks.bursts import WON
from tests.benchmarks.clients import listening
from tests.benchmarks.table import rate
from tests.browser import chromium
from tests.browser.visitor import DESKTOP, UPRIGHT, Visitor

SECONDS = 15
FRAME_TIMES = """async (seconds) => {
  const times = [await new Promise(requestAnimationFrame)];
  const until = times[0] + 1000 * seconds;
  while (times.at(-1) < until) times.push(await new Promise(requestAnimationFrame));
  return times;
}"""


def spectator(site):
    print("A spectator of 64 players, at a move a second each")
    with site.server() as target, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find())
        people = target.guests(64)
        code = target.start_race(people, seed=WON["seed"], seats=64)
        with listening([target.door(code, one, WON["moves"]) for one in people], per_second=1):
            for viewport in (DESKTOP, UPRIGHT):
                watcher = Visitor(browser.new_context(viewport=viewport).new_page())
                frames = watcher.frames("received")
                watcher.page.goto(f"{target.url}/r/{code}/")
                watcher.page.wait_for_timeout(3000)
                frames.clear()
                start, times = time.monotonic(), watcher.page.evaluate(FRAME_TIMES, SECONDS)
                kilobytes = sum(map(len, frames)) / 1000 / (time.monotonic() - start)
                drawn = watcher.page.locator("#gallery .board:has([data-card])").count()
                print(
                    f"  {viewport['width']}x{viewport['height']}: {kilobytes:.1f} kB/s, "
                    f"{rate(times):.0f} frames a second, {drawn} boards drawn",
                    flush=True,
                )
                watcher.page.context.close()
