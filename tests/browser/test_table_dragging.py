"""What may happen between lifting cards and putting them down."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import HeldAnswers
from tests.browser.visitor import SIDEWAYS, UPRIGHT
from tests.vectors import TALL_COLUMN

pytestmark = pytest.mark.animated

SEED = "sample 6"  # the ace of spades in column 4 fits 7 and 8, and the 2 of hearts in 7 fits 2

SHINING = "(halos) => halos.filter((halo) => getComputedStyle(halo).opacity > 0).length"


@pytest.fixture
def tall(visit):
    player = visit().play_solo(seed=TALL_COLUMN["seed"], variant="rank-and-file")
    player.table.skip(TALL_COLUMN["moves"])
    return player


def test_a_drop_goes_to_the_legal_pile_that_it_overlaps_most(visit):
    player = visit().play_solo(seed=SEED)
    mouse = player.page.mouse

    def drop(source, near, far):
        (x, y), (far_x, _) = player.table.point(near), player.table.point(far)
        mouse.move(*player.table.point(source))
        mouse.down()
        mouse.move(0.55 * x + 0.45 * far_x, y, steps=3)
        aimed = player.table.element.locator(".aimed").get_attribute("data-pile")
        mouse.up()
        return aimed

    assert drop("t4", "t8", "t7") == "t8"
    assert drop("t1", "t5", "t6") == "t6"
    player.table.wait_for(seq=2)
    columns = player.table.board()["columns"]
    assert (columns[7]["cards"], columns[5]["cards"]) == (["2H", "AS"], ["6D", "5C"])


def test_a_dragged_run_follows_the_pointer_while_the_board_changes_and_then_goes_back(tall):
    table, mouse = tall.table, tall.page.mouse
    run = table.board()["columns"][2]["cards"][-13:]
    x, y = table.point("t3", depth=13)

    def tops():
        table.board()
        corners = table.cards("t3").evaluate_all(
            """(cards) => cards.map((card) => {
              card.getAnimations().forEach((animation) => animation.finish());
              const { x, y } = card.getBoundingClientRect();
              return [Math.round(y), Math.round(x), card.dataset.card];
            })"""
        )
        return sorted(corners)[-13:]

    before = tops()
    assert [card for *_, card in before] == run
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 10, y + 20, steps=2)
    table.skip(["draw"])
    mouse.move(x + 20, y + 40, steps=2)
    assert tops() == [[top + 40, left + 20, card] for top, left, card in before]
    mouse.up()
    assert tops() == before


def test_a_refused_run_is_explained_by_the_card_that_had_to_fit(tall):
    tall.table.drag("t3-t7x6")
    tall.sees("The 6 of diamonds needs a black 7.")


def test_lifting_a_run_neither_makes_nor_moves_any_element(tall):
    tall.table.board()
    tall.table.evaluate("""(table) => {
      window.changes = 0;
      new MutationObserver(() => changes++).observe(table, { childList: true, subtree: true });
    }""")
    tall.table.hold("t3", over="t4", depth=13)
    assert tall.page.evaluate("changes") == 0


def test_a_draw_calls_off_a_drag_from_the_waste_and_no_other(visit):
    player = visit().play_solo(seed=SEED)
    table = player.table
    table.hold("t4", over="t8")
    table.play(["draw"], by=table.type)
    player.page.mouse.up()
    table.wait_for(seq=2)

    table.hold("w", over="t1")
    table.play(["draw"], by=table.type)
    expect(table.carried).to_have_count(0)


def test_a_drag_from_the_waste_takes_the_card_of_a_draw_that_was_still_waiting(visit):
    player = visit().play_solo(seed=SEED)
    table = player.table
    table.play(["draw"])
    held = HeldAnswers(player.page)
    for move in "t4-t8", "t4-t7", "draw":  # the second waits for its card to turn
        table.click(move)
    table.hold("w", over="t1")
    held.pass_on(2)
    expect(table.carried).to_have_attribute("data-card", "6H")


def test_when_a_partner_takes_the_dragged_card_the_hand_is_empty(visit, scripts):
    [ada] = scripts("Ada")
    link = ada.host(together=True, seed=SEED)
    bob = visit(viewport=SIDEWAYS).join_as_guest(link, "Bob")
    ada.do("start", link)
    table = bob.table
    table.wait_for(seq=0)
    bob.page.mouse.click(*table.point("t1"))
    table.hold("t7", over="t2")
    with ada.socket(link):  # or after 8 s, "Away" takes the place of her move
        ada.play(link, ["t7-t2"])
        table.wait_for(seq=1)
        expect(table.carried).to_have_count(0)
        table.shows_targets()
        assert table.element.locator(".halo").evaluate_all(SHINING) == 0
        for part in "Ada", "moved a card":
            expect(bob.standing("Ada").get_by_text(part)).to_be_in_viewport(ratio=0.95)


def test_a_card_stays_under_the_pointer_when_the_screen_turns(visit):
    player = visit(viewport=UPRIGHT).play_solo(seed=SEED)
    table = player.table
    table.hold("t4", over="t8")
    player.page.set_viewport_size(SIDEWAYS)
    expect(table.element).to_have_attribute("data-plan", "sideways")
    player.page.mouse.move(200, 200)
    card = table.carried.bounding_box()
    assert 0 < 200 - card["x"] < card["width"]
    assert 0 < 200 - card["y"] < card["height"]
