"""What the server offers with a game: autoplay, shifts, the finish, and word of a dead end."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import HeldAnswers
from tests.browser.visitor import UPRIGHT
from tests.vectors import vector

pytestmark = pytest.mark.animated

WON = vector("won")
ACE_UNDER = 16  # after so many of its moves, "t9-t10" turns up an ace in column 9
THIEVES = vector("won", "forty-thieves")
STOP_THE_CLOCK = "(later) => { const at = performance.now() + later; performance.now = () => at; }"


def score(player):
    return sum(player.table.board()["foundations"])


def moves_made(player):
    player.resign()
    player.sees("finished with")
    record = player.stored("record")
    return [move for _, move in record["games"][0]["moves"]]


def test_autoplay_is_on_until_it_is_turned_off_and_the_device_remembers(visit):
    player = visit(autoplay=True).be_guest("Ada")
    player.go("/solo/")
    player.page.get_by_text("All settings").click()
    player.page.locator("[name=seed]").fill("sample 6")
    player.press("Play")
    expect(player.table.cards("f7")).to_have_count(1)

    player.table.set_autoplay(False)
    player.play_solo(seed="sample 6")
    player.table.play(["draw"])
    assert score(player) == 0


def test_autoplay_leaves_a_card_that_is_needed_and_one_that_was_taken_back(visit):
    player = visit().play_solo(seed=THIEVES["seed"], variant="forty-thieves")
    player.table.set_autoplay(True)
    player.table.wait_for(seq=2)
    assert (score(player), player.table.cards("t5").last.get_attribute("data-card")) == (2, "2C")

    player.press("Undo")
    player.table.wait_for(seq=4)
    player.table.play(["draw"])
    assert moves_made(player) == ["t4-f", "t8-f", "undo", "undo", "draw"]


def test_autoplay_comes_after_the_players_own_moves_and_waits_while_a_card_is_held(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.table.skip(WON["moves"][:ACE_UNDER])
    player.table.set_autoplay(True)
    held = HeldAnswers(player.page)
    player.table.click("t9-t10")
    player.table.click("draw")
    player.page.keyboard.press("2")
    held.pass_on(2)
    player.table.wait_for(seq=ACE_UNDER + 2)
    assert score(player) == 0

    player.page.keyboard.press("Escape")
    held.pass_on(1)
    player.table.wait_for(seq=ACE_UNDER + 3)
    assert moves_made(player)[ACE_UNDER:] == ["t9-t10", "draw", "t9-f"]


def test_a_double_tap_on_a_card_that_autoplay_has_just_taken_spares_the_one_under_it(visit):
    player = visit().play_solo(seed="ace 2", variant="forty-thieves")
    player.page.evaluate(STOP_THE_CLOCK, 0)
    player.table.set_autoplay(True)
    player.table.wait_for(seq=1)
    player.page.mouse.dblclick(*player.table.point("t2"))
    player.table.play(["draw"])
    expect(player.table.cards("t2")).to_have_count(3)

    player.page.evaluate(STOP_THE_CLOCK, 500)
    player.page.mouse.dblclick(*player.table.point("t2"))
    player.table.wait_for(seq=3)


@pytest.mark.parametrize("gesture", ["click", "drag"])
def test_a_run_shifts_through_an_empty_column_in_one_gesture_and_back_in_one_undo(visit, gesture):
    player = visit().play_solo(seed=WON["seed"])
    player.table.skip(WON["moves"][:14])
    before = player.table.board()
    getattr(player.table, gesture)("t5-t6x2")
    player.table.wait_for(seq=17)
    columns = player.table.board()["columns"]
    assert columns[5]["cards"][-2:] == before["columns"][4]["cards"][-2:]
    assert columns[3] == {"hidden": 0, "cards": []}

    player.press("Undo")
    player.table.wait_for(seq=20)
    assert player.table.board() == before


def test_a_shift_is_undone_whole_after_a_reload_and_on_another_device(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.table.skip(WON["moves"][:14])
    before = player.table.board()
    for seq, forget in (17, "null"), (23, "localStorage.clear(); localStorage.autoplay = false"):
        player.table.drag("t5-t6x2")
        player.table.wait_for(seq)
        player.page.evaluate(forget)
        player.page.reload()
        player.press("Undo")
        player.table.wait_for(seq + 3)
        assert player.table.board() == before


def test_a_hint_names_cards_and_covers_no_other_prompt(visit):
    player = visit(viewport=UPRIGHT).play_solo(seed=WON["seed"])
    hints = [{"move": None, "reason": "Nothing helps."}, {"move": "t4-t2", "reason": "It turns."}]
    player.page.route("**/hint/", lambda route: route.fulfill(json=hints.pop()))
    player.press("Hint")
    player.press("Show the hint")
    player.sees("Move the jack of spades onto the queen of diamonds. It turns.")

    player.table.skip(WON["moves"][:274])
    player.press("Hint")
    player.press("Show the hint")
    player.sees("Nothing helps.")
    player.press("Finish")
    player.sees("wins with all 104 cards")


def test_the_finish_is_offered_once_it_wins_and_its_cards_go_home_in_turn(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.table.skip(WON["moves"][:273])
    expect(player.button("Finish")).to_be_hidden()
    player.table.play(WON["moves"][273:274])
    player.table.evaluate("""(table) => {
      window.scores = new Set();
      const count = () => scores.add(table.querySelectorAll('[data-pile^="f"] .card').length);
      new MutationObserver(count).observe(table, { childList: true, subtree: true });
    }""")
    player.press("Finish")
    player.sees("wins with all 104 cards")
    scores = player.page.evaluate("[...scores]")
    assert 104 in scores
    assert any(71 < score < 104 for score in scores)


def test_a_dead_end_is_announced_only_once_proven_and_the_player_may_stop(visit):
    player = visit().play_solo(seed="stuck 13")
    player.table.skip(["draw"] * 64)
    expect(player.page.locator("#dead-end")).to_be_hidden()
    player.table.play(["t9-t10"])
    player.sees("No move can raise your score now.")
    player.page.keyboard.press("v")
    expect(player.page.locator("#dead-end")).to_be_hidden()  # it would cover the waste's last cards
    player.page.keyboard.press("v")
    player.press("Play on")
    player.table.play(["t10-t6"])
    expect(player.page.locator("#dead-end")).to_be_hidden()

    player.page.reload()
    player.press("Stop here")
    player.sees("finished with 0 cards")


def test_a_game_ends_by_itself_when_nothing_is_legal(visit):
    lost = vector("lost")
    player = visit().play_solo(seed=lost["seed"], undo="off")
    player.table.skip(lost["moves"][:-1])
    player.table.click(lost["moves"][-1])
    player.sees("Out of moves")


def test_a_dead_end_that_an_undo_may_escape_offers_one(visit):
    lost = vector("lost", "forty-thieves")
    player = visit().play_solo(seed=lost["seed"], variant="forty-thieves")
    player.table.skip(lost["moves"])
    player.sees("Only an undo might lead on from here.")
    player.press("Take back")
    player.table.wait_for(seq=len(lost["moves"]) + 1)
