/// <reference lib="deno.ns" />
import { deepStrictEqual as equal } from "node:assert/strict";

import { captionOf } from "@/games/frontend/races/replay/captions.ts";
import { Timeline } from "@/games/frontend/races/replay/timeline.ts";
import type { Step } from "@/games/frontend/races/replay/steps.ts";
import type { RaceSteps } from "@/games/frontend/races/replay/timeline.ts";

const column = (...cards: string[]) => ({ hidden: 0, cards });
const home = (spades: number) => [0, 0, 0, 0, 0, 0, spades, 0];

const board = {
  columns: [column("7H"), column("8S"), column("AS"), column("9D")],
  foundations: home(0),
  waste: [],
  stock: 64,
};
const ace = (ms: number): Step => ({
  ms,
  move: "t3-f",
  changes: { columns: { 2: column() }, foundations: home(1) },
});

const games: RaceSteps["games"] = {
  ada: [
    { ms: 10, move: "t1-t2", changes: { columns: { 0: column(), 1: column("8S", "7H") } } },
    { ms: 10, move: "t2-t4x2", changes: { columns: { 1: column(), 3: column("9D", "8S", "7H") } } },
    ace(10),
    { ms: 40, move: "undo", changes: { columns: { 2: column("AS") }, foundations: home(0) } },
    { ms: 50, move: "undo", changes: { columns: { 1: column("8S", "7H"), 3: column("9D") } } },
    { ms: 60, move: "t4-t1", changes: { columns: { 0: column("9D"), 3: column() } } },
  ],
  bob: [{ ms: 5, move: "draw", changes: { waste: ["QC"], stock: 63 } }, ace(20)],
  cy: [],
};
const standings = Object.keys(games).map((player, index) => (
  (
    { player, place: index + 1, status: "resigned" }
  ) as Api.Standing
));
const race = new Timeline({ board, games }, standings);

function press(way: "next" | "previous", made: number, presses: number, player?: string): string[] {
  return Array.from({ length: presses }, () => {
    made = race[way](made, player);
    const last = race.lastMove(made, player);
    return last ? `${last.game.row.player} ${last.seq}` : "deal";
  });
}

Deno.test("with nobody followed, each move is a step, though three share a millisecond", () => {
  equal(press("next", 0, 6), ["bob 1", "ada 1", "ada 2", "ada 3", "bob 2", "ada 4"]);
  equal(press("previous", 4, 5), ["ada 2", "ada 1", "bob 1", "deal", "deal"]);
});

Deno.test("with a player followed, each step is one of their moves", () => {
  equal(press("next", 0, 4, "ada"), ["ada 1", "ada 2", "ada 3", "ada 4"]);
  equal(press("next", 0, 3, "bob"), ["bob 1", "bob 2", "bob 2"]);
  equal(press("previous", race.length, 2, "bob"), ["bob 1", "deal"]);
  equal(press("next", 0, 1, "cy"), ["deal"]);
});

Deno.test("a time on the clock has all the moves made by then", () => {
  equal([0, 9, 10, 60].map((ms) => race.madeBy(ms)), [0, 1, 4, 8]);
  equal(race.at(2).boards.ada.columns[1].cards, ["8S", "7H"]);
});

Deno.test("score, best and place are those of the moment", () => {
  const rows = (made: number) =>
    race.at(made).rows.map((r) => `${r.place} ${r.player} ${r.score} ${r.best}`);

  equal(rows(3), ["1 ada 0 0", "1 bob 0 0", "1 cy 0 0"]);
  equal(rows(4), ["1 ada 1 1", "2 bob 0 0", "2 cy 0 0"]);
  equal(rows(6), ["1 ada 0 1", "2 bob 1 1", "3 cy 0 0"]);
});

Deno.test("a move is named by its cards", () => {
  const [ada, bob] = race.games;

  equal(captionOf(bob, 1), "drew the queen of clubs");
  equal(ada.steps.map((_, index) => captionOf(ada, index + 1)), [
    "7 of hearts onto 8 of spades",
    "8 of spades and 1 more onto 9 of diamonds",
    "ace of spades to a foundation",
    "took back ace of spades to a foundation",
    "took back 8 of spades and 1 more onto 9 of diamonds",
    "9 of diamonds to an empty column",
  ]);
});

Deno.test("a restart is named, and the best outlasts it", () => {
  const restart = { ms: 20, move: "restart", changes: { foundations: home(0) } };
  const again = new Timeline({ board, games: { ...games, ada: [ace(10), restart] } }, standings);
  const [ada] = again.at(again.length).rows;

  equal(captionOf(again.games[0], 2), "started over");
  equal([ada.player, ada.score, ada.best, ada.best_ms], ["ada", 0, 1, 10]);
});

Deno.test("the lead changes only when a best is beaten, and never to a voided game", () => {
  const gain = (ms, spades) => ({ ms, move: "w-f", changes: { foundations: home(spades) } });
  const games = {
    ada: [gain(10, 1), gain(40, 2), gain(50, 3), gain(60, 4)],
    bob: [gain(20, 1), gain(30, 2)],
    cy: [gain(5, 9)],
  };
  const voided = standings.map((row) => row.player === "cy" ? { ...row, place: null } : row);
  const { leads } = new Timeline({ board, games }, voided);

  equal(leads.map(({ player, ms }) => `${player} ${ms}`), ["ada 10", "bob 30", "ada 50"]);
});
