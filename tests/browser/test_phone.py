"""The options for a phone, a screen that stays awake, and the site when it is offline."""

import pytest
from playwright.sync_api import expect

from tests.browser.resources import TRACK_RESOURCES
from tests.browser.visitor import SIDEWAYS, UPRIGHT
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won")

HOLD_A_CLICK = """addEventListener("click", (click) => {
  click.preventDefault();
  window.held = click.target;
}, { once: true })"""


def choose(player, *options):
    player.press("Help and options")
    for option in options:
        player.page.get_by_label(option).check()
    player.press("Close")


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS], ids=str)
def test_the_stock_lies_in_the_corner_of_either_thumb(visit, viewport):
    player = visit(viewport=viewport, has_touch=True).play_solo(seed=WON["seed"])
    player.table.play(["draw"] * 3, by=player.table.tap)
    stock = player.table.pile("stock")
    right, table = stock.bounding_box(), player.table.element.bounding_box()

    choose(player, "Stock on the left")

    player.table.board()
    left = stock.bounding_box()
    table_for_left = player.table.element.bounding_box()
    assert left["x"] - table_for_left["x"] < 20
    assert table["x"] + table["width"] - right["x"] - right["width"] < 20
    assert table["y"] + table["height"] - left["y"] - left["height"] < 20
    # Only the controls lie between it and the screen's edge.
    assert max(left["x"], viewport["width"] - right["x"] - right["width"]) < 70
    assert viewport["height"] - left["y"] - left["height"] < 70
    player.table.tap("w-t1")
    player.sees("needs a")  # the top card was picked up, and not one under it


def test_one_tap_moves_and_a_hidden_clock_are_remembered(visit):
    player = visit(viewport=UPRIGHT, has_touch=True).play_solo(seed=WON["seed"])
    choose(player, "One-tap moves", "Hide the clock")
    player.page.reload()
    player.table.wait_for(seq=0)

    player.page.touchscreen.tap(*player.table.point("t4"))

    player.table.wait_for(seq=1)
    assert player.table.board()["columns"][1]["cards"] == ["QD", "JS"]
    expect(player.page.locator("#clock")).to_be_hidden()


def test_an_upright_phone_has_cards_twice_as_high_as_wide_with_large_ranks(visit):
    player = visit(viewport=UPRIGHT).play_solo(seed=WON["seed"])
    card = player.table.cards("t1")
    assert card.bounding_box()["height"] >= 66
    assert card.locator(".rank").bounding_box()["height"] >= 14
    assert player.table.pile("stock").bounding_box()["width"] >= 44


def test_the_screen_stays_awake_until_the_result(visit):
    player = visit()
    player.page.add_init_script(TRACK_RESOURCES)
    player.play_solo()
    assert player.page.evaluate("locks") == 1
    player.resign()
    player.sees("Results")
    assert player.page.evaluate("locks") == 0


def test_a_page_that_cannot_be_reached_says_so_and_comes_back(visit):
    visitor = visit("/", service_workers="allow")
    visitor.page.evaluate("navigator.serviceWorker.ready.then(() => {})")

    visitor.page.context.set_offline(True)
    visitor.go("/rules/")

    visitor.sees("Emperor cannot be reached")
    # Playwright may bring the page online before its worker, so the page's own try is held.
    visitor.page.evaluate(HOLD_A_CLICK)
    visitor.page.context.set_offline(False)
    wait_until(lambda: visitor.page.evaluate("'held' in window"))
    visitor.page.evaluate("setTimeout(() => held.click())")
    visitor.sees("How to play")
