import { deepStrictEqual as equal } from "node:assert/strict";
import { nameOf, tagOf } from "@/games/frontend/common/players.ts";
import { describeBest, outcomeOf, praiseFor } from "@/games/frontend/races/results/outcome.ts";

/** Each row is a name, a place, a best, the seconds to it, and the moves. */
const race = (target, ...rows) => ({
  target,
  head_start: null,
  standings: rows.map(([name, place, best, seconds = 60, seq = 100]) => ({
    player: name,
    name,
    place,
    best,
    best_ms: seconds * 1000,
    seq,
    status: !place ? "voided" : best < target ? "resigned" : "won",
  })),
});

function said(race, own) {
  const { headline, reason, isWin } = outcomeOf(race, own);
  return [headline, reason.replace("\u00a0", " "), isWin];
}
const saidToEach = (race) => race.standings.map((own) => said(race, own));

const SPRINT = race(
  20,
  ["Ada", 1, 20, 90, 80],
  ["Bob", 2, 20, 92.3, 70],
  ["Cy", 3, 19],
  ["Dee", 4, 7],
  ["Eve", null, 9],
);

Deno.test("each player is told their place, and the margin that settled it", () => {
  equal(saidToEach(SPRINT), [
    ["You win!", "2.3 s ahead of Bob", true],
    ["You came 2nd", "So close! 2.3 s behind Ada", false],
    ["You came 3rd", "So close! 1 card fewer than Bob", false],
    ["You came 4th", "12 cards fewer than Cy", false],
    ["This game does not count", "A moderator struck this result out", false],
  ]);
});

Deno.test("a spectator is told who won", () => {
  equal(said(SPRINT), ["Ada wins in 1:30.0", "2.3 s ahead of Bob", false]);
});

Deno.test("those who did not win hear what they did well", () => {
  equal(
    SPRINT.standings.map((own) => praiseFor(SPRINT, own)),
    ["", "Fewest moves to the line", "Ahead of 1 rival", "7 cards home", ""],
  );
});

Deno.test("a tie is a shared win, unless nobody scored", () => {
  const [[shared], [drawn]] = [5, 0].map((best) =>
    saidToEach(race(20, ["Ada", 1, best], ["Bob", 1, best]))
  );
  equal(shared, ["You share the win!", "Level with Bob on cards and time", true]);
  equal(drawn, ["It’s a draw", "Level with Bob on cards", false]);
});

Deno.test("a game of one has no place, and is a win only at the line", () => {
  equal([0, 1, 18, 20].flatMap((best) => saidToEach(race(20, ["Ada", 1, best]))), [
    ["On to the next deal", "", false],
    ["1 card home", "", false],
    ["18 cards home", "Only 2 cards to go", false],
    ["You did it!", "1:00.0, in 100 moves", true],
  ]);
});

Deno.test("partners on one board do not tie with each other", () => {
  const shared = { ...race(20, ["Ada", 1, 20], ["Bob", 1, 20]), together: true };
  equal(saidToEach(shared)[1], ["You did it together!", "1:00.0, in 100 moves", true]);
});

Deno.test("all the cards home are the headline, in any place", () => {
  equal(saidToEach(race(104, ["Ada", 1, 104, 600], ["Bob", 2, 104, 630])), [
    ["All 104 cards home!", "You win! · 30.0 s ahead of Bob", true],
    ["All 104 cards home!", "You came 2nd · 30.0 s behind Ada", false],
  ]);
});

Deno.test("only a notable personal best is announced", () => {
  const bests = [[false, ["best"]], [true, ["best", "fastest"]], [true, []]];
  equal(
    bests.map(([notable_best, records]) => describeBest({ notable_best, records })),
    ["", "Best score yet", "Fastest time yet"],
  );
});

Deno.test("a bot whose name says that it is one gets no tag", () => {
  const bot = { player: "bot~easy1", name: "Easy bot", kind: "bot", level: "easy" };
  equal([nameOf(bot), tagOf(bot)], ["Easy bot", ""]);
});
