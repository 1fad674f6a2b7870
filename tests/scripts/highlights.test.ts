import { deepStrictEqual as equal } from "node:assert/strict";
import { Highlights } from "@/games/frontend/races/highlights.ts";
import { game } from "./page.ts";

const START = "2026-01-01T00:00:00Z";

const describe = ({ kind, text }) => `${kind}: ${text}`;

/** A running sprint as `you` follow it. Whoever had a best first keeps the better place. */
class Sprint {
  constructor(you, bests, settings = {}) {
    const standings = Object.entries(bests).map(([name, best]) => (
      {
        player: name,
        name,
        kind: "guest",
        status: "playing",
        score: best,
        best,
        restarts: 0,
        seq: 0,
      }
    ));
    const race = { status: "running", target: 20, starts_at: START, standings, ...settings };
    this.live = { you, race, boards: {}, clock: { now: Date.parse(START) + 5000 } };
    this.highlights = new Highlights(this.live.clock);
    this.atFirst = this.change();
  }

  /** What is told when a player's standing changes. */
  change(player, { board, ...fields } = {}) {
    const rows = this.live.race.standings
      .map((row) => row.player === player ? { ...row, ...fields } : row)
      .map((row) => row.score > row.best ? { ...row, best: row.score } : row)
      .sort((a, b) => b.best - a.best);
    this.live.race.standings = rows.map((row, index) => {
      const place = row.best ? index + 1 : 1 + rows.findIndex(({ best }) => !best);
      return place === row.place ? row : { ...row, place };
    });
    if (board) this.live.boards[player] = board;
    return this.highlights.follow(this.live).map(describe);
  }

  tick(...seconds) {
    return seconds.flatMap((left) => this.highlights.tick(left)).map(describe);
  }
}

Deno.test("what was so when the page opened is no news", () => {
  const race = new Sprint("Ada", { Bob: 18, Ada: 3 });
  equal([race.atFirst, race.change("Ada", { score: 4 })], [[], []]);
  equal(race.highlights.latest.map(({ text }) => text), ["Bob leads, with 18."]);
});

Deno.test("to be sooner to a score that two reach together is no lead", () => {
  const race = new Sprint("Ada", { Bob: 0, Ada: 0 });
  race.live.race.standings = race.live.race.standings.map((row) => ({ ...row, score: 1 }));
  equal(race.change(), []);
  equal(race.change("Bob", { score: 2 }), ["lead: Bob takes the lead, with 2."]);
});

Deno.test("a change of lead is told from the reader's side, and drawing level is none", () => {
  const race = new Sprint("Ada", { Ada: 0, Bob: 0, Cy: 0 });
  equal(race.change("Ada", { score: 1 }), ["ahead: You take the lead, with 1."]);
  equal(race.change("Bob", { score: 1 }), []);
  equal(race.change("Bob", { score: 2 }), ["overtaken: Bob takes the lead from you, with 2."]);
  equal(race.change("Bob", { score: 3 }), []);
  equal(race.change("Cy", { score: 4 }), ["lead: Cy takes the lead, with 4."]);
});

Deno.test("three cards from the line is told once in each try", () => {
  const race = new Sprint(null, { Bob: 15, Ada: 3 });
  equal(race.change("Bob", { score: 16 }), []);
  equal(race.change("Bob", { score: 17 }), ["near: Bob is 3 cards from the line."]);
  equal(race.change("Bob", { score: 18 }), []);
  equal(race.change("Bob", { score: 0, restarts: 1 }), ["minor: Bob starts over."]);
  equal(race.change("Bob", { score: 19 }), ["near: Bob is 1 card from the line."]);
});

Deno.test("a win from behind is told as a win alone, and after it only the places matter", () => {
  const race = new Sprint("Ada", { Ada: 12, Bob: 10 });
  equal(race.change("Bob", { score: 20, status: "won" }), ["won: Bob has won."]);
  equal(race.change("Ada", { score: 18 }), []);
  equal(race.change("Ada", { score: 20, status: "won" }), ["minor: You finish 2nd."]);
});

Deno.test("being stuck is told once, however often undo leads back to it, and so is stopping", () => {
  const race = new Sprint(null, { Bob: 7, Ada: 3 });
  const told = [true, false, true].flatMap((stuck) => race.change("Bob", { stuck }));
  equal(told, ["minor: Bob is stuck at 7."]);
  equal(race.change("Bob", { status: "resigned" }), ["minor: Bob stops at 7."]);
});

Deno.test("an emptied column is told of a front runner whose board was in sight", () => {
  const race = new Sprint(null, { Ada: 4, Bob: 3, Cy: 2, Dee: 1 });
  const [full, emptied] = [game([]).board, game([""]).board];
  for (const player of ["Ada", "Bob", "Dee"]) race.change(player, { board: full });
  equal(race.change("Ada", { seq: 1, board: emptied }), ["minor: Ada empties a column."]);
  equal(race.change("Bob", { seq: 50, board: emptied }), []);
  equal(race.change("Cy", { seq: 1, board: emptied }), []);
  equal(race.change("Dee", { seq: 1, board: emptied }), []);
});

Deno.test("a win by someone whom a large field's short list had left out is told once", () => {
  const race = new Sprint("Ada", { Bob: 9, Ada: 3 });
  const [bob] = race.live.race.standings;
  const finish = (player) => {
    race.live.race.standings.push({ ...bob, player, name: player, score: 20, status: "won" });
    return race.change();
  };
  equal([finish("Cy"), finish("Dee")], [["won: Cy has won."], []]);
});

Deno.test("the last minute is told as it begins, unless a win has begun it", () => {
  const [race, late, won] = [1, 2, 3].map(() => new Sprint("Ada", { Ada: 2, Bob: 1 }));
  equal(race.tick(62, 61, 60, 60, 59), ["minute: One minute left."]);
  equal(late.tick(60, 59), []);
  won.tick(61);
  won.change("Bob", { score: 20, status: "won" });
  equal(won.tick(60), []);
});

Deno.test("a shared board is told of once, as the team's", () => {
  const race = new Sprint(null, { Ada: 16, Bob: 16 }, { together: true });
  equal(race.change("Ada", { score: 17 }), ["near: The team is 3 cards from the line."]);
});

Deno.test("the latest six are kept, newest first, with their times", () => {
  const race = new Sprint(null, { Ada: 2, Bob: 1 });
  for (let restarts = 1; restarts < 9; restarts++) {
    race.live.clock.now += 1000;
    race.change("Bob", { restarts });
  }
  equal(race.highlights.latest.map(({ ms }) => ms / 1000), [13, 12, 11, 10, 9, 8]);
});
