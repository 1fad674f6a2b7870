"""One short race in each of the engines that the other browser tests leave out."""

from selenium.webdriver import ActionChains

from tests.browser.scripts import Script
from tests.browser.table import POINTS, spots_of
from tests.engines.looking import shown
from tests.server import wait_until
from tests.vectors import moves_to, vector

_NOTE_ERRORS = "window.errors = []; addEventListener('error', (one) => errors.push(one.message))"
_HEADLINE = "return document.querySelector('.results h1')?.textContent"


def play(driver, seq, move, *, drags):
    table = shown(driver, "#table")
    script = f"({POINTS})(arguments[0], arguments[1]).then(arguments[2])"
    points = driver.execute_async_script(script, table, spots_of(move))
    actions = ActionChains(driver, duration=20)
    pointer = actions.w3c_actions.pointer_action
    for index, (x, y) in enumerate(points):
        pointer.move_to_location(round(x), round(y))
        if drags and len(points) == 2:
            pointer.pointer_up() if index else pointer.pointer_down().move_by(4, 12)
        else:
            pointer.click()
    actions.perform()
    shown_seq = "return document.querySelector('#table')?.dataset.seq"  # none once the game is won
    wait_until(lambda: driver.execute_script(shown_seq) in (None, str(seq)))


def test_a_guest_joins_taps_drags_and_wins(server, driver):
    host = Script(server, "Host")
    link = host.host(seed=vector("won")["seed"], target=2)
    driver.get(link)
    driver.execute_script("localStorage.autoplay = localStorage.tips = false")
    shown(driver, "[name=name]").send_keys("Ada")
    shown(driver, ".enter button").click()
    shown(driver, "#seats .you")
    driver.execute_script(_NOTE_ERRORS)

    host.do("start", link)
    shown(driver, '#table[data-seq="0"] [data-card]')
    black = shown(driver, '#table [data-card$="S"]').value_of_css_property("color")
    felt = shown(driver, ".arena").value_of_css_property("background-color")
    for seq, move in enumerate(moves_to(2), start=1):
        play(driver, seq, move, drags=seq % 2)
    host.do("resign", link)

    wait_until(lambda: driver.execute_script(_HEADLINE) == "You win!")
    shown(driver, "#open-replay").click()
    shown(driver, "#replay [data-card]")
    assert ("15, 19, 28" in black, "10, 49, 37" in felt) == (True, True)
    assert driver.execute_script(
        "return [errors, document.querySelector('body > [role=alert]')]"
    ) == [[], None]
