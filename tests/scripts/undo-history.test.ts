import { deepStrictEqual as equal } from "node:assert";
import { game, Page, test } from "./page.ts";

const LINE = ["t1-t3", "t1-t2", "t3-t2"];
const BARRED = "Nothing to take back: undo stops at a draw or a turned card.";
const before = (under) =>
  game([`${under} 7H 6S`, "8S", ""], { offers: { shifts: { "t1-t2x2": LINE } } });
const after = (top, fields) => game([top, "8S 7H 6S", ""], { seq: 3, legal: ["undo"], ...fields });

function shifted(under, settings) {
  const page = new Page(before(under), settings);
  page.drag("t1x2", "t2");
  equal(page.frames, ["1 t1-t3 t1-t2 t3-t2"]);
  for (const _ of LINE) page.ack(after("2C"));
  return page;
}

test("after a reload, a shift is undone whole and at once", () => {
  shifted("2C");
  const page = new Page(after("2C"));
  page.hand.undo();
  equal([page.frames, page.board], [["4 undo undo undo"], before("2C").board]);
});

test("a shift that turned a card is not undone at all, before a reload or after", () => {
  for (const page of [shifted("##"), new Page(after("2C"))]) {
    page.hand.undo();
    equal([page.moves.length, page.told], [0, [BARRED]]);
  }
});

test("with free undo, it is undone whole, and the card is face down again", () => {
  const page = shifted("## ##", { undo: "free" });
  page.moves.see(after("## 2C"));
  page.hand.undo();
  equal([page.frames.at(-1), page.board], ["4 undo undo undo", before("## ##").board]);
});

test("with free undo, draws and turned cards are taken back offline", () => {
  const dealt = game(["## 5H", "6S"]);
  const page = new Page(dealt, { undo: "free" });
  page.cut();
  page.tap("stock", "t1", "t2", "stock");
  for (let undone = 0; undone < 3; undone++) page.hand.undo();
  equal([page.board, page.moves.length, page.told], [dealt.board, 6, []]);
});

test("a shift that was made elsewhere is undone as the server offers", () => {
  const whole = new Page(after("2C", { offers: { undo: ["undo", "undo", "undo"] } }));
  whole.hand.undo();
  equal(whole.frames, ["4 undo undo undo"]);

  localStorage.clear();
  const barred = new Page(after("2C", { offers: { undo: [] } }));
  barred.hand.undo();
  equal([barred.frames, barred.told], [[], [BARRED]]);
});

test("offline, an undo that cannot be shown is refused", () => {
  const page = new Page(after("2C"));
  page.cut();
  page.hand.undo();
  equal([page.moves.length, page.told.length], [0, 1]);
});

test("moves that were made one by one are undone one by one, though they amount to a shift", () => {
  const page = new Page(before("2C"));
  page.tap("t1", "t3", "t1", "t2", "t3", "t2");
  for (const _ of LINE) page.ack(after("2C", { offers: { undo: ["undo", "undo", "undo"] } }));
  page.hand.undo();
  equal(page.frames.at(-1), "4 undo");
});

const NOTHING_TO_REDO = "Nothing to redo: it plays again what you have just undone.";

test("a shift is redone whole, also after a reload, and can be undone again", () => {
  shifted("2C").hand.undo();
  localStorage.removeItem(Object.keys(localStorage).find((key) => key.includes("moves")));
  const page = new Page({ ...before("2C"), seq: 6 });
  page.hand.redo();
  equal(page.board, after("2C").board);
  page.hand.undo();
  equal(page.frames, ["7 t1-t3 t1-t2 t3-t2", "10 undo undo undo"]);
});

test("gestures are redone in the order in which they were made, and only once", () => {
  const page = new Page(game(["2C 5H", "6S", "2D 8S", "9D"]));
  page.tap("t1", "t2", "t3", "t4");
  for (const press of ["undo", "undo", "redo", "redo", "redo"]) page.hand[press]();
  equal(page.frames.slice(2), ["3 undo", "4 undo", "5 t1-t2", "6 t3-t4"]);
  equal(page.told, [NOTHING_TO_REDO]);
});

test("another move leaves nothing to redo", () => {
  const page = new Page(game(["2C 5H", "6S", "2D 8S", "9D"]));
  page.tap("t1", "t2");
  page.hand.undo();
  equal(page.hand.canRedo(page.choices), true);
  page.tap("t3", "t4");
  page.hand.redo();
  equal([page.frames.at(-1), page.told], ["3 t3-t4", [NOTHING_TO_REDO]]);
});

test("a move on another device leaves nothing to redo", () => {
  const page = new Page(game(["2C 5H", "6S"]));
  page.tap("t1", "t2");
  page.hand.undo();
  page.moves.see(game(["2C 5H", "6S"], { seq: 3, waste: "9C" }));
  equal(page.hand.canRedo(page.choices), false);
});

test("the redo of a drawn card's move waits until that card has turned again", () => {
  const [dealt, drawn] = [{}, { waste: "5H", stock: 19 }];
  const page = new Page(game(["6S"]), { undo: "free" });
  page.tap("stock");
  page.ack(game(["6S"], { ...drawn, seq: 1 }));
  page.tap("w", "t1");
  page.ack(game(["6S 5H"], { stock: 19, seq: 2 }));
  for (const [seq, fields] of [[3, drawn], [4, dealt]]) {
    page.hand.undo();
    page.ack(game(["6S"], { ...fields, seq }));
  }
  page.hand.redo();
  page.hand.redo();
  equal([page.frames.at(-1), page.hand.waiting], ["5 draw", 1]);
  page.ack(game(["6S"], { ...drawn, seq: 5 }));
  equal([page.frames.at(-1), page.told], ["6 w-t1", []]);
});
