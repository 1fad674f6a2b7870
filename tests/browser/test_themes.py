"""The felt, the back and the faces that a device chooses."""

import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.vectors import vector

WON = vector("won")
# The felt as the body appears, which is before anything can be painted.
NOTE_FIRST_FELT = """new MutationObserver(() => {
  if (document.body) window.firstFelt ??= document.documentElement.dataset.felt ?? "none";
}).observe(document, { childList: true, subtree: true })"""
FETCHED_BACKS = """() => performance.getEntriesByType("resource")
  .flatMap(({ name }) => /backs\\/(\\w+)/.exec(name)?.[1] ?? [])"""


def test_a_theme_applies_at_once_is_remembered_and_is_fetched_only_when_used(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.table.board()
    page, table = player.page, player.table.element
    queen = table.locator('[data-card="QD"]')
    assert page.evaluate(FETCHED_BACKS) == []
    expect(queen).to_have_css("background-image", re.compile("data:image/svg"))

    player.press("Help and options")
    for choice in "Blue", "Stars", "Four colours", "Large faces":
        page.get_by_label(choice, exact=True).check()

    expect(queen).to_have_css("color", "rgb(189, 78, 0)")
    audit(player, "a chosen theme")

    page.add_init_script(NOTE_FIRST_FELT)
    page.reload()

    expect(queen.locator(".large-rank")).to_be_visible()
    expect(queen).to_have_css("color", "rgb(189, 78, 0)")
    expect(page.locator('meta[name="theme-color"]')).to_have_attribute("content", "#0f2744")
    expect(table.locator(".face-down").first).to_have_css("background-image", re.compile("stars"))
    assert page.evaluate("firstFelt") == "blue"
    assert set(page.evaluate(FETCHED_BACKS)) <= {"stars"}
