"""Redo, Start over and New deal, at the table and after it."""

from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.visitor import SIDEWAYS, UPRIGHT
from tests.server import wait_until
from tests.vectors import vector

WON = vector("won")
STUCK = ["draw"] * 64 + ["t9-t10"]  # on the seed "stuck 13"


def arrives_at_another_table(player, left):
    wait_until(lambda: player.page.evaluate("location.pathname") != left)
    player.table.wait_for(seq=0)
    return player.page.evaluate("location.pathname")


def test_redo_plays_again_what_was_undone_by_button_and_by_key(visit):
    player = visit().play_solo(seed=WON["seed"], undo="free")
    player.table.play(WON["moves"][:1])
    board = player.table.board()
    expect(player.button("Redo")).to_be_disabled()

    seq = 1
    for key in None, "r", "Control+y", "Control+Shift+Z":
        player.press("Undo")
        player.table.wait_for(seq=seq + 1)
        player.page.keyboard.press(key) if key else player.press("Redo")
        player.table.wait_for(seq=(seq := seq + 2))
        assert player.table.board() == board
    expect(player.button("Redo")).to_be_disabled()


def test_new_deal_asks_only_when_there_is_something_to_lose(visit):
    player = visit(viewport=UPRIGHT).play_solo(variant="forty-thieves")
    first = player.path
    player.press("New deal")
    second = arrives_at_another_table(player, first)

    player.table.play(["draw"])
    player.press("New deal")
    audit(player, "the question before a new deal")
    player.press("Yes, new deal")
    arrives_at_another_table(player, second)
    player.sees("Forty Thieves")

    player.go(second)
    player.sees("finished with 0 cards")
    player.go(first)
    player.sees("This game was cancelled")


def test_a_dead_end_offers_a_new_deal_at_once(visit):
    player = visit(viewport=UPRIGHT).play_solo(seed="stuck 13")
    player.table.skip(STUCK)
    stuck = player.path

    player.page.locator("#dead-end").get_by_role("button", name="New deal").click()

    arrives_at_another_table(player, stuck)


def test_starting_over_says_that_it_costs_the_records_while_there_are_any(visit):
    player = visit().play_solo(restarts=True)
    for seq, warnings in (2, 1), (4, 0):
        player.table.play(["draw"])
        player.press("Start over")
        player.sees("The cards go back to the deal")
        expect(player.page.get_by_text("will then set no record")).to_have_count(warnings)
        player.press("Yes, start over")
        player.table.wait_for(seq=seq)


def test_the_results_offer_the_same_deal_again_and_a_new_one(visit):
    player = visit().play_solo()
    dealt, first = player.table.board(), player.path
    player.resign()
    with player.page.expect_navigation(url=lambda url: first not in url):
        player.press("Start over")
    player.table.wait_for(seq=0)
    assert player.table.board() == dealt

    second = player.path
    player.resign()
    player.sees("Results")
    player.press("New deal")
    arrives_at_another_table(player, second)
    assert player.table.board() != dealt


@pytest.mark.parametrize(("seats", "count"), [(1, 8), (2, 7)], ids=["solo", "race"])
def test_a_phone_has_large_targets_and_keeps_the_drastic_ones_away_from_undo(visit, seats, count):
    player = visit(viewport=UPRIGHT).be_guest("Ada")
    player.create_race(seats=seats, restarts=True)
    player.press("Start")
    player.table.wait_for(seq=0)
    buttons = player.page.locator(".controls button, .dashboard .home")

    for screen in player.at_each_size(UPRIGHT, SIDEWAYS):
        boxes = dict(
            buttons.evaluate_all("(all) => all.map((b) => [b.id, b.getBoundingClientRect()])")
        )
        assert len(boxes) == count
        for name, box in boxes.items():
            assert min(box["width"], box["height"]) >= 44, name
            assert box["right"] <= screen["width"], name
            assert box["bottom"] <= screen["height"], name
        corners = {name: (box["x"], box["y"]) for name, box in boxes.items()}
        for name in corners.keys() & {"restart", "new-deal", "done"}:
            assert dist(corners[name], corners["undo"]) >= 4 * 44, name
        undo = boxes["undo"]
        assert dist((undo["right"], undo["bottom"]), (screen["width"], screen["height"])) < 12
        assert boxes["done"]["top"] < 12
