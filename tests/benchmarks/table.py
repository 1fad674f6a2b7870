"""The race page's weight, and the frame rate of a drag: `python -m tests.benchmarks.table`."""

import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.scripts import code_of
from tests.browser.visitor import DESKTOP, UPRIGHT, Visitor
from tests.server import Server, wait_until
from tests.vectors import TALL_COLUMN

MOST_BYTES = 200_000
LEAST_FRAMES_A_SECOND = 60
SLOWDOWN = 4
SCREENS = [(UPRIGHT, 2), (DESKTOP, 1)]  # with their pixel ratios
CASES = [(0, 0), (1, 0), (13, 0), (13, 3)]  # cards, and bots that move meanwhile
DRAGS = 5
DRAG_SECONDS = 2

LOADS = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .map(({ name, transferSize, encodedBodySize }) => [name, transferSize, encodedBodySize])"""

# The time of every frame in which a finger is down, and where the dragged cards are.
RECORD = """() => {
  window.dragFrames = [];
  const carriers = document.getElementsByClassName("carried");
  let down = false;
  addEventListener("pointerdown", () => down = true);
  addEventListener("pointerup", () => down = false);
  const note = (time) => {
    if (down) dragFrames.push([time, carriers[0]?.style.transform]);
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""

LANDED = """async (table) => {
  await new Promise(requestAnimationFrame);
  await Promise.allSettled(table.getAnimations({ subtree: true }).map(({ finished }) => finished));
}"""


def host(browser, server, rivals, **options):
    player = Visitor(browser.new_context(**options).new_page())
    player.page.goto(server.url)
    player.be_guest("Player").create_race_by_form(seed=TALL_COLUMN["seed"], variant="rank-and-file")
    for seated in range(2, rivals + 2):
        with player.page.expect_response("**/bots/"):  # until then, another press is a repeat
            player.add_bot("strong")
        player.sees(f"{seated} of 8 seats")
    return player


def start(player):
    player.press("Start")
    player.table.wait_for(seq=0)


def weigh(browser, server, started):
    """As the host of a full race gets it with an empty cache."""
    player = host(browser, server, rivals=7)
    if started:
        start(player)
    cookies = player.page.context.storage_state()
    page = browser.new_context(storage_state=cookies).new_page()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(player.page.url, wait_until="networkidle")
    page.wait_for_timeout(1000)  # for what the page asks once its socket is open
    _, transfers, bodies = zip(*page.evaluate(LOADS), strict=True)
    foreign = [url for url in requested if not url.startswith(server.url)]
    print(
        f"{'Table' if started else 'Lobby'}: {sum(transfers) / 1000:.1f} kB with headers, "
        f"{sum(bodies) / 1000:.1f} kB without, in {len(transfers)} requests. "
        f"To other sites: {len(foreign)}."
    )
    page.context.close()
    player.page.context.close()
    return sum(transfers) < MOST_BYTES and not foreign


def rate(times):
    return (len(times) - 1) * 1000 / (times[-1] - times[0])


def stolen_seconds():
    """How long a virtual machine's average core has waited for its host. Only Linux tells."""
    if sys.platform != "linux":
        return float("nan")
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / os.cpu_count()


def wait_for_rest(table):
    """Until the last move is answered and its cards have landed."""
    expect(table.element).to_have_attribute("data-pending", "0")
    table.element.evaluate(LANDED)


def drag(browser, server, viewport, scale, cards, rivals):
    """With no cards the finger starts on an empty pile, which shows what the machine can do."""
    screen = {"viewport": viewport, "device_scale_factor": scale, "has_touch": True}
    player = host(browser, server, rivals, **screen)
    start(player)
    page, table = player.page, player.table
    table.set_autoplay(False)
    page.evaluate(RECORD)
    table.skip(TALL_COLUMN["moves"])
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def bots_moves():
        race = page.request.get(f"{server.url}/api/v1/races/{code_of(player.path)}/").json()
        return [row["seq"] for row in race["standings"] if row["kind"] == "bot"]

    wait_until(lambda: all(bots_moves()), seconds=120)  # they have done their thinking
    moves_before = sum(bots_moves())
    rates, whole_rates, lifts, costs = [], [], [], []
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    began, stolen_before = time.monotonic(), stolen_seconds()
    for _ in range(DRAGS):
        wait_for_rest(table)
        x, y = table.point("t3", depth=cards) if cards else table.point("f1")
        distance = viewport["width"] * 0.45
        gesture = {"x": x, "y": y, "xDistance": distance, "speed": round(distance / DRAG_SECONDS)}
        before = busy_seconds()
        devtools.send("Input.synthesizeScrollGesture", gesture | {"gestureSourceType": "touch"})
        busy = busy_seconds() - before
        times, places = zip(*page.evaluate("dragFrames.splice(0)"), strict=True)
        lifted = next((index for index, place in enumerate(places) if place), 1)
        assert len(set(places)) > 0.9 * (len(places) - lifted) or not cards, (
            "The cards stood still."
        )
        lifts.append(times[lifted] - times[lifted - 1])
        rates.append(rate(times[lifted:]))
        whole_rates.append(rate(times))
        costs.append(busy * 1000 / len(times))
        wait_for_rest(table)
        if len(table.board()["columns"][2]["cards"]) < 13:
            page.keyboard.press("u")
    stolen = (stolen_seconds() - stolen_before) / (time.monotonic() - began)
    print(
        f"Drag of {cards} at {viewport['width']}x{viewport['height']} while bots made "
        f"{sum(bots_moves()) - moves_before} moves: "
        f"{median(rates):.1f} frames a second (worst {min(rates):.1f}) after a lift of "
        f"{median(lifts):.0f} ms, {median(whole_rates):.1f} with it, and "
        f"{median(costs):.1f} ms of main thread each. CPU stolen: {stolen:.0%}."
    )
    page.context.close()
    return round(median(whole_rates)) >= LEAST_FRAMES_A_SECOND


def main():
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find())
        met = [
            *(drag(browser, server, *screen, *case) for screen in SCREENS for case in CASES),
            *(weigh(browser, server, started) for started in (False, True)),
        ]
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Chromium {browser.version}.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
