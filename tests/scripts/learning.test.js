import { deepStrictEqual as equal } from "node:assert";
import { tipsFor } from "../../games/static/games/lesson/advice.js";
import { partingOf } from "../../games/static/games/races/replay/parting.js";
import { lessonsOf, paceOf } from "../../games/static/games/reviews/lessons.js";
import { game, Page, test } from "./page.js";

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

/** Each word is a table, and "restart" the move back to the first. */
const played = (tables) => ({
  steps: tables.split(" ").slice(1).map((table) => ({ move: table === "a" ? "restart" : "draw" })),
  moments: tables.split(" ").map((table) => ({ board: { waste: [table] } })),
});

test("two games part after the last table that they share, by whatever way", () => {
  equal(partingOf(played("a b c"), played("a d e")), [0, 0]);
  equal(partingOf(played("a b x y"), played("a c d x z")), [2, 3]);
  equal(partingOf(played("a b c a d"), played("a b d")), [1, 1]);
});

const moment = { seq: 41, did: "drew", instead: "The better line waits.", marks: [] };
const told = (review, race = { target: 20 }) => {
  const about = { game: { seq: 90, restarts: 0 }, who: "You", race };
  const { finding, lessons } = lessonsOf({ steps: [{}, {}], ...review }, about);
  return [finding, ...lessons.map(({ title, words }) => `${title} ${words}`)];
};

test("a review speaks of a sprint's target, and of luck only when the server does", () => {
  const until =
    "Before move 42, you could still have reached 20 cards. After it, no way was found.";
  const lesson = "Move 42. You drew. The better line waits.";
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

test("someone who finished behind the winner learns their pace", () => {
  const winner = { name: "Bea", status: "won", seq: 100, best_ms: 150_000 };
  equal(
    paceOf({ status: "won", seq: 120, best_ms: 240_000 }, "You", winner),
    "You took 120 moves, at 2.0 s each. Bea took 100 moves, at 1.5 s each.",
  );
  equal(paceOf(winner, "You", winner), "");
});

test("with one-tap moves, a tap sends a card, and the second half of a double tap does not", () => {
  const page = new Page(game(["8H", "QC 7C"]));
  page.hand.oneTap = true;
  page.doubleTap("t2");
  equal(page.frames, ["1 t2-t1"]);
  page.tap("t3");
  equal([page.held, page.told], [null, ["The king of diamonds has nowhere to go."]]);
});
