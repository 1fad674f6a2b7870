import { deepStrictEqual as equal } from "node:assert";
import { keyName } from "@/games/frontend/races/play/keyboard.ts";
import { game, Page, passTime, test } from "./page.ts";

const RUNS = { variant: "rank-and-file" };
const TURNING = ["## 5H", "6S", "9D"];
const SIX_DRAWS = Array(6).fill("stock");
const NOT_ANSWERING = "That needs the server, which is not answering.";
const ONE_AT_A_TIME = "In Emperor, cards move one at a time.";
const TOO_FEW = `${ONE_AT_A_TIME} There are too few empty columns to shift these`;

test("offline, a gesture on a turning card is refused, and later ones are shown", () => {
  const page = new Page(game(TURNING));
  page.cut();
  page.tap("t1", "t2", "t3", "t1", ...SIX_DRAWS);
  equal(page.told, [`${NOT_ANSWERING} It was not carried out.`]);
  equal([page.moves.length, page.board.stock, page.hand.waiting], [7, 14, 0]);
});

for (const [ending, end] of [["is lost", (page) => page.cut()], ["stays silent", passTime]]) {
  test(`gestures that wait are counted, and never made if the line ${ending}`, () => {
    const page = new Page(game(TURNING));
    page.tap("t1", "t2", "t3", "t1", ...SIX_DRAWS);
    equal(page.hand.waiting, 7);
    end(page);
    page.ack(game(["TS", "6S 5H", "9D"], { seq: 1 }));
    equal(page.told, [`${NOT_ANSWERING} Your last 7 actions were not carried out.`]);
    equal([page.frames, page.moves.length, page.held], [["1 t1-t2"], 0, null]);
  });
}

test("gestures that wait are made in order once the answer comes", () => {
  const page = new Page(game(TURNING));
  page.tap("t1", "t2", "t3", "t1", "stock");
  page.ack(game(["TS", "6S 5H", "9D"], { seq: 1 }));
  passTime();
  equal([page.frames, page.told], [["1 t1-t2", "2 t3-t1", "3 draw"], []]);
});

test("a tap behind a waiting gesture keeps to the card that it touched", () => {
  const page = new Page(game(["## 5H", "6S", "9D 8S", "TC"]), RUNS);
  page.tap("t1", "t2", "t1", "t3", "t3x2", "t4");
  page.ack(game(["7H", "6S 5H", "9D 8S", "TC"], { seq: 1 }));
  equal(page.frames, ["1 t1-t2", "2 t1-t3", "3 t3-t4x3"]);
});

test("a partner's move calls off the gestures that wait", () => {
  const page = new Page(game(TURNING));
  page.tap("t1", "t2", "t3", "t1");
  page.hand.giveWay(["t3"]);
  page.ack(game(["TS", "6S 5H", "9H"], { seq: 1 }));
  equal(page.frames, ["1 t1-t2"]);
  equal(page.told, ["The board has just changed. Pick the card up again."]);
});

for (const [how, selected] of [["", []], [" that was selected", ["t1"]]]) {
  test(`a double tap sends a card${how} to its best place`, () => {
    const page = new Page(game(["9C AS", "2H"]));
    page.tap(...selected);
    page.doubleTap("t1");
    equal(page.frames, ["1 t1-f"]);
  });
}

test("a double tap on a selected card waits for it to turn", () => {
  const page = new Page(game(TURNING));
  page.tap("t1", "t2", "t1");
  page.doubleTap("t1");
  page.ack(game(["AS", "6S 5H", "9D"], { seq: 1 }));
  equal(page.frames, ["1 t1-t2", "2 t1-f"]);
});

test("a key names a pile, so the column takes as much of its run as fits", () => {
  const page = new Page(game(["9H 8S 7H 6S", "8C", "TC"]), RUNS);
  page.press("t1", "t2");
  equal(page.frames, ["1 t1-t2x2"]);
});

const TABLE = game(["## 9C AS", "7H 6S", "8S", "5D", "6C", "9H 8C 7D 6S"], {
  waste: "AH 4D",
  home: [1],
});
const GAP = game(["## 9H 8S 7H 6S", "", "", "3D 2C"], {
  stock: 0,
  offers: { shifts: { "t1-t2x2": ["t1-t3", "t1-t2", "t3-t2"] } },
});
const SHIFT = game(["7H 6S", "8S", ""], {
  offers: { shifts: { "t1-t2x2": ["t1-t3", "t1-t2", "t3-t2"] } },
});
const STAYS = "In this game, a card on a foundation stays there.";
const COVERED = "The 9 of clubs is covered. Move the cards on it first.";

