import { deepStrictEqual as equal } from "node:assert/strict";
import {
  aroundTheCut,
  barsOf,
  inColumns,
  newestInSlots,
  onPodium,
  teamsAsTheyStand,
} from "@/games/features/events/frontend/screen/figures.ts";

/** Of a table of letters, in which the capitals go through to the final. */
const shown = (names, turn) =>
  aroundTheCut([...names].map((name) => ({ name, finalist: name < "a" })), 10, turn)
    .map(({ name }) => name).join("");

Deno.test("a table that fits is shown whole in every turn", () => {
  equal([shown("ABcde", 0), shown("ABcde", 1), shown("ABCDEFGHIJ", 3)], [
    "ABcde",
    "ABcde",
    "ABCDEFGHIJ",
  ]);
});

Deno.test("a few finalists stay on the screen, and those below take turns", () => {
  equal([0, 1].map((turn) => shown("ABCDEFghijklm", turn)), ["ABCDEFghij", "ABCDEFgklm"]);
  equal([0, 1].map((turn) => shown("abcdefghijklm", turn)), ["abcdefghij", "abcdeijklm"]);
});

Deno.test("among many finalists, the leaders and both sides of the cut stay", () => {
  equal([0, 1].map((turn) => shown("ABCDeFGHIJKLmno", turn)), ["ABCDeFGHLm", "ABCIJKLmno"]);
});

Deno.test("rounds that have no room for a column of their own are added up in the first", () => {
  equal(inColumns([5, null], 3), [{ from: 1, to: 1, points: 5 }, { from: 2, to: 2, points: null }]);
  equal(inColumns([5, null, 7, 2, 1], 3), [
    { from: 1, to: 3, points: 12 },
    { from: 4, to: 4, points: 2 },
    { from: 5, to: 5, points: 1 },
  ]);
});

Deno.test("the bars count every player once, and those who have finished apart", () => {
  const heights = (target) => barsOf(Array(target + 1).fill(1)).map(({ players }) => players);
  equal(heights(5), [1, 1, 1, 1, 1, 1]);
  equal(heights(15), [2, 2, 2, 2, 2, 2, 2, 1, 1]);
  equal(heights(104), [...Array(10).fill(10), 4, 1]);
});

Deno.test("teams stand by the evening's points with the running round's", () => {
  const teams = (points) => Object.entries(points).map(([name, points]) => ({ name, points }));
  equal(teamsAsTheyStand(teams({ Red: 9, Blue: 6, Owls: 2 }), teams({ Owls: 7, Blue: 5 })), [
    { name: "Blue", points: 11, place: 1 },
    { name: "Red", points: 9, place: 2 },
    { name: "Owls", points: 9, place: 2 },
  ]);
});

Deno.test("a newcomer takes the oldest name's slot, and moves no other", () => {
  const slots = (names, count = names.length) => newestInSlots([...names], count, 3).join("");
  equal(["ab", "abc", "abcd", "abcde", "abcdef"].map((names) => slots(names)), [
    "ab",
    "abc",
    "dbc",
    "dec",
    "def",
  ]);
  equal(slots("cde", 5), "dec"); // from a short list
});

Deno.test("the podium has nobody who earned nothing or missed their final", () => {
  const names = (...rows) =>
    onPodium(
      rows.map(([name, points, finalist, final_place]) => ({
        name,
        points,
        finalist,
        final_place,
      })),
    )
      .map(({ name }) => name).join("");
  equal(names(["a", 2], ["b", 1], ["c", 0]), "ab");
  equal(names(["a", 5, true, 1], ["b", 6, true, 2], ["c", 4], ["d", 3]), "abc");
  equal(names(["a", 5, true, 1], ["b", 6, true, 2], ["c", 9, true], ["d", 3]), "ab");
});
