"""What the table shows, on the smallest screens and to every eye."""

from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.audit import covered_by
from tests.browser.table import GREYS
from tests.browser.visitor import UPRIGHT
from tests.vectors import TALL_COLUMN, moves_to, vector

WON = vector("won")

WRITTEN = "(counter) => getComputedStyle(counter, '::after').content"
SHARES_IN_VIEW = """(all) => new Promise((resolve) => {
  const sightings = new IntersectionObserver((seen) =>
    resolve(seen.map(({ intersectionRatio }) => intersectionRatio)));
  for (const one of all) sightings.observe(one);
})"""


def boxes(locator):
    return locator.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")


def test_the_whole_game_fits_the_screen(visit):
    player = visit(viewport=UPRIGHT).be_guest("W" * 30).play_solo()
    player.table.play(["draw"])
    page = player.page
    size = "({width: document.body.scrollWidth, height: document.documentElement.scrollHeight})"
    parts = page.locator("[data-pile], #clock, #standings li, #undo, #done, #help")
    for viewport in player.at_each_size():
        assert page.evaluate(size) == viewport
        shares = parts.evaluate_all(SHARES_IN_VIEW)
        assert len(shares) == 25
        assert min(shares) >= 0.99, viewport


def test_a_column_of_sixteen_is_readable_and_reachable(visit):
    player = visit(viewport=UPRIGHT, has_touch=True)
    table = player.play_solo(seed=TALL_COLUMN["seed"], variant="rank-and-file").table
    table.skip(TALL_COLUMN["moves"])
    expect(table.pile("t3")).to_have_attribute("data-count", "16")
    assert table.pile("t3").locator(".counter").evaluate(WRITTEN) == '"16"'
    cards = table.cards("t3")
    for viewport in player.at_each_size():
        expect(cards.last).to_be_in_viewport(ratio=1)
        for index in "rank", "suit":
            marks = boxes(cards.locator(f".{index}"))
            assert min(mark["height"] for mark in marks) >= 9, viewport
            for (mark, _), (_, cover) in pairwise(zip(marks, boxes(cards), strict=True)):
                assert mark["bottom"] <= cover["top"], viewport

        player.page.touchscreen.tap(*table.point("t3"))
        expect(cards.last).to_contain_class("held")
        player.page.keyboard.press("Escape")
        expect(cards.last).not_to_contain_class("held")


def test_a_hint_covers_no_card_of_a_long_column(visit):
    player = visit(viewport=UPRIGHT)
    player.play_solo(seed=TALL_COLUMN["seed"], variant="rank-and-file")
    player.table.skip(TALL_COLUMN["moves"])
    player.press("Hint")
    player.press("Show the hint")
    for viewport in player.at_each_size():
        assert covered_by(player.page.locator("#hint"), ".card, .controls button") == [], viewport


def test_a_game_of_one_has_no_place_and_its_lane_has_room_for_every_card(visit):
    player = visit(viewport=UPRIGHT).play_solo(seed=WON["seed"])
    lane = player.page.locator("#standings li")
    course = lane.locator(".course").bounding_box()
    player.table.skip(WON["moves"][:-1])
    expect(lane.locator(".score")).to_have_text("103")
    expect(lane.locator(".place")).to_be_empty()
    assert lane.locator(".score").evaluate("(score) => score.scrollWidth - score.clientWidth") == 0
    assert lane.locator(".course").bounding_box() == course


def test_the_whole_waste_can_be_read(visit):
    player = visit(viewport=UPRIGHT).play_solo(seed=WON["seed"])
    player.table.skip(["draw"] * 64)
    button = "Look through the waste: 64"
    for viewport in player.at_each_size():
        player.press(button)
        player.table.board()
        for under, over in combinations(boxes(player.table.cards("w")), 2):
            is_beside = over["left"] >= under["right"]
            assert is_beside or over["top"] >= under["top"] + under["width"] / 2, viewport
        for card in player.table.cards("w").first, player.table.cards("w").last:
            expect(card).to_be_in_viewport(ratio=1)

        player.page.mouse.click(*player.table.point("t1"))
        expect(player.button(button)).to_have_attribute("aria-expanded", "false")
        expect(player.table.element.locator(".held")).to_have_count(0)


