"""A race to a finish line, as a player with a phone has it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.audit import audit
from tests.browser.visitor import PHONE
from tests.vectors import moves_to, vector

SEED = vector("won")["seed"]
LINE = moves_to(20)

COUNT_TUNES = """() => {
  window.buzzes = 0;
  navigator.vibrate = () => ++buzzes;
}"""
# A fade of colour is no motion.
MOVING = """() => document.getAnimations()
  .filter(({ transitionProperty }) => !/color/.test(transitionProperty)).length"""


def play_on(script, link, had, score):
    script.play(link, moves_to(score)[len(moves_to(had)) if had else 0 :])


@pytest.mark.animated
def test_a_sprint_with_a_restart_goes_to_its_podium_and_on_to_a_rematch(visit, scripts):
    bob, cy = scripts("Bob", "Cy")
    ada = visit(**PHONE).be_guest("Ada")
    timers.hold(ada.page, *timers.BANNERS)
    link = ada.create_race_by_form(
        format="sprint", target=20, time_limit=300, winnable=False, seed=SEED
    )
    ada.open_rules()
    ada.sees("Sprint: first to 20 cards, on a chosen deal, with starting over, in 5 minutes.")
    ada.close_sheet()
    for rival in bob, cy:
        rival.do("join", link)
    ada.sees("3 of 8 seats")
    ada.press("Start")
    ada.table.wait_for(seq=0)
    dealt, banner = ada.table.board(), ada.page.locator("#highlight > :first-child")

    ada.table.skip(moves_to(2))
    expect(banner).to_contain_text("You take the lead")
    ada.press("Start over")
    ada.page.keyboard.press("Enter")  # a slip changes nothing
    ada.table.wait_for(seq=len(moves_to(2)))
    ada.press("Start over")
    ada.press("Yes, start over")
    ada.table.wait_for(seq=len(moves_to(2)) + 1)
    assert ada.table.board() == dealt
    expect(ada.standing("Ada").locator(".score")).to_have_text("2")

    play_on(bob, link, 0, 3)
    expect(banner).to_have_text("Bob takes the lead from you, with 3.")
    play_on(bob, link, 3, 17)
    expect(banner).to_have_text("Bob is 3 cards from the line.")
    for part in ada.standing("Ada"), ada.standing("Bob"), banner, ada.table.pile("stock"):
        expect(part).to_be_in_viewport(ratio=0.99)

    ada.table.skip(LINE[:-1])
    ada.table.tap(LINE[-1])
    ada.sees("You crossed the line in")
    ada.sees(re.compile(r"You have won. The others play on, for \d:\d\d at most"))
    expect(ada.page.locator("#clock")).to_have_text(re.compile(r"1:00|0:\d\d"))
    expect(ada.board_of("Bob").element).to_be_visible()
    for rival in bob, cy:
        rival.do("resign", link)

    expect(ada.page.locator("#podium bdi")).to_have_text(["Ada", "Bob", "Cy"])
    expect(ada.page.locator("#margin")).to_have_text("3 cards more than Bob")
    expect(ada.page.locator("#places tr").first).to_contain_text("1 restart")
    for part in ada.page.locator("#podium"), ada.button("Rematch"):
        expect(part).to_be_in_viewport(ratio=1)
    ada.press("Share")
    expect(ada.page.locator("#share img")).to_have_js_property("naturalWidth", 1200)
    audit(ada, "sharing a result")
    ada.page.keyboard.press("Escape")
    ada.press("Rematch")
    expect(ada.page.locator("button.format")).to_contain_text("First to 20 cards")


def test_a_dead_end_offers_starting_over_with_one_press(visit):
    player = visit(**PHONE).play_solo(seed="stuck 13", restarts=True)
    dealt = player.table.board()
    player.table.skip(["draw"] * 64 + ["t9-t10"])
    player.sees("No move can raise your score now.")

    player.page.locator("#dead-end").get_by_role("button", name="Start over").tap()

    player.table.wait_for(seq=66)
    assert player.table.board() == dealt
    expect(player.page.locator("#dead-end")).to_be_hidden()


def test_a_dead_end_in_a_race_that_allows_starting_over_also_offers_to_stop(visit, scripts):
    [bob] = scripts("Bob")
    ada = visit(**PHONE).be_guest("Ada")
    bob.do("join", ada.create_race(seed="stuck 13", restarts=True))
    expect(ada.seat("Bob")).to_be_visible()
    ada.press("Start")
    ada.table.wait_for(seq=0)
    ada.table.skip(["draw"] * 64 + ["t9-t10"])

    ada.page.locator("#dead-end").get_by_role("button", name="Stop").tap()
    ada.press("Yes, I'm done")

    expect(ada.standing("Ada")).to_have_attribute("data-status", "resigned")


def test_a_format_sets_the_fields_and_is_unticked_when_they_differ(visit):
    host = visit().be_guest("Hana")
    page = host.page
    host.go("/new/")
    ticked = page.locator("[name=format]:checked")
    expect(ticked).to_have_value("sprint")
    expect(page.locator("[name=watch]:checked")).to_have_value("masked")

    page.get_by_text("All settings").click()
    grade = page.locator("[name=grade]")
    page.get_by_label("Full game").check()
    expect(grade).to_have_value("")
    page.locator("[name=format][value=sprint]").check()
    expect(grade).to_have_value("medium")
    expect(page.get_by_text("Your own mix")).to_be_hidden()
    grade.select_option("easy")
    expect(ticked).to_have_count(0)
    host.sees("Your own mix")

    page.get_by_label("By the book").check()
    expect(page.locator("[name=target]")).to_have_value("104")
    expect(page.locator("[name=restarts]")).not_to_be_checked()
    page.locator("[name=target]").fill("30")
    expect(ticked).to_have_count(0)


def test_a_straggler_is_asked_and_those_who_wait_get_ready(visit, scripts):
    [host] = scripts("Hana")
    link = host.host(idle_limit=30)
    slow, quick = (visit(**PHONE).join_as_guest(link, name) for name in ("Slow", "Quick"))
    host.do("start", link)
    host.do("resign", link)
    quick.resign()
    quick.press("Ready for the next race")
    quick.sees("You are ready for the next race.")

    quick.sees(re.compile(r"Slow is the last one playing, and stops in 0:[012]\d"))
    slow.press("I'm still playing")

    expect(slow.page.locator("#straggler")).to_be_hidden()
    expect(quick.page.locator("#waiting-for")).to_be_hidden()


@pytest.mark.animated
def test_sound_can_be_turned_off_and_with_reduced_motion_nothing_moves(visit, scripts):
    [bob] = scripts("Bob")
    link = bob.host(seed=SEED, target=20)
    ada = visit(**PHONE, reduced_motion="reduce").join_as_guest(link, "Ada")
    bob.do("start", link)
    ada.table.play(["draw"], by=ada.table.tap)
    ada.page.evaluate(COUNT_TUNES)
    timers.hold(ada.page, *timers.BANNERS)

    play_on(bob, link, 0, 1)
    ada.sees("Bob takes the lead")
    assert (ada.page.evaluate("buzzes"), ada.page.evaluate(MOVING)) == (1, 0)

    ada.press("Help and options")
    ada.page.get_by_role("checkbox", name="Sound and vibration").uncheck()
    ada.press("Close")
    play_on(bob, link, 1, 20)
    ada.sees("Bob has won.")
    ada.resign_by_button()
    ada.sees("You came 2nd")
    expect(ada.page.locator("#margin")).to_have_text("20 cards fewer than Bob")
    assert (ada.page.evaluate("buzzes"), ada.page.evaluate(MOVING)) == (1, 0)
