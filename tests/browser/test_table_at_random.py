"""Random gestures on a slow line that breaks: the log holds exactly what the page showed.

What it showed is read from its cards' elements, in every frame that changed them.
For more games: EMPEROR_TEST_GAMES=40 pytest tests/browser/test_table_at_random.py
"""

import os
import re
from random import Random

import pytest
from playwright.sync_api import expect

from games.engine import VARIANTS, Move, Playthrough, Rules, Undo, deal_cards
from games.engine.cards import CARDS
from games.engine.moves import COLUMNS, FOUNDATIONS
from tests.browser.network import WHEN_CUT
from tests.browser.scripts import code_of
from tests.browser.visitor import DESKTOP, UPRIGHT, Visitor
from tests.vectors import vector

pytestmark = pytest.mark.animated

ROUND_TRIP = 0.3
FACE_DOWN = ""
PILES = ["stock", "w", *COLUMNS, *FOUNDATIONS]
CARD = {card.text: card for card in CARDS}

FILM_THE_TABLE = """{
  window.film = [];
  new MutationObserver(() => {
    const piles = [...document.querySelectorAll("#table [data-pile]")].map((pile) => [
      pile.dataset.pile,
      [...pile.querySelectorAll(".card")].map((card) => card.dataset.card ?? ""),
    ]);
    const frame = JSON.stringify(Object.fromEntries(piles));
    if (piles.some(([, cards]) => cards.length) && frame !== film.at(-1)) film.push(frame);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-card"] });
}"""
_FRAMES = """async (from) => {
  await new Promise(requestAnimationFrame);
  return film.slice(from).map((frame) => JSON.parse(frame));
}"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("EMPEROR_TEST_GAMES", "2"))))
@pytest.mark.slow
def test_the_log_holds_exactly_what_the_page_showed(visit, network, server, seed):
    random = Random(seed)
    game = vector("won", ["emperor", "rank-and-file", "emperor", "forty-thieves"][seed % 4])
    rules = Rules(VARIANTS[game["variant"]], True, random.choice([Undo.SAFE, Undo.FREE]))
    player = visit(through=network, viewport=random.choice([DESKTOP, UPRIGHT]), has_touch=True)
    player.play_solo(seed=game["seed"], variant=game["variant"], worry_back=True, undo=rules.undo)
    player.table.skip(game["moves"][: random.randint(1, 40)])
    sitting = Sitting(player, network, server, rules.variant, random)

    mishaps = [sitting.reload, sitting.drop, sitting.reload_offline, sitting.close_offline]
    for mishap in random.sample(mishaps, len(mishaps)):
        sitting.play()
        mishap()
    sitting.stop_offline()

    [record] = sitting.get("record")["games"]
    plays = [Playthrough.deal(rules, deal_cards(game["seed"]))]
    for _, move in record["moves"]:
        plays.append(plays[-1].play(Move.parse(move)))
    logged = [piles_of(play.position) for play in plays]
    at = 0
    for frame in sitting.frames:
        at = next((n for n in range(at, len(logged)) if shows(frame, logged[n])), None)
        assert at is not None, f"The log never has this board, or not in this order: {frame}"
    assert shows(sitting.frames[-1], logged[-1])
    assert record["status"] == "resigned"
    assert [error for error in sitting.player.errors if not any(t in error for t in WHEN_CUT)] == []
    assert len({str(frame) for frame in sitting.frames}) > 10


def piles_of(position):
    piles = {pile: [card.text for card in position.face_up(pile)] for pile in PILES[1:]}
    for name, column in zip(COLUMNS, position.columns, strict=True):
        piles[name][:0] = [FACE_DOWN] * len(column.hidden)
    return {"stock": [FACE_DOWN] * len(position.stock), **piles}


def shows(frame, piles):
    """A card that was still turning may be any."""
    return all(
        len(frame[pile]) == len(piles[pile])
        and all(
            seen in (card, FACE_DOWN) for seen, card in zip(frame[pile], piles[pile], strict=True)
        )
        for pile in PILES
    )


class Sitting:
    """A hasty player, who goes by what is on the screen."""

    def __init__(self, player, network, server, variant, random):
        self.player, self.network, self.variant, self.random = player, network, variant, random
        self.frames = []
        self._address = player.page.url
        self._api = f"{server.url}/api/v1/races/{code_of(self._address)}"
        player.page.context.add_init_script(FILM_THE_TABLE)
        network.delay = ROUND_TRIP / 2
        self._open()

    def get(self, route):
        return self.player.page.request.get(f"{self._api}/{route}/").json()

    def play(self, gestures=10):
        for _ in range(gestures):
            self._gesture()

    def reload(self):
        self._look()
        self._open()

    def drop(self):
        self._play_offline(then=self.network.mend)

    def reload_offline(self):
        def reload():
            self.player.page.goto("about:blank")
            self.network.mend()
            self._open()

        self._play_offline(then=reload)

    def close_offline(self):
        def close():
            page = self.player.page
            self.player = Visitor(page.context.new_page())
            page.close()
            self.network.mend()
            self._open()

        self._play_offline(then=close)

    def stop_offline(self):
        self._lose_the_line()
        self.player.press("I'm done")
        self._look()
        self.network.mend()
        self.player.press("Yes, I'm done")
        self.player.sees("finished with")

    def _lose_the_line(self):
        """First it goes silent, and only later does the page find out."""
        self.network.lose(*self.random.choice([["answers"], ["requests", "answers"]]))
        self.play(5)
        self.network.go_down()
        self.player.sees("Reconnecting")
        self.play(8)

    def _play_offline(self, then):
        self._lose_the_line()
        shown = self._look()
        counted = re.search(r"\d+|$", self.player.page.locator(".offline").inner_text())[0]
        seq = int(self.player.table.element.get_attribute("data-seq")) + int(counted or 0)
        then()
        expect(self.player.page.get_by_text("Reconnecting")).to_be_hidden()
        expect(self.player.table.element).to_have_attribute("data-pending", "0")
        game = self.get("game")
        assert game["seq"] <= seq, "Moves were made that the page had not counted."
        assert game["board"] == self.player.table.board()
        assert shows(shown, self._look()), "The game is not where the page had left it."

    def _open(self):
        self.player.page.goto(self._address)
        self.player.table.pile("stock").locator(".card").first.wait_for(state="attached")
        self._seen = 0

    def _look(self):
        frames = self.player.page.evaluate(_FRAMES, self._seen)
        self._seen += len(frames)
        self.frames += frames
        return self.frames[-1]

    def _gesture(self):
        random, page, table = self.random, self.player.page, self.player.table
        kind = random.choices(["draw", "undo", "likely", "any"], [3, 2, 8, 2])[0]
        likely = self._likely_moves(frame := self._look())
        if kind == "undo":
            return page.keyboard.press("u")
        if kind == "draw" or not likely:
            return random.choice([table.click, table.tap, table.type])("draw")
        source, depth, target = random.choice(likely)
        if kind == "any":
            source, target = random.choice(PILES[1:]), random.choice(PILES)
            depth = random.randint(1, max(1, len(frame[source])))
        start, end = table.point(source, depth), table.point(target)
        match random.choice(["tap", "click", "drag", "keys", "double"]):
            case "tap":
                page.touchscreen.tap(*start)
                page.touchscreen.tap(*end)
            case "click":
                page.mouse.click(*start)
                page.mouse.click(*end)
            case "drag":
                page.mouse.move(*start)
                page.mouse.down()
                page.mouse.move(*end, steps=2)
                page.mouse.up()
            case "keys":
                for pile in source, target:
                    page.keyboard.press("f" if pile in FOUNDATIONS else pile[-1])
            case "double":
                page.mouse.dblclick(*start)
        return None

    def _likely_moves(self, frame):
        """Those that look legal, shifts of runs included, and guesses at cards that are turning."""
        moves = []
        for source in ["w", *COLUMNS]:
            cards = [CARD[text] for text in frame[source] if text]
            if frame[source][-1:] == [FACE_DOWN]:
                other = self.random.choice(COLUMNS)
                moves += [(source, 1, other), (other, 1, source)]
                continue
            for depth in range(
                1, self.variant.run_length(cards[-1:] if source == "w" else cards) + 1
            ):
                card = cards[-depth]
                for target in COLUMNS:
                    top = frame[target][-1:]
                    if not top or (top[0] and self.variant.builds_on(card, CARD[top[0]])):
                        moves += [(source, depth, target)] * depth
                homes = FOUNDATIONS[2 * card.suit :][:2] if depth == 1 else ()
                moves += [(source, 1, home) for home in homes if len(frame[home]) == card.rank - 1]
        return moves
