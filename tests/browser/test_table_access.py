"""The table by keyboard, and through a screen reader."""

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.vectors import vector

WON = vector("won")


@pytest.fixture
def player(visit):
    return visit().play_solo(seed=WON["seed"])


def press(player, keys):
    for key in keys.split():
        player.page.keyboard.press(key)


def hears(player, *lines):
    expect(player.page.locator("#narration[aria-live=polite] p")).to_contain_text(list(lines))


def test_arrows_and_enter_reach_every_pile_and_worry_a_card_back(visit):
    player = visit().play_solo(seed="sample 6", worry_back=True)
    press(player, "4 4 End ArrowLeft" + " ArrowRight" * 7)
    expect(player.button("Foundation 7, spades: ace of spades")).to_be_focused()
    press(player, "Enter" + " ArrowLeft" * 9 + " Enter Home Enter Space")
    player.table.wait_for(seq=4)
    board = player.table.board()
    assert (board["columns"][7]["cards"], board["waste"]) == (["2H", "AS"], ["8D", "6H"])


def test_the_help_sheet_opens_by_key_and_keeps_keys_from_the_table(player):
    press(player, "?")
    sheet = player.page.get_by_role("dialog", name="Help and options")
    expect(sheet).to_contain_text("Look through the waste")
    press(player, "d Escape")
    expect(sheet).to_be_hidden()
    expect(player.page.locator("dialog:focus-within")).to_have_count(0)  # a frame later
    press(player, "d")
    player.table.wait_for(seq=1)


def test_with_the_waste_spread_a_key_only_closes_it(player):
    player.table.play(["draw"])
    press(player, "v")
    expect(player.table.element).to_contain_class("spread")
    press(player, "Space")
    expect(player.table.element).not_to_contain_class("spread")
    player.table.wait_for(seq=1)


def test_a_cyrillic_keyboard_draws(player):
    player.page.locator("body").dispatch_event("keydown", {"key": "в", "code": "KeyD"})
    player.table.wait_for(seq=1)


def test_a_key_that_is_held_down_draws_one_card(player):
    for _ in range(5):
        player.page.keyboard.down("d")
    player.page.keyboard.up("d")
    player.table.wait_for(seq=1)


def test_a_screen_reader_hears_piles_moves_and_turned_cards(player):
    player.button("Column 4: jack of spades, on 3 face down").dispatch_event("click")
    player.button("Column 2: queen of diamonds, on 3 face down").dispatch_event("click")
    player.table.wait_for(seq=1)
    press(player, "d")
    hears(
        player,
        "Holding the jack of spades. It can go to column 2.",
        "Moved: jack of spades to column 2.",
        "Turned up the 10 of diamonds in column 4.",
        "Drew the 3 of spades. 63 left.",
    )
    for pile in "Stock: 63 left", "Waste: 3 of spades", "Foundation 1, clubs: empty":
        expect(player.button(pile)).to_be_visible()


def test_a_screen_reader_hears_the_lead_change(visit):
    ada = visit().be_guest("Ada")
    bob = visit().join_as_guest(ada.create_race(seed="sample 5862", variant="forty-thieves"), "Bob")
    for player in ada, bob:
        timers.hold(player.page, *timers.BANNERS)
    ada.press("Start")
    bob.table.wait_for(seq=0)
    bob.table.play(["t4-f"])
    expect(ada.page.get_by_role("status")).to_contain_text("Bob takes the lead, with 1.")
    ada.table.play(["t4-f", "t8-f"])
    expect(bob.page.get_by_role("status")).to_contain_text("Ada takes the lead from you, with 2.")
    expect(ada.page.get_by_role("status")).to_contain_text("You take the lead, with 2.")
