import { deepStrictEqual as equal } from "node:assert/strict";
import { nearest } from "@/games/frontend/races/rows.tsx";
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
