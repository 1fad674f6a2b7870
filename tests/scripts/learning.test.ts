import { deepStrictEqual as equal } from "node:assert";
import { tipsFor } from "@/games/features/learning/frontend/advice.ts";
import { partingOf } from "@/games/frontend/races/replay/parting.ts";
import { findingsOf } from "@/games/features/reviews/frontend/findings.ts";
import { game, Page, test } from "./page.ts";

const tips = (first, settings) =>
  [...tipsFor(new Page(first, settings).choices)].map(({ name, move }) => move ?? name);

test("a tip applies only where there is something to show", () => {
  equal(tips(game(["## 8H", "## 3C"])), ["draw"]);
  equal(tips(game(["8H", "7C", "AS"])), ["t3-f", "t2-t1"]);
  equal(tips(game(["8H 7C", ""], { waste: "2S 5S", stock: 9, home: [1] })), [
    "gap",
    "buried",
    "score",
    "one at a time",
    "few left",
  ]);
  equal(tips(game(["8H 7C"], { stock: 0 }), { variant: "rank-and-file" }), ["runs"]);
});

/**
 * Each word is a table, and "restart" the move back to the first. A capital has no card left to
 * turn, and a dot is the cleared table.
 */
const played = (tables) => ({
  steps: tables.split(" ").slice(1).map((table) => ({ move: table === "a" ? "restart" : "draw" })),
  moments: tables.split(" ").map((table) => ({
    board: { stock: Number(table >= "a"), waste: table === "." ? [] : [table], columns: [] },
  })),
});

test("two full wins part where they differed for good, though their last tables are alike", () => {
  equal(partingOf(played("a b x c P Y Q Z ."), played("a d e x f R Y S Z .")), [2, 3]);
  equal(partingOf(played("a b X P Z ."), played("a b X Q Z .")), [2, 2]);
  equal(partingOf(played("a b X ."), played("a b X .")), [3, 3]);
  equal(partingOf(played("a b X P ."), played("a c X Q")), [2, 2]);
});

test("two games part after the last table that they share, by whatever way", () => {
  equal(partingOf(played("a b c"), played("a d e")), [0, 0]);
  equal(partingOf(played("a b x y"), played("a c d x z")), [2, 3]);
  equal(partingOf(played("a b c a d"), played("a b d")), [1, 1]);
});

const moment = {
  seq: 41,
  played: "The draw buried a 7.",
  instead: "The better line waits.",
  marks: [],
};
const told = (review, race = { target: 20 }, game = { restarts: 0 }) => {
  const about = { game: { name: "Ada", ...game }, isOwn: true, race };
  const { summary, positions } = findingsOf({ steps: [{}, {}], winnable_at: 41, ...review }, about);
  return [summary, ...positions.map(({ title, words }) => `${title} ${words}`)];
};

test("a review speaks of a sprint's target, and of luck only when the server does", () => {
  const until =
    "Before move 42, you could still have reached 20 cards. After it, no way was found.";
  const lesson = "Move 42. The draw buried a 7. The better line waits.";
  equal(told({ verdict: "turned", turning_point: moment }), [until, lesson]);
  equal(told({ verdict: "unlucky", turning_point: moment }), [
    `${until} It was bad luck: on the cards in view, a hint gives the same move.`,
    lesson,
  ]);
  equal(told({ verdict: "winnable" }, { target: 104 }), [
    "Where the game ended, you could still have won.",
    "The last position. The better line gets there in 2 more moves.",
  ]);
});

test("a review whose search ran out of budget blames no move", () => {
  equal(told({ verdict: "undecided", lost_at: 50 }, { target: 104 }), [
    "Before move 42, you could still have won. After move 50, no way was found. " +
    "The search could not tell which move made the difference.",
    "The last win that was found. The better line gets there in 2 more moves.",
  ]);
  equal(
    told({ verdict: "undecided", lost_at: null }, { target: 104 })[0],
    "Before move 42, you could still have won. " +
      "After that, the search could not tell whether there was still a way.",
  );
});

test("a review says which try it is about", () => {
  equal(
    told({ verdict: "winnable", try_number: 2 }, { target: 104 }, { restarts: 2, best: 7 })[0],
    "This is about try 2 of 3, which set the score. Where that try ended, you could still have won.",
  );
});

test("a review blames you for no move that was harmless, or was made for you", () => {
  equal(
    told({ verdict: "winnable", winnable_at: 42, slip: moment })[1],
    "A missed chance, at move 42. The draw buried a 7. The better line waits. It did not cost the game.",
  );
  equal(
    told({ verdict: "turned", turning_point: moment }, { target: 20, head_start: 42 })[1],
    "Move 42. This was before the practice began. The draw buried a 7. The better line waits.",
  );
});

test("with one-tap moves, a tap sends a card, and the second half of a double tap does not", () => {
  const page = new Page(game(["8H", "QC 7C"]));
  page.hand.oneTap = true;
  page.doubleTap("t2");
  equal(page.frames, ["1 t2-t1"]);
  page.tap("t3");
  equal([page.held, page.told], [null, ["The king of diamonds has nowhere to go."]]);
});
