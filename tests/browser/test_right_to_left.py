"""Where things are on the screen when the page, or a name in it, runs from right to left."""

from playwright.sync_api import expect

from tests.browser.scripts import resign
from tests.browser.visitor import UPRIGHT
from tests.browser.waiting import appears
from tests.vectors import moves_to, vector

SEED = vector("won")["seed"]
LAYLA = "ليلى"

_MIDDLE_OF_TEXT = """(element, text) => {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (!nodes.nextNode().data.includes(text));
  const [range, start] = [new Range(), nodes.currentNode.data.indexOf(text)];
  range.setStart(nodes.currentNode, start);
  range.setEnd(nodes.currentNode, start + text.length);
  const { x, width } = range.getBoundingClientRect();
  return x + width / 2;
}"""


def words_from_the_left(element, *words):
    return sorted(words, key=lambda word: element.evaluate(_MIDDLE_OF_TEXT, word))


def from_the_left(within, *selectors):
    return sorted(selectors, key=lambda one: within.locator(one).first.bounding_box()["x"])


def piles(*names):
    return [f'[data-pile="{name}"]' for name in names]


def test_an_arabic_page_turns_its_words_but_not_the_table_the_track_or_the_replay(visit, scripts):
    [rival] = scripts("Ada!")
    player = visit(locale="ar").be_guest(LAYLA)
    page, table = player.page, player.table
    link = player.create_race(seed=SEED, target=20)
    appears(page.locator("#seats"))
    assert from_the_left(page, ".brand", ".site-user") == [".site-user", ".brand"]

    rival.do("join", link)
    page.locator("#start").click()
    table.wait_for(seq=0)
    rival.play(link, moves_to(12))
    expect(page.locator(".standings .first .score")).to_have_text("12")
    for order in (
        piles("t1", "t2", "t10"),
        piles("f1", "f8"),
        [".dashboard", "#table", "#undo"],
        [".you .runner .emblem", ".first .runner .emblem"],
        [".first bdi", ".first .place"],
    ):
        assert from_the_left(page, *reversed(order)) == order

    for _ in player.at_each_size(UPRIGHT):
        table.play(moves_to(2), by=table.drag)
    expect(page.locator(".standings .you .score")).to_have_text("2")
    table.pile("t4").focus()
    page.keyboard.press("ArrowRight")
    expect(table.pile("t5")).to_be_focused()

    resign(link, rival)
    player.resign()
    page.locator("#open-replay").click()
    transport = page.locator(".transport")
    appears(transport)
    buttons = [".toggle", ".step-back", ".step-on"]
    assert from_the_left(transport, *reversed(buttons)) == buttons
    assert transport.locator("input").evaluate("e => getComputedStyle(e).direction") == "ltr"


def test_a_name_keeps_its_place_and_its_signs_in_a_sentence_of_the_other_direction(visit, scripts):
    def headline(winner, locale):
        first, second = scripts(winner, "Bo")
        link = first.start(second, seed=SEED)
        first.play(link, moves_to(12))
        page = visit(resign(link, first, second), locale=locale).page
        appears(page.locator("#places"))
        return page.locator("h1")

    english = headline(f"{LAYLA}!", "en")
    assert words_from_the_left(english, "wins", LAYLA, "!") == ["!", LAYLA, "wins"]
    assert words_from_the_left(headline("7 Ada!", "ar"), "!", "Ada", "7") == ["7", "Ada", "!"]