@pytest.mark.screenshots
def test_in_greyscale_a_phones_corner_tells_the_suit_and_red_from_black(visit):
    player = visit(viewport=UPRIGHT, device_scale_factor=2).play_solo(seed=WON["seed"])
    corners = {}
    for card in "6C", "7D", "9H", "JS":
        box = player.page.locator(f'#table [data-card="{card}"]').bounding_box()
        clip = {"x": box["x"] + 18, "y": box["y"] + 1, "width": 13, "height": 14}
        png = list(player.page.screenshot(clip=clip))
        corners[card[1]] = player.table.evaluate(GREYS, png)

    ink = {suit: min(greys) for suit, greys in corners.items()}
    assert min(ink["D"], ink["H"]) - max(ink["C"], ink["S"]) >= 55
    for one, other in combinations(corners.values(), 2):
        differing = sum((a < 170) != (b < 170) for a, b in zip(one, other, strict=True))
        assert differing > len(one) / 12


@pytest.mark.parametrize(
    ("motion", "animated"), [("no-preference", ["scale", "translate"]), ("reduce", [])]
)
def test_cards_glide_and_flip_unless_reduced_motion_is_preferred(visit, motion, animated):
    player = visit(reduced_motion=motion).play_solo(seed=WON["seed"])
    player.table.board()
    player.page.evaluate("""() => {
      const { animate } = Element.prototype;
      window.animated = new Set();
      Element.prototype.animate = function (frames, timing) {
        animated.add(frames.transform[0].split("(")[0]);
        return animate.call(this, frames, timing);
      };
    }""")
    player.table.play(["t10-t5"])
    player.table.board()
    assert player.page.evaluate("[...animated].sort()") == animated


LISTEN = """
window.sounds = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  const loudest = this.buffer.getChannelData(0).reduce((most, one) => Math.max(most, one));
  sounds.push({ rate: this.playbackRate.value, loudest });
  start.call(this);
};
"""


@pytest.mark.animated
def test_each_move_has_a_soft_sound_that_rises_with_a_foundation_until_it_is_muted(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.press("Help and options")
    player.page.get_by_role("checkbox", name="Sound and vibration").uncheck()
    player.close_sheet()
    player.page.evaluate(f"() => {{ {LISTEN} }}")
    first, *moves = moves_to(6)
    player.table.play([first])
    player.table.board()
    assert player.page.evaluate("sounds") == []

    player.page.evaluate("localStorage.sound = 'on'")
    for count, move in enumerate(moves, 1):
        player.table.play([move])
        player.page.wait_for_function("(count) => sounds.length === count", arg=count)

    sounds = player.page.evaluate("sounds")
    assert all(0.03 < sound["loudest"] < 0.3 for sound in sounds)
    risen = [move for move, sound in zip(moves, sounds, strict=True) if sound["rate"] > 1]
    assert risen
    assert all(move.endswith("-f") for move in risen)


HOLD_THE_DEAL = """
window.dealt = 0;
const { animate } = Element.prototype;
Element.prototype.animate = function (frames, timing) {
  const animation = animate.call(this, frames, timing);
  if (timing.fill === "backwards") animation.pause(), dealt++;
  return animation;
};
"""


@pytest.mark.animated
def test_a_new_game_is_seen_to_be_dealt_and_can_be_played_meanwhile(visit):
    player = visit()
    player.page.add_init_script(HOLD_THE_DEAL)
    player.play_solo(seed=WON["seed"])
    player.page.wait_for_function("() => dealt === 40")

    player.table.click("draw")

    player.table.wait_for(seq=1)
    player.page.reload()
    player.table.wait_for(seq=1)
    player.table.board()
    assert player.page.evaluate("dealt") == 0


def test_the_stock_and_the_waste_show_their_counts_and_a_short_column_needs_none(visit):
    player = visit().play_solo(seed=WON["seed"])
    player.table.play(["t10-t5", "draw", "draw"])
    player.table.board()
    counters = [player.table.pile(pile).locator(".counter") for pile in ("stock", "t5", "t10")]
    assert [counter.evaluate(WRITTEN) for counter in counters] == ['"62"', "none", "none"]
    expect(player.button("Look through the waste: 2")).to_have_text("2")
