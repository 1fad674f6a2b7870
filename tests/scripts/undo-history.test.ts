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
