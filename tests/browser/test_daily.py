"""The daily sprint, the calendar, and practice on a past day."""

import pytest
from playwright.sync_api import expect

from games.races.formats import SPRINT
from tests.browser.audit import audit
from tests.vectors import vector

LINE = SPRINT.settings["target"]


@pytest.mark.usefixtures("one_day")
def test_a_sprint_on_a_phone_leads_back_to_its_table_and_is_in_the_calendar(visit, backstage):
    backstage.stock_pool(vector("won", "forty-thieves"), "medium", LINE)
    player = visit("/daily/", viewport={"width": 360, "height": 740})
    player.follow("Forty Thieves sprint")
    player.fill("Your name", "Sprinter")
    player.press("Play the sprint")
    player.table.wait_for(seq=0)
    expect(player.button("Start over")).to_be_hidden()
    player.resign()
    back = player.page.get_by_role("link", name="See the day\u2019s table").bounding_box()
    assert player.button("New deal").bounding_box()["y"] >= back["y"] + back["height"]

    player.follow("See the day\u2019s table")
    expect(player.page.locator("#sprint-forty-thieves")).to_contain_text("No cards home")
    expect(player.page.get_by_role("row", name="Sprinter guest")).to_be_visible()
    audit(player, "the daily sprint's result")
    player.follow("Calendar")
    expect(player.page.get_by_role("link", name=", played")).to_have_count(1)
    audit(player, "the calendar")


def test_a_past_day_is_practised_from_the_calendar_with_starting_over(visit, backstage):
    backstage.stock_pool(vector("won"), "medium", LINE)
    player = visit("/daily/calendar/")
    player.page.locator("[rel=prev]").click()
    expect(player.page.locator("[rel=next]")).to_be_visible()
    player.page.locator(".calendar a").first.click()
    player.sees("This day is over.")
    day = player.page.locator("#day").inner_text()
    audit(player, "a past day")

    player.page.locator("#sprint-emperor").get_by_role("button", name="Practise").click()
    player.table.wait_for(seq=0)
    player.sees("This is practice.")
    player.table.play(["draw"])
    player.press("Start over")
    player.press("Yes, start over")
    player.table.wait_for(seq=2)
    player.resign()

    player.follow("See the day\u2019s table")
    expect(player.page.locator("#day")).to_have_text(day)
    player.sees("Nobody is in this table.")
