"""A card table on a page: read through `data-pile` and `data-card`, and played in every way."""

import re
from functools import cache

from playwright.sync_api import BrowserContext, expect

from tests.browser import timers
from tests.browser.waiting import has_attribute
from tests.server import wait_until

_SHIFT = re.compile(r"(\w+)-(f|t\d+)(?:x(\d+))?")

# Waits for the frame that draws the last change. The pile "f" is a foundation of the suit of the
# card before it.
POINTS = """async (table, spots) => {
  await new Promise(requestAnimationFrame);
  const place = (pile) => table.querySelector(`[data-pile="${pile}"]`);
  const home = (source) => {
    const [, suit] = [...place(source).querySelectorAll("[data-card]")].at(-1).dataset.card;
    const first = 2 * "CDHS".indexOf(suit) + 1;
    return source === `f${first}` ? `f${first + 1}` : `f${first}`;
  };
  return spots.map(([name, depth]) => {
    const pile = place(name === "f" ? home(spots[0][0]) : name);
    const card = [...pile.querySelectorAll(".card")].at(-depth) ?? pile;
    card.getAnimations().forEach((animation) => animation.finish());
    const { x, y, width } = card.getBoundingClientRect();
    return [x + width / 2, y + 8];
  });
}"""

GREYS = """async (_, png) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.filter = "grayscale(1)";
  canvas.drawImage(image, 0, 0);
  return [...canvas.getImageData(0, 0, image.width, image.height).data.filter((_, i) => i % 4 < 1)];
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


# As another tab would, and all at once.
_SEND = """(table, moves) => new Promise((resolve) => {
  const code = location.pathname.split("/")[2];
  const socket = new WebSocket(`ws://${location.host}/ws/v1/races/${code}/`);
  let seq = Number(table.dataset.seq);
  socket.onopen = () => {
    for (const move of moves) socket.send(JSON.stringify({ type: "move", seq: ++seq, move }));
  };
  socket.onmessage = ({ data }) => {
    const answer = JSON.parse(data);
    if (answer.type !== "error" && answer.seq !== seq) return;
    socket.close();
    resolve(answer.message ?? seq);
  };
})"""

_HOLD_ANSWERS = """() => {
  window.answers = [];
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    const hear = this.hear ??= this.onmessage;
    this.onmessage = (event) =>
      ["ack", "error"].includes(JSON.parse(event.data).type)
        ? answers.push(() => hear(event))
        : hear(event);
    send.call(this, frame);
  };
}"""


class Table:
    def __init__(self, element):
        self.element = element
        self.page = element.page

    def evaluate(self, function, argument=None):
        return self.element.evaluate(function, argument)

    def pile(self, name):
        return self.element.locator(f'[data-pile="{name}"]')

    def shows_targets(self, *piles):
        expect(self.element.locator(".target")).to_have_count(len(piles))
        for pile in piles:
            expect(self.pile(pile)).to_contain_class("target")

    def cards(self, pile):
        return self.element.locator(f'[data-pile="{pile}"] [data-card]')

    def board(self):
        """What is drawn, in the form of the protocol's boards."""
        return self.evaluate(_BOARD)

    def point(self, pile, depth=1):
        """A spot on the screen where the `depth`th card from the top of a pile shows."""
        return self.evaluate(POINTS, [[pile, depth]])[0]

    def wait_for(self, seq):
        """Until the server has answered every move, and `seq` of them stand."""
        settled = self.element.and_(self.page.locator('[data-pending="0"]'))
        has_attribute(settled, "data-seq", str(seq))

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

    def hold(self, source, over, depth=1):
        """Begins a drag by mouse, and keeps the button down."""
        start, end = self.point(source, depth), self.point(over)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        expect(self.carried).to_have_count(depth)

    @property
    def carried(self):
        return self.element.locator(".carried .card")

    def swipe(self, move):
        """A drag by a finger."""
        if move == "draw":
            return self.tap(move)
        start, end = self._points(move)
        middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        self.touch("touchStart", start)
        self.touch("touchMove", middle)
        self.touch("touchMove", end)
        return self.touch("touchEnd")

    def touch(self, kind, *fingers):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
        raw_input(self.page, "Touch", type=kind, touchPoints=points)

    def type(self, move):
        """By the keys that name the piles, for a move from the waste or a column."""
        for pile in ["d"] if move == "draw" else _SHIFT.fullmatch(move).groups()[:2]:
            self.page.keyboard.press(pile[-1])

    def set_autoplay(self, on):
        self.page.get_by_role("button", name="Help and options").click()
        self.page.get_by_label("Autoplay").set_checked(on)
        self.page.get_by_role("button", name="Close").click()

    def skip(self, moves):
        """Gets to a later position without playing there."""
        self.wait_for(self._once_dealt().evaluate(_SEND, moves))

    def play(self, moves, by=None):
        """Makes each move once the last is stored. `by` is one of the methods above."""
        first = int(self._once_dealt().get_attribute("data-seq")) + 1
        for seq, move in enumerate(moves, first):
            (by or self.click)(move)
            self.wait_for(seq)

    def _once_dealt(self):
        return self.element.and_(self.page.locator("[data-seq]"))

    def _points(self, move):
        return self.evaluate(POINTS, spots_of(move))


class OwnTable(Table):
    """The one that the page's reader plays at."""

    def __init__(self, page):
        super().__init__(page.locator("#table"))

    def evaluate(self, function, argument=None):
        """Not by the locator, which would first load Playwright's large script into the page."""
        call = f"(argument) => ({function})(document.querySelector('#table'), argument)"
        return self.page.evaluate(call, argument)


def raw_input(page, device, **event):
    """For the events of a "Touch" or a "Mouse" that Playwright cannot make."""
    _devtools(page).send(f"Input.dispatch{device}Event", event)


@cache
def _devtools(page):
    return BrowserContext.new_cdp_session(page.context, page)  # unnoted, as input changes no tab


def spots_of(move):
    """The piles that a move touches, each with the depth of its card."""
    if move == "draw":
        return [["stock", 1]]
    source, target, count = _SHIFT.fullmatch(move).groups()
    return [[source, int(count or 1)], [target, 1]]


class HeldAnswers:
    """Stands between the page and its socket, and hands over answers to moves one at a time."""

    def __init__(self, page):
        self.page = page
        timers.hold(page, timers.WAITING_GESTURE)
        page.evaluate(_HOLD_ANSWERS)

    def pass_on(self, count):
        for _ in range(count):
            wait_until(lambda: self.page.evaluate("answers.length"))
            self.page.evaluate("answers.shift()()")
