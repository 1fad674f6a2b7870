"""A card table on a page: read through `data-pile` and `data-card`, and played by pointer."""

import re

from playwright.sync_api import expect

_SHIFT = re.compile(r"(\w+)-(f|t\d+)(?:x(\d+))?")

# Waits for the frame that draws the last change.
_POINT = """async (table, [pile, depth]) => {
  await new Promise(requestAnimationFrame);
  const place = table.querySelector(`[data-pile="${pile}"]`);
  const card = [...place.querySelectorAll(".card")].at(-depth) ?? place;
  card.getAnimations().forEach((animation) => animation.finish());
  const { x, y, width } = card.getBoundingClientRect();
  return [x + width / 2, y + 8];
}"""

_BOARD = """async (table) => {
  await new Promise(requestAnimationFrame);
  const all = (pile, kind) => [...table.querySelectorAll(`[data-pile="${pile}"] ${kind}`)];
  const faces = (pile) => all(pile, ".card:not(.face-down)").map((c) => c.dataset.card ?? "??");
  const each = (kind, length, read) => Array.from({ length }, (_, i) => read(kind + (i + 1)));
  return {
    columns: each("t", 10, (t) => ({ hidden: all(t, ".face-down").length, cards: faces(t) })),
    foundations: each("f", 8, (f) => faces(f).length),
    waste: faces("w"),
    stock: all("stock", ".card").length,
  };
}"""


class Table:
    def __init__(self, element):
        self.element = element
        self.page = element.page

    def cards(self, pile):
        return self.element.locator(f'[data-pile="{pile}"] [data-card]')

    def board(self):
        """What is drawn, in the form of the protocol's boards."""
        return self.element.evaluate(_BOARD)

    def point(self, pile, depth=1):
        """A spot on the screen where the `depth`th card from the top of a pile shows."""
        return self.element.evaluate(_POINT, [pile, depth])

    def wait_for(self, seq):
        """Until the server has answered every move, and `seq` of them stand."""
        expect(self.element.and_(self.page.locator('[data-pending="0"]'))).to_have_attribute(
            "data-seq", str(seq)
        )

    def click(self, move):
        for point in self._points(move):
            self.page.mouse.click(*point)

    def tap(self, move):
        for point in self._points(move):
            self.page.touchscreen.tap(*point)

    def drag(self, move):
        if move == "draw":
            return self.click(move)
        start, end = self._points(move)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        return self.page.mouse.up()

    def play(self, moves, by=None):
        """Makes each move once the last is stored. `by` is `click`, `tap` or `drag`."""
        first = int(self.element.get_attribute("data-seq")) + 1
        for seq, move in enumerate(moves, first):
            (by or self.click)(move)
            self.wait_for(seq)

    def _points(self, move):
        if move == "draw":
            return [self.point("stock")]
        source, target, count = _SHIFT.fullmatch(move).groups()
        if target == "f":
            suit = self.cards(source).last.get_attribute("data-card")[1]
            first = 2 * "CDHS".index(suit) + 1
            target = f"f{first + 1}" if source == f"f{first}" else f"f{first}"
        return [self.point(source, int(count or 1)), self.point(target)]
