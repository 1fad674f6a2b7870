"""Winnable deals, the daily deal's seal, and hints."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.scripts import code_of
from tests.vectors import vector

WON = vector("won")


def test_the_host_asks_for_a_grade_and_a_typed_seed_then_takes_its_place(visit, backstage):
    backstage.stock_pool(WON, "hard")
    host = visit().be_guest("Ada")
    host.create_race_by_form(winnable=True, grade="hard")
    host.open_rules()
    host.sees("It is graded hard.")
    host.close_sheet()

    host.change_settings(seed="friday")
    host.open_rules()
    host.sees("Chosen seed.")
    expect(host.page.locator(".terms").get_by_text("Winnable deal.")).to_be_hidden()


def test_a_race_shows_the_search_for_its_deal_and_starts_when_one_is_found(visit, backstage):
    host = visit().be_guest("Ada")
    link = host.create_race_by_form(variant="rank-and-file")
    backstage.await_grade(link, "never")
    host.sees("tried so far")
    audit(host, "a lobby without a deal")

    host.press("Start")
    expect(host.page).to_have_title("Dealing · Rank and File race · Emperor")
    host.sees("Finding a winnable deal")
    audit(host, "a start without a deal")

    backstage.await_grade(link, None)
    expect(host.table.pile("stock")).to_be_visible(timeout=120_000)


def test_a_hint_names_its_price_once_and_shows_a_move_that_can_be_made(visit):
    player = visit().play_solo(seed="sample 6")
    player.press("Hint")
    player.sees("will set no record")
    player.press("No, thanks")
    expect(player.page.locator("#standings .tag")).to_be_empty()

    player.press("Hint")
    player.press("Show the hint")
    player.sees("Move the ace of spades to a foundation. This turns up a card.")
    expect(player.page.locator("#standings .tag")).to_have_text("hinted")
    expect(player.table.pile("f7")).to_contain_class("hint-to")
    audit(player, "a hint")

    player.page.locator('.hint-from[data-card="AS"]').dblclick()
    player.table.wait_for(seq=1)
    expect(player.page.locator(".hint-from, .hint-to")).to_have_count(0)
    player.press("Hint")
    expect(player.page.locator("#hint")).to_be_visible()
    player.resign()
    expect(player.page.locator("#places .tag")).to_have_text("hinted")


@pytest.mark.usefixtures("one_day")
def test_a_daily_try_has_no_hints_and_is_sealed_to_a_stranger(visit, backstage):
    backstage.stock_pool(vector("won", "forty-thieves"))
    player = visit("/daily/")
    player.press("Play Forty Thieves")
    player.table.wait_for(seq=0)
    player.table.play(["draw"])
    expect(player.button("Hint")).to_be_hidden()
    link = player.page.url
    stranger = visit(link)
    stranger.sees("They stay hidden until you have finished your own try")
    audit(stranger, "a sealed try under way")

    player.resign()
    player.press("Verify")
    player.sees("Secret until the day is over")
    player.press("Close")
    expect(player.page.locator(".results .place")).to_have_count(0)  # the day's table gives it
    expect(player.button("Replay")).to_be_visible()
    expect(player.button("Play this deal again")).to_be_hidden()
    audit(player, "one's own daily result")
    player.follow("See the day\u2019s table")
    assert player.path == "/daily/"
    assert player.page.url.endswith("?variant=forty-thieves")

    stranger.sees("finished with")
    stranger.sees("Sealed.")
    expect(stranger.button("Verify")).to_be_hidden()
    audit(stranger, "a sealed result")
    stranger.go(f"/r/{code_of(link)}/ghosts/")
    stranger.sees("Sealed.")
