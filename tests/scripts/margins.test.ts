import { deepStrictEqual as equal } from "node:assert/strict";
import { reasonFor } from "@/games/frontend/races/results/margins.ts";

/** Each is a name, a place, a best and the time of it. */
const standings = (...rows) =>
  rows.map(([name, place, best, best_ms]) => (
    {
      player: name,
      name,
      kind: "guest",
      place,
      best,
      best_ms,
      status: best < 20 ? "resigned" : "won",
    }
  ));
const said = (words, rows) => rows.map((row) => words(row, rows).replace("\u00a0", " "));

const SPRINT = standings(["Ada", 1, 20, 90000], ["Bob", 2, 20, 92340], ["Cy", 3, 19, 50000]);

Deno.test("each place is explained by the one before it", () => {
  equal(said(reasonFor, SPRINT), [
    "2.3 s ahead of Bob",
    "2.3 s behind Ada",
    "1 card fewer than Bob",
  ]);
});

Deno.test("a margin too small for tenths is given in milliseconds", () => {
  const rows = standings(["Ada", 1, 20, 1000], ["Bob", 2, 20, 1012]);
  equal(said(reasonFor, rows)[0], "12 ms ahead of Bob");
});

Deno.test("a margin is the difference of the times as they are shown", () => {
  const rows = standings(["Ada", 1, 20, 115790], ["Bob", 2, 20, 115900], ["Cy", 3, 20, 183900]);
  equal(said(reasonFor, rows).slice(1), ["0.2 s behind Ada", "1:08.0 behind Bob"]);
});
