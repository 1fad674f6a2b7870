"""A stranger with a phone: the lesson, a quick race, and what they learn from it."""

import re

from playwright.sync_api import expect

from games.features.learning.script import LESSONS
from games.races.bots import BOT_PROFILES
from tests.browser.audit import audit
from tests.browser.scripts import resign
from tests.browser.table import Table
from tests.browser.visitor import PHONE, UPRIGHT
from tests.deals import FOR_A_GENTLE_RACE, FOR_A_SPRINT
from tests.vectors import moves_to, vector

WON = vector("won")


def sees_the_step(learner, step):
    learner.sees(str(step.text))
    expect(learner.table.cards("t1").last).to_be_visible()


def learn(learner, variant, last_moves=None):
    *steps, last = LESSONS[variant].steps
    for step in steps:
        sees_the_step(learner, step)
        learner.table.tap(step.move)
    sees_the_step(learner, last)
    first, *rest = last_moves or [last.move]
    learner.table.tap(first)
    for text, move in zip(last.halfway, rest, strict=False):
        learner.sees(str(text))
        learner.table.tap(move)
    learner.sees("You are ready")


def test_a_visitor_goes_from_the_front_page_through_the_lesson_to_a_result(visit, backstage):
    backstage.stock_pool(WON, **FOR_A_GENTLE_RACE)
    visitor = visit("/", **PHONE)
    expect(visitor.button("Race now")).to_be_in_viewport(ratio=1)
    expect(visitor.page.locator("#sample [data-card]").first).to_be_in_viewport()

    visitor.follow("New to it? Learn in two minutes")
    sees_the_step(visitor, LESSONS["emperor"].steps[0])
    visitor.table.tap("t2-t5")
    visitor.sees("needs a black 8")
    visitor.table.tap("draw")
    visitor.sees("That is allowed too.")
    learn(visitor, "emperor")
    audit(visitor, "the end of the lesson")
    visitor.page.set_viewport_size(UPRIGHT)

    backstage.open_quick_lobby()
    visitor.press("Race now")
    visitor.sees("The race starts in")
    visitor.fill("Name", "Noor")
    visitor.press("Change")
    expect(visitor.seat("Noor")).to_contain_text("700")
    expect(visitor.seat("Jester")).to_contain_text(str(BOT_PROFILES["novice"].rating))
    visitor.press("Start now")
    expect(visitor.standing("Jester").locator(".tag")).to_have_text("bot")
    visitor.table.wait_for(seq=0)
    visitor.table.skip(moves_to(20)[:-1])
    visitor.table.tap(moves_to(20)[-1])
    visitor.sees("Noor wins in")
    visitor.sees("You win!")
    ladder = visitor.page.locator("#ladder")
    expect(ladder).to_contain_text(re.compile(r"Your rating \d+ \+\d+Next up, rated \d+ +\w+ bot"))
    for shown in (ladder, visitor.button("Race again")):
        expect(shown).to_be_in_viewport(ratio=1)
    audit(visitor, "a quick race's results")
    visitor.page.set_viewport_size(UPRIGHT)
    expect(visitor.page.locator("#review")).to_have_count(0)
    visitor.press("Review")
    expect(visitor.page.locator("#review")).to_contain_text("You reached 20 cards", timeout=120_000)

    finished = visitor.path
    backstage.stock_pool(WON, **FOR_A_GENTLE_RACE)
    backstage.open_quick_lobby()
    visitor.press("Race again")
    visitor.sees("The race starts in")
    assert visitor.path != finished
    visitor.press("Leave")
    visitor.sees("Welcome back, Noor")
    backstage.empty_pool()


def test_a_player_who_has_moved_up_is_told_and_no_rematch_leads_them_off(visit, backstage, scripts):
    for kind in (FOR_A_GENTLE_RACE, FOR_A_SPRINT, FOR_A_SPRINT):  # so that no search begins
        backstage.stock_pool(WON, **kind)
    [rival] = scripts("Rival")
    player = visit("/", **PHONE)
    backstage.open_quick_lobby()
    player.press("Race now")
    player.fill("Name", "Noor")
    player.press("Change")
    expect(player.seat("Noor")).to_be_visible()
    link = player.path
    backstage.put_on_ladder(link, "Noor", BOT_PROFILES["fair"].rating)

    rival.do("join", link)
    player.sees(f"You have moved up: now it is {FOR_A_SPRINT['target']} cards")
    rival.do("ready", link, ready=True)
    player.press("Ready")
    player.table.wait_for(seq=0)
    resign(link, rival)
    player.resign()
    player.sees("Your rating")
    rival.do("rematch", link)

    player.page.reload()
    expect(player.page.locator(".next-step .primary")).to_have_text(["Race again"])
    backstage.empty_pool()


