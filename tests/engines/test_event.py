"""Two rounds of an event, in each of the other engines."""

from tests.browser.network import Network
from tests.browser.scripts import Script, code_of
from tests.browser.visitor import PASSWORD
from tests.engines.looking import shown
from tests.server import wait_until

# A page load would forget them.
_NOTE_THE_NOTES = """
window.notes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  notes.push(this.frequency.value);
  start.call(this, at);
};
"""
_HAS_ITS_PICTURES = "return [...document.images].every((one) => one.complete)"
CALL = [659, 523, 784]


def test_a_waiting_guest_is_called_to_each_round_and_back_with_no_request(server, driver):
    is_firefox = driver.name == "firefox"
    olga = Script(server, "Olga" if is_firefox else "Oskar", PASSWORD)
    rules = {"countdown": 0, "winnable": False}
    link = olga.post("events/", name="Club night", pause=600, race_settings=rules)["url"]

    with Network(server.port) as network:
        driver.get(link.replace(server.url, network.url))
        driver.execute_script("localStorage.autoplay = false")
        shown(driver, "[name=name]").send_keys("Ada")
        shown(driver, ".enter button").click()
        shown(driver, "#seats .you")
        driver.execute_script(_NOTE_THE_NOTES)
        wait_until(lambda: driver.execute_script(_HAS_ITS_PICTURES))
        olga.post(f"events/{code_of(link)}/chat/", text="Good luck")
        shown(driver, "#chat-messages li")
        network.asked.clear()

        for number in 1, 2:
            race = olga.post(f"events/{code_of(link)}/start/")["race"]
            shown(driver, '#table[data-seq="0"] [data-card]')
            assert driver.current_url == f"{network.url}/r/{race}/"
            if is_firefox:  # the only one that says, with no loudspeaker, whether it would sound
                notes = driver.execute_script("return notes")
                assert [note for note in notes if note in CALL] == CALL * number

            for button in ("#done", "dialog[open] .danger", ".onward a"):
                shown(driver, button).click()
            shown(driver, "#standings .you")
            wait_until(lambda: driver.execute_script(_HAS_ITS_PICTURES))
            assert network.asked == [f"/ws/v1/races/{race}/?start=changes"]
            network.asked.clear()
