"""Two rounds of an event over a slow network, in each of the other engines."""

import time

from tests.browser.network import Network
from tests.browser.scripts import Script, code_of
from tests.browser.visitor import PASSWORD
from tests.engines.looking import shown
from tests.server import wait_until

# The counts outlast the page.
_COUNT_LEAVING_AND_NOTES = """
sessionStorage.left = sessionStorage.notes = 0;
addEventListener("beforeunload", () => sessionStorage.left++);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { sessionStorage.notes++; start.call(this, at); };
"""


def test_a_waiting_guest_is_called_to_each_round_and_goes_there_once(server, driver):
    is_firefox = driver.name == "firefox"
    olga = Script(server, "Olga" if is_firefox else "Oskar", PASSWORD)
    link = olga.post("events/", name="Club night", pause=6, race_settings={"countdown": 0})["url"]
    route = f"events/{code_of(link)}"

    def is_taken_into_a_round():
        waiting_at = driver.current_url
        # Each message renders the page again. The driver is left alone: it waits for a load to end.
        for _ in range(10):
            olga.post(f"{route}/chat/", text="Good luck")
            time.sleep(0.3)
        wait_until(lambda: driver.current_url != waiting_at)
        network.delay = 0
        shown(driver, '#table[data-seq="0"] [data-card]')
        return driver.execute_script("return [sessionStorage.left, sessionStorage.notes]")

    with Network(server.port) as network:
        driver.get(link.replace(server.url, network.url))
        shown(driver, "[name=name]").send_keys("Ada")
        shown(driver, ".enter button").click()
        shown(driver, "#entrants .you")
        driver.execute_script(_COUNT_LEAVING_AND_NOTES)
        network.delay = 0.5
        olga.post(f"{route}/start/")
        left, notes = is_taken_into_a_round()
        assert left == "1"
        if is_firefox:  # the only one that says, with no loudspeaker, whether it would sound
            assert notes == "3"
            for button in ("#done", "dialog[open] .danger"):
                shown(driver, button).click()
            shown(driver, "#event-points .you")
            driver.execute_script(_COUNT_LEAVING_AND_NOTES)
            assert is_taken_into_a_round() == ["1", "3"]