const REFUSALS = [
  [(page) => page.tap("t3", "t4"), "The 8 of spades needs a red 9."],
  [(page) => page.press("t3", "t4"), "The 8 of spades needs a red 9."],
  [(page) => page.drag("t3", "t4"), "The 8 of spades needs a red 9."],
  [(page) => [page.tap("t3"), page.doubleTap("t4")], "The 8 of spades needs a red 9."],
  [(page) => page.tap("t2x2", "t3"), `${TOO_FEW} 2.`],
  [(page) => page.tap("t2", "t3"), `${TOO_FEW} 2.`],
  [(page) => page.drag("t2x2", "t3"), `${TOO_FEW} 2.`],
  [(page) => page.press("t2", "t3"), `${TOO_FEW} 2.`],
  [(page) => page.doubleTap("t2x2"), `${TOO_FEW} 2.`],
  [(page) => page.drag("t2x2", "t4"), "The 7 of hearts needs a black 8."],
  [(page) => page.drag("t6x4", "t3"), "The 9 of hearts needs a black 10.", TABLE, RUNS],
  [(page) => page.tap("t6x4", "t3"), "The 9 of hearts needs a black 10.", TABLE, RUNS],
  [(page) => page.doubleTap("t6x4"), "The 9 of hearts has nowhere to go.", TABLE, RUNS],
  [(page) => page.drag("t1x4", "t2"), `${TOO_FEW} 4.`, GAP],
  [(page) => page.doubleTap("t1x4"), `${TOO_FEW} 4.`, GAP],
  [
    (page) => page.drag("t4x2", "t2"),
    `${ONE_AT_A_TIME} These have a column to themselves already.`,
    GAP,
  ],
  [(page) => page.doubleTap("t4x2"), "The 3 of diamonds has nowhere better to go.", GAP],
  [
    (page) => page.drag("t1", "t2"),
    "The 6 of spades needs a red 7. To move the run, take it by the 7 of hearts.",
    SHIFT,
  ],
  [(page) => page.doubleTap("t1x2"), COVERED],
  [(page) => page.hand.send({ pile: "t1", count: 2 }), COVERED],
  [(page) => page.drag("t1x2", "f7"), COVERED],
  [(page) => page.doubleTap("t1x3"), "That card is face down until you uncover it."],
  [(page) => page.doubleTap("wx2"), "Only the top card of the waste plays."],
  [(page) => page.tap("f1"), STAYS],
  [(page) => page.press("f1"), STAYS],
  [(page) => page.drag("f1", "t4"), STAYS],
  [(page) => page.drag("t3", "w"), "The waste takes cards only from the stock."],
  [(page) => page.tap("t3", "w"), "The waste takes cards only from the stock."],
  [(page) => page.drag("w", "stock"), "No card goes back to the stock."],
  [(page) => page.drag("t2x2", "f1"), "Cards go to a foundation one at a time."],
  [
    (page) => page.hand.sendHome("t3"),
    "The 8 of spades needs a foundation that shows the 7 of spades.",
  ],
  [(page) => page.hand.sendHome("stock"), "Pick a card up first."],
  [(page) => page.hand.regrip(1), "Pick a card up first."],
  [(page) => page.hand.finish(), "Finish is offered once the cards can go straight home."],
  [(page) => page.hand.undo(), "There is no move to take back."],
  [(page) => page.hand.undo(), "This game is played without undo.", TABLE, { undo: "off" }],
  [(page) => page.tap("f2"), "That foundation is empty."],
  [(page) => page.tap("t2"), "That column is empty.", GAP],
  [(page) => page.press("w"), "The waste is empty.", GAP],
  [(page) => page.tap("stock"), "The stock is empty, and there is no redeal.", GAP],
];

for (const [gesture, reason, first = TABLE, settings] of REFUSALS) {
  test(`${String(gesture).replace("(page) => ", "")} says why not, on line and off`, () => {
    const page = new Page(first, settings);
    for (const _ of ["on line", "off line"]) {
      page.told = [];
      gesture(page);
      equal([[...new Set(page.told)], page.held, page.moves.length], [[reason], null, 0]);
      page.cut();
    }
  });
}

test("letter keys work in another alphabet, and stay where a Latin layout puts them", () => {
  const names = (...keys) => keys.map(([key, code]) => keyName({ key, code }));
  equal(names(["в", "KeyD"], ["Ц", "KeyW"], ["ς", "KeyW"], ["?", "Digit7"]), ["d", "w", "w", "?"]);
  equal(names(["z", "KeyW"], ["é", "Digit2"], ["?", "KeyM"]), ["z", "2", "?"]); // AZERTY
  equal(names(["d", "KeyH"], [",", "KeyW"], ["é", "KeyW"]), ["d", ",", "é"]); // Dvorak, BÉPO
});

test("starting over waits for the moves before it, and lets go of the card in hand", () => {
  const page = new Page(game(["5H", "6S", "9D"]));
  page.tap("t1", "t2", "t3");
  page.hand.restart();
  equal(page.frames, ["1 t1-t2"]);
  page.ack(game(["", "6S 5H", "9D"], { seq: 1, legal: ["restart"] }));
  equal([page.frames, page.held], [["1 t1-t2", "2 restart"], null]);
});

test("a board that is as dealt is not started over", () => {
  const page = new Page(game(TURNING));
  page.hand.restart();
  equal([page.frames, page.told], [[], ["The cards still lie as they were dealt."]]);
});
