import { deepStrictEqual as equal } from "node:assert";
import { forgetOldGames, GameNote } from "@/games/frontend/common/storage.ts";
import { game, Page, passTime, test } from "./page.ts";

const COLUMNS = ["9C AS", "5H", "6S"];
const DEALT = game(COLUMNS);
const unsent = () => Object.keys(localStorage).filter((key) => key.includes("moves"));

function offline(first = DEALT) {
  const page = new Page(first);
  page.cut();
  return page;
}

test("a stop goes after the moves before it, and is resent like them", () => {
  const page = offline();
  page.tap("t1", "f7");
  page.moves.stop();
  equal([page.frames, page.moves.foreseen.peak], [[], 1]);
  for (const _ of ["first socket", "second socket"]) {
    page.connect(DEALT);
    equal(page.frames, ["1 t1-f", "2 resign"]);
  }
});

test("nothing is taken behind a stop, even after a reload", () => {
  offline().moves.stop();
  const page = new Page(DEALT);
  page.tap("stock");
  page.moves.stop();
  equal([page.frames, page.told], [["1 resign"], [
    "You have stopped, so no more moves are taken.",
  ]]);
});

test("an unsent stop does not end a game that went on elsewhere", () => {
  offline().moves.stop();
  const page = new Page(game(COLUMNS, { seq: 5 }));
  equal(page.frames, []);
  equal(page.told, [
    "This game went on in another tab or on another device. You have not stopped.",
  ]);
});

test("moves outlast their tab, and are thrown away once they are answered", () => {
  const closed = offline();
  closed.tap("t2", "t3", "stock");
  const page = new Page(DEALT);
  equal([page.frames, page.board], [["1 t2-t3", "2 draw"], closed.board]);
  page.ack(game(COLUMNS, { seq: 1 }));
  equal(unsent().length, 1);
  page.ack(game(COLUMNS, { seq: 2 }));
  equal(unsent(), []);
});

test("two tabs add to one queue, and an idle one wipes nothing", () => {
  const [one, other] = [offline(), offline()];
  const idle = new Page(DEALT);
  one.tap("stock");
  idle.connect(DEALT);
  other.moves.takeUp();
  other.tap("t2", "t3");
  one.moves.takeUp();
  one.tap("t1", "f7");
  equal(new Page(DEALT).frames, ["1 draw", "2 t2-t3", "3 t1-f"]);
});

test("a tab does not take up moves that were made on another board than its own", () => {
  const [one, other] = [offline(), offline()];
  one.tap("stock");
  other.tap("t2", "t3", "t1", "f7");
  one.moves.takeUp();
  one.connect(DEALT);
  equal(one.frames, ["1 draw"]);
});

test("notes of games that must be over are thrown away, and nothing else", () => {
  new GameNote("fresh").write([1]);
  localStorage.setItem("game old", JSON.stringify({ at: Date.now() - 32 * 864e5, value: [1] }));
  localStorage.setItem("game torn", "{");
  localStorage.setItem("autoplay", "false");
  forgetOldGames();
  equal(Object.keys(localStorage).sort(), ["autoplay", "game fresh"]);
});

test("the player is told of moves that came after the end", () => {
  const page = offline();
  page.tap("stock", "stock");
  page.moves.stop();
  page.connect(game(COLUMNS, { status: "timed_out" }));
  for (const code of ["not_running", "out_of_step", "out_of_step"]) {
    page.refuse(code, "Time is up.");
  }
  equal([page.told, unsent()], [["Time is up. Your last 2 moves did not count."], []]);
});

test("when a partner moves first, no move is shown on their board, and a stop is called off", () => {
  const page = new Page(DEALT);
  page.tap("t2", "t3", "t1", "f7");
  page.moves.stop();
  const theirs = game(COLUMNS, { seq: 1, waste: "4D", last: { move: "draw", player: "bob" } });
  page.moves.see(theirs);
  equal(page.board, theirs.board);
  page.refuse("out_of_step", "Someone moved first.", theirs);
  equal(page.told, ["Someone moved first. Your last 2 moves did not count. You have not stopped."]);
  equal(page.moves.foreseen.stopped, false);
});

test("a late refusal is not taken for that of a newer move of the same number", () => {
  const page = new Page(DEALT);
  const elsewhere = game(COLUMNS, { seq: 1 });
  page.tap("t2", "t3", "stock");
  page.refuse("out_of_step", "", elsewhere);
  page.moves.play([{ move: "draw" }]);
  page.refuse("out_of_step", "", elsewhere);
  equal([page.frames.at(-1), page.moves.length, page.told.length], ["2 draw", 1, 1]);
});

test("what could not be stored is sent again, in order", () => {
  const page = new Page(DEALT);
  page.tap("stock");
  page.moves.stop();
  page.refuse("unavailable");
  page.refuse("out_of_step");
  passTime();
  equal(page.frames, ["1 draw", "2 resign", "1 draw", "2 resign"]);
  equal(page.told, ["The server is busy. What you have played will be sent again."]);
});

test("a gesture is held back whole when too many moves are unanswered", () => {
  const page = new Page(DEALT);
  for (let made = 0; made < 510; made++) page.moves.play([{ move: "draw" }]);
  page.moves.play(["t1-t4", "t1-t5", "t4-t5"].map((move) => ({ move })));
  equal(page.frames.length, 510);
  page.ack(game(COLUMNS, { seq: 1 }));
  equal(page.frames.at(-1), "511 t1-t4 t1-t5 t4-t5");
});
