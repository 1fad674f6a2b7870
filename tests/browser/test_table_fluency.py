"""Play goes on while the server's answers are on their way."""

import pytest
from playwright.sync_api import expect

from tests.browser import timers
from tests.browser.table import HeldAnswers
from tests.browser.visitor import UPRIGHT
from tests.browser.waiting import has_attribute
from tests.vectors import vector

pytestmark = pytest.mark.animated

WON = vector("won")
STOCK = WON["deal"].split()[40:]

LATE_BY_300_MS = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) { setTimeout(() => send.call(this, frame), 300); };
}"""

TARGETS = """async (table) => {
  await new Promise(requestAnimationFrame);
  return [...table.querySelectorAll(".target")].map((pile) => pile.dataset.pile);
}"""


def columns(player, *numbers):
    board = player.table.board()
    return [" ".join(board["columns"][number - 1]["cards"]) for number in numbers]


@pytest.fixture
def player(visit):
    return visit().play_solo(seed=WON["seed"])


@pytest.mark.parametrize("gesture", ["click", "drag", "type"])
def test_after_twenty_rapid_moves_on_a_slow_link_the_screen_equals_the_servers_board(
    player, gesture
):
    timers.hold(player.page, timers.WAITING_GESTURE, *timers.SILENT_SOCKET)
    player.page.evaluate(LATE_BY_300_MS)
    moves = [*WON["moves"][:17], "draw", "draw", "draw"]
    for number, move in enumerate(moves):
        if move.startswith("w") and gesture != "type":  # a draw that shows late spoils the aim
            left = len(STOCK) - moves[:number].count("draw")
            has_attribute(player.table.pile("stock"), "data-count", str(left))
        getattr(player.table, gesture)(move)
    player.table.wait_for(seq=20)
    board = player.table.board()
    assert board == player.stored("game")["board"]
    assert (board["stock"], columns(player, 2, 4)) == (54, ["QD JS TD 9S", "9D"])


def test_moves_targets_and_double_taps_need_no_answer(player):
    player.table.skip(WON["moves"][:1])
    held = HeldAnswers(player.page)
    player.table.click("draw")
    player.page.mouse.click(*player.table.point("t4"))
    player.table.shows_targets("t2")
    player.page.mouse.click(*player.table.point("t2"))
    assert columns(player, 2) == ["QD JS"]
    player.page.mouse.dblclick(*player.table.point("t6"))
    assert columns(player, 6) == [""]

    expect(player.table.element).to_have_attribute("data-seq", "1")
    held.pass_on(3)
    player.table.wait_for(seq=4)


def test_a_gesture_on_a_card_that_is_still_turning_waits_and_those_behind_it_too(player):
    held = HeldAnswers(player.page)
    for move in "t4-t2", "t4-t2", "draw":
        player.table.click(move)
    assert (columns(player, 2), player.table.board()["stock"]) == (["QD JS"], 64)
    held.pass_on(3)
    player.table.wait_for(seq=3)
    assert (columns(player, 2), player.table.board()["waste"]) == (["QD JS TD"], STOCK[:1])


def test_a_refused_move_costs_none_of_the_moves_behind_it(player):
    held = HeldAnswers(player.page)
    player.table.drag("t1-t3")
    player.sees("The 7 of diamonds needs a black 8.")
    for move in "t10-t5", "draw":
        player.table.drag(move)
    assert columns(player, 1, 5) == ["7D", "6C 5D"]
    expect(player.page.locator("#notice")).to_be_empty()
    held.pass_on(2)
    player.table.wait_for(seq=2)
    assert player.table.board() == player.stored("game")["board"]


def test_an_undo_shows_before_it_is_answered(player):
    player.table.skip(WON["moves"][:14])
    held = HeldAnswers(player.page)
    before = player.table.board()
    player.table.click("t5-t4")
    assert player.table.board() != before
    player.press("Undo")
    assert player.table.board() == before
    held.pass_on(2)
    player.table.wait_for(seq=16)
    assert player.table.board() == before


# No run can be shifted through empty columns here: those targets come only with the answer.
@pytest.mark.parametrize(
    ("variant", "start"), [("emperor", 60), ("rank-and-file", 60), ("forty-thieves", 0)]
)
def test_the_targets_that_are_foreseen_are_those_that_the_server_then_lists(visit, variant, start):
    game = vector("won", variant)
    player = visit().play_solo(seed=game["seed"], variant=variant, worry_back=True)
    draw = game["moves"].index("draw", start)
    player.table.skip(game["moves"][:draw])
    held = HeldAnswers(player.page)

    def targets():
        found = {}
        for key in "1234567890":
            player.page.keyboard.press("Escape")
            player.page.keyboard.press(key)
            found[key] = player.table.evaluate(TARGETS)
        return found

    player.table.type("draw")
    foreseen = targets()
    held.pass_on(1)
    player.table.wait_for(seq=draw + 1)
    assert any(foreseen.values())
    assert foreseen == targets()


def test_two_quick_taps_on_the_stock_draw_two_cards_and_nothing_zooms_or_is_selected(visit):
    player = visit(viewport=UPRIGHT, has_touch=True, is_mobile=True).play_solo(seed=WON["seed"])
    table, page = player.table, player.page
    x, y = table.point("stock")
    page.touchscreen.tap(x, y)
    page.touchscreen.tap(x, y)
    table.wait_for(seq=2)
    assert table.board()["waste"] == STOCK[:2]

    for y in 20, 400:  # on the dashboard, and on the felt
        table.touch("touchStart", (90, y), (110, y))
        for reach in range(10, 90, 10):
            table.touch("touchMove", (90 - reach, y), (110 + 2 * reach, y))
        table.touch("touchEnd")
    page.locator("#clock").dblclick()
    assert page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]
    expect(page.locator("html")).to_have_css("overscroll-behavior-y", "none")


def test_two_thumbs_that_overlap_both_count(visit):
    player = visit(viewport=UPRIGHT, has_touch=True, is_mobile=True).play_solo(seed=WON["seed"])
    table = player.table
    card, stock = table.point("t10"), table.point("stock")
    table.touch("touchStart", card)
    table.touch("touchStart", card, stock)
    table.touch("touchEnd")
    table.wait_for(seq=1)
    table.shows_targets("t5")