def test_the_six_may_step_aside_as_the_lessons_last_step_says(visit):
    learner = visit("/learn/", **PHONE)
    learn(learner, "emperor", last_moves=["t7-t4", "t7-t2", "t4-t2"])
    assert learner.table.board()["columns"][1]["cards"] == ["8S", "7D", "6S"]


def test_whoever_chooses_to_learn_first_gives_up_their_seat(visit, backstage):
    backstage.stock_pool(WON, **FOR_A_GENTLE_RACE)
    visitor = visit("/", **PHONE)
    backstage.open_quick_lobby()
    visitor.press("Race now")
    expect(visitor.button("Learn first, in two minutes")).to_be_in_viewport(ratio=1)
    link = visitor.path
    audit(visitor, "a quick race that is gathering")

    visitor.press("Learn first, in two minutes")

    visitor.sees("A card scores when it is home")
    visitor.go(link)
    visitor.sees("This race was cancelled")
    backstage.empty_pool()


def test_the_other_variants_each_show_their_difference_in_a_step(visit):
    learner = visit("/learn/rank-and-file/", **PHONE)
    learn(learner, "rank-and-file")
    assert learner.table.board()["columns"][1]["cards"] == ["8S", "7D", "6S"]
    learner.follow("Forty Thieves")
    learn(learner, "forty-thieves")
    assert learner.table.board()["columns"][4]["cards"][-2:] == ["8D", "7D"]


def test_a_lost_game_leads_through_its_review_to_practice(visit):
    player = visit(**PHONE).play_solo(seed=WON["seed"], target=20)
    player.table.skip([*WON["moves"][:12], *["draw"] * 58])
    player.resign()

    player.press("Review")

    lesson = player.page.locator("#review li").first
    expect(lesson).to_contain_text("The draw buried the", timeout=120_000)
    player.sees(", you could still have reached 20 cards.")
    shown = Table(lesson.locator(".board"))
    expect(shown.pile("w").locator(".hint-from")).to_have_count(1)
    position = shown.board()
    audit(player, "a review")
    player.page.set_viewport_size(UPRIGHT)

    player.press("Play the better line")
    player.press("On in the line")
    assert shown.board() != position
    expect(lesson.locator(".board")).to_be_in_viewport(ratio=1)

    lesson.get_by_role("button", name="Try from here").click()
    player.sees("This is practice. The draw buried the")
    assert player.table.board() == position
    first = player.path
    player.table.tap("draw")
    player.press("Start over")
    player.press("Yes, start over")
    expect(player.page).not_to_have_url(re.compile(first))
    player.sees("This is practice.")
    assert player.table.board() == position
    player.resign_by_button()
    player.press("Try again")
    player.sees("I'm done")
    assert player.table.board() == position


def test_two_games_are_compared_where_they_parted_and_where_the_lead_changed(visit, scripts):
    ada, bob, cy = scripts("Ada", "Bob", "Cy")
    link = ada.start(bob, cy, seed=WON["seed"])
    bob.play(link, [*moves_to(1), *["draw"] * 3])
    ada.play(link, moves_to(3))
    reader = visit(resign(link, ada, bob, cy), **PHONE)

    reader.press("Replay")
    expect(reader.page.locator("#replay .board").first).to_be_in_viewport(ratio=0.9)
    reader.page.get_by_label("Compare the winner with").select_option(label="Bob")

    reader.sees(f"The games parted after {len(moves_to(1)) + 2} moves. Ada:")
    boards = reader.page.locator("#replay .boards > li")
    expect(boards.locator("bdi")).to_have_text(["Ada", "Bob"])
    expect(boards.nth(1).locator(".target")).to_have_attribute("data-pile", "w")
    for part in *boards.locator(".board").all(), reader.button("Next lead change"):
        expect(part).to_be_in_viewport(ratio=0.9)
    reader.press("Next lead change")
    reader.sees("Ada took the lead, with 2 cards. That is change 1 of 1.")
    expect(boards.locator(".score")).to_have_text(["2", "1"])

    shown = Table(boards.first.locator(".board")).board()
    reader.press("Try from here")
    reader.sees("This is practice.")
    assert reader.table.board() == shown


def test_a_tip_comes_when_it_first_applies_once_and_only_in_a_first_game(visit):
    player = visit(tips=True, **PHONE).play_solo(seed=WON["seed"])
    tip = player.page.locator("#tip")
    expect(tip).to_contain_text("tap the jack of spades, then the queen of diamonds")
    expect(player.table.pile("t2")).to_contain_class("hint-to")

    player.page.reload()
    player.table.skip(["draw", "draw"])
    expect(tip).to_contain_text("Each draw buries the last")

    player.resign()
    player.sees("Results")
    player.page.evaluate("localStorage.removeItem('taught')")
    asked = player.requests()
    player.play_solo(seed=WON["seed"]).table.play(["draw"])
    assert not [address for address in asked if "tips" in address]
