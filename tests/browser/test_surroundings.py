"""Old browsers, forced colours, and a line on which something does not get through."""

import pytest
from playwright.sync_api import expect

from tests.browser.resources import TRACK_RESOURCES
from tests.browser.table import GREYS
from tests.vectors import vector

_REFUSE_SOCKETS = """globalThis.WebSocket = class {
  static OPEN = 1;
  constructor() { setTimeout(() => this.onclose({ code: 1006 })); }
  close() {}
};"""


def test_a_browser_that_is_too_old_is_told_so(visit):
    visitor = visit("/rules/")
    expect(visitor.page.get_by_role("alert")).to_have_count(0)

    visitor.page.add_init_script("delete globalThis.structuredClone")
    visitor.page.reload()

    expect(visitor.page.get_by_role("alert")).to_contain_text("too old for Emperor")


def test_blocked_sockets_are_named(visit, scripts):
    [host] = scripts("Hana")
    visitor = visit()
    visitor.page.add_init_script(_REFUSE_SOCKETS)

    visitor.go(host.host())

    visitor.sees("WebSockets are not getting through")


def test_no_socket_is_tried_while_the_server_does_not_answer(visit, scripts):
    """Firefox would hold the next one back, for longer than a round waits after a restart."""
    [host] = scripts("Hana")
    visitor = visit()
    visitor.tolerate("net::ERR_FAILED")
    visitor.page.add_init_script(_REFUSE_SOCKETS + TRACK_RESOURCES)
    visitor.page.route("**/healthz", lambda route: route.abort())
    visitor.go(host.host())

    for _ in range(2):
        visitor.page.wait_for_event("requestfailed", lambda request: "healthz" in request.url)

    assert visitor.page.evaluate("sockets.length") == 1
    expect(visitor.page.get_by_text("WebSockets are not getting through")).to_be_hidden()


def test_one_can_join_before_the_script_has_come(visit, scripts):
    [host] = scripts("Hana")
    link, visitor = host.host(), visit()
    visitor.page.route("**/app/main.*.js", lambda route: route.fulfill(body=""), times=1)
    visitor.tolerate("module script")

    visitor.go(link)

    visitor.sees("Hana’s race")
    expect(visitor.page.get_by_role("button")).to_have_text(["Join"])
    visitor.join_by_form("Ada")


@pytest.mark.screenshots
def test_under_a_forced_dark_mode_black_suits_stay_dark_on_light_paper(visit):
    player = visit()
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    player.play_solo(seed=vector("won")["seed"])
    player.table.board()

    spade = player.table.element.locator('[data-card="3S"]')
    greys = sorted(spade.evaluate(GREYS, list(spade.screenshot())))

    assert greys[len(greys) // 20] < 80 < 180 < greys[len(greys) // 2]


def test_high_contrast_leaves_the_felt_and_the_outlines_of_empty_piles(visit):
    player = visit().play_solo(seed=vector("won")["seed"])
    player.table.board()

    player.page.emulate_media(forced_colors="active")
    looks = player.table.evaluate("(table) => getComputedStyle(table).backgroundImage")
    outline = player.table.pile("w").evaluate(
        "(pile) => getComputedStyle(pile, '::before').boxShadow"
    )
    player.page.emulate_media(forced_colors="none")

    assert "none" not in (looks, outline)
