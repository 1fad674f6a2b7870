import { deepStrictEqual as equal } from "node:assert/strict";
import { nearest } from "@/games/frontend/races/rows.tsx";
import { byChance, cardsReady, Chances } from "@/games/frontend/races/watch/chances.ts";
import { lastMove } from "@/games/frontend/races/watch/last-move.ts";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { game } from "./page.ts";

Deno.test("a phone has the leader's lane, one's own, and those next to it", () => {
  const lanes = (players, you) =>
    nearest([...players].map((player) => ({ player })), you).map(({ player }) => player).join("");
  equal([..."acdgh", null].map((you) => lanes("abcdefgh", you)), [
    "abcd",
    "abcd",
    "acde",
    "afgh",
    "afgh",
    "abcd",
  ]);
  equal([lanes("a", "a"), lanes("abc", "c")], ["a", "abc"]);
});

Deno.test("on a full screen the first lanes stay, and all the others take turns", () => {
  const shown = (rows, turn) => inTurn([...rows], { room: 4, staying: 2 }, turn).join("");
  equal([0, 1, 2, 3].map((turn) => shown("abcdefg", turn)), ["abcd", "abef", "abfg", "abcd"]);
  equal(shown("abcd", 1), "abcd");
});

const BEFORE = game(["9C 8H", "9S", "", "AS"], { waste: "2D" }).board;
for (
  const [words, pile, columns, rest] of [
    ["8 of hearts onto 9 of spades", "t2", ["9C", "9S 8H", "", "AS"], {}],
    ["9 of spades to an empty column", "t3", ["9C 8H", "", "9S", "AS"], {}],
    ["Ace of spades goes home", "f7", ["9C 8H", "9S", "", ""], { home: [0, 0, 0, 0, 0, 0, 1] }],
    ["Drew the queen of clubs", "w", ["9C 8H", "9S", "", "AS"], { waste: "2D QC", stock: 19 }],
    ["Went back", undefined, ["9C 8H", "9S", "", "AS"], { waste: "", stock: 21 }],
  ]
) {
  Deno.test(`a last move is read from two boards: ${words}`, () => {
    const move = lastMove(BEFORE, game(columns, { waste: "2D", ...rest }).board);
    equal([move.pile, move.words], [pile, words]);
  });
}

Deno.test("a board that has not changed shows no move", () => {
  equal(lastMove(BEFORE, structuredClone(BEFORE)), undefined);
});

Deno.test("cards that can go home are counted only as far as they can be seen", () => {
  const ready = (columns, waste = "") => cardsReady(game(columns, { waste }).board);
  equal(ready(["3S AS", "9C"], "2S"), 3);
  equal(ready(["2S ?? AS", "AH 9C"]), 1);
  equal(ready(["AS", "AS", "AS"]), 2);
});

/** What is said of one game to 20 cards, at each of its `[seconds, best, columns]`. */
function chancesAt(...moments) {
  const chances = new Chances();
  return moments.map(([seconds, best, columns, rest]) => {
    const row = { player: "ada", status: "playing", best, score: best, ...rest };
    return chances.follow(row, columns && game(columns).board, 20, 1000 * seconds)?.words ?? "";
  });
}

Deno.test("a run lasts while cards keep going home, and the line outranks it", () => {
  equal(
    chancesAt([0, 5], [1, 7], [9, 8], [20, 8], [21, 9], [22, 15], [23, 15, null, { stuck: true }]),
    [
      ...["", "", "3 in a row", "", "", "5 to go", ""],
    ],
  );
});

Deno.test("a board shows a column that has just opened, and cards that are ready", () => {
  equal(chancesAt([0, 0, ["9C", "8H"]], [1, 0, ["9C 8H", ""]], [12, 0, ["9C 8H", ""]]), [
    "",
    "Column open",
    "",
  ]);
  equal(chancesAt([0, 0, ["2S AS"]], [60, 0]), ["2 can go home", ""]);
  equal(chancesAt([0, 18, ["2S AS"]]), ["Can finish now"]);
});

Deno.test("the one to watch is whoever is nearest to a breakthrough", () => {
  const chances = new Map([["b", { kind: "column" }], ["c", { kind: "near" }]]);
  const rows = [..."abc"].map((player) => ({ player }));
  equal(byChance(rows, chances).map(({ player }) => player), ["c", "b", "a"]);
});
