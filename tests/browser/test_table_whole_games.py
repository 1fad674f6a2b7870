"""Won by touch and by keyboard, as fast as they can be played. test_race.py wins by mouse."""

import pytest
from playwright.sync_api import expect

from games.engine import VARIANTS, Move, Playthrough, Rules, deal_cards
from tests.browser import timers
from tests.browser.visitor import UPRIGHT
from tests.vectors import vector

WON = vector("won", "rank-and-file")
FINISH_OFFERED = 212


@pytest.mark.slow
def test_a_game_is_won_by_touch_on_a_phone(visit):
    player = visit(viewport=UPRIGHT, has_touch=True, is_mobile=True)
    table = player.play_solo(seed=WON["seed"], variant="rank-and-file").table
    timers.hold(player.page, timers.WAITING_GESTURE, *timers.SILENT_SOCKET)
    for number, move in enumerate(WON["moves"][:FINISH_OFFERED]):
        if move.endswith("-f") or "x" in move:  # the finger must see the suit, or the whole run
            table.wait_for(seq=number)
        (table.tap if number % 4 else table.swipe)(move)
    table.wait_for(seq=FINISH_OFFERED)
    player.button("Finish").tap()
    player.sees("wins with all 104 cards")
    expect(player.page.locator("#keepsake")).to_be_visible()


@pytest.mark.slow
def test_a_game_is_won_by_keyboard_alone(visit):
    player = visit().play_solo(seed=WON["seed"], variant="rank-and-file")
    timers.hold(player.page, timers.WAITING_GESTURE, *timers.SILENT_SOCKET)
    keyboard = player.page.keyboard
    play = Playthrough.deal(Rules(VARIANTS["rank-and-file"]), deal_cards(WON["seed"]))
    for move in map(Move.parse, WON["moves"]):
        position = play.position
        if str(move)[0] == "t" and move.target != "f" and not position.face_up(move.target):
            run = position.rules.variant.liftable(position.face_up(move.source))
            for key in [move.source[-1], *["ArrowDown"] * (run - move.count), move.target[-1]]:
                keyboard.press(key)
        else:
            player.table.type(str(move))
        play = play.play(move)
    player.sees("wins with all 104 cards")
    expect(player.page.locator("#table [data-pile]")).to_have_count(0)
