import { deepStrictEqual as equal } from "node:assert/strict";
import {
  aroundTheCut,
  barsOf,
  newestInSlots,
  onPodium,
  teamsAsTheyStand,
} from "@/games/features/events/frontend/screen/figures.ts";
import { explainTop } from "@/games/features/events/frontend/screen/top.ts";
import { explainLead } from "@/games/frontend/races/lead.ts";
import { inColumns } from "@/games/frontend/tv/columns.ts";
import {
  inTurn,
  panelInTurn,
  timeToShow,
  TURN_MS,
  turnsFor,
} from "@/games/frontend/tv/rotation.ts";
import { absentFrom, awaitedInLobby, awaitedInRace } from "@/games/frontend/tv/waiting.ts";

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
      rows.map(([name, points, finalist, final_place], index) => ({
        name,
        place: index + 1,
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

Deno.test("of a long table, most rows take turns however many go through", () => {
  equal(shown("ABCDEFGHijklmnopqrstuvwxyz", 1), "ABCHiklmno");
});

Deno.test("every place shows in turn, though its table shares a panel", () => {
  const table = { room: 10, staying: 3 };
  for (const size of [2, 8, 12, 40, 150]) {
    const [places, seen] = [[...Array(size).keys()], new Set()];
    for (let ms = 0; ms < timeToShow(2, turnsFor(size, table)); ms += TURN_MS) {
      const { index, turn } = panelInTurn(2, ms / TURN_MS);
      if (index === 1) inTurn(places, table, turn).forEach((place) => seen.add(place));
    }
    equal(seen.size, size);
  }
});

const rowsOf = (...rows) =>
  rows.map((row, index) => {
    const name = ["Ada", "Bob", "Cy", "Dee", "Eli"][index];
    return { player: name, name, place: index + 1, status: "playing", seq: 1, best: 1, ...row };
  });

Deno.test("a lead is explained by cards, or else by time", () => {
  const reason = (...rows) => explainLead(rowsOf(...rows));
  equal(reason({ best: 0 }, { best: 0 }), "");
  equal(reason({ best: 7 }, { best: 4 }), "Ada is 3 cards ahead of Bob.");
  equal(reason({ best: 7 }, { best: 7 }), "Level on 7 cards, but Ada got there first.");
  equal(reason({}, { place: 1 }, {}), "Ada and Bob are level on cards and on time.");
  equal(reason({ status: "won", best_ms: 62300 }, {}), "Ada crossed the line first, in 1:02.3.");
});

Deno.test("the top of an evening's table is explained by its final, or else by points", () => {
  const reason = (...rows) => explainTop(rowsOf(...rows));
  equal(reason({ points: 9 }, { points: 8 }), "Ada is 1 point ahead of Bob.");
  equal(
    reason({ points: 9 }, { points: 9 }),
    "Level on points, Ada is ahead on first places or cards.",
  );
  equal(reason({ points: 2, final_place: 1 }, { points: 9, final_place: 2 }), "Ada won the final.");
});

Deno.test("a lobby says whom it waits for", () => {
  const wait = (standings, rest) =>
    awaitedInLobby({ standings, seats: 8, applicants: [], awaited: [], ...rest });
  const fay = [{ name: "Fay" }];
  equal(wait(rowsOf({})), "Waiting for players");
  equal(wait(rowsOf({ ready: true }, {}, {})), "Waiting for Bob and Cy to press Ready");
  equal(wait(rowsOf({}, {}, {}, {})), "Waiting for 4 players to press Ready");
  equal(wait(rowsOf({}, {}), { awaited: fay }), "Waiting for Fay to come back");
  equal(wait(rowsOf({}, {}), { applicants: fay }), "Waiting for the host to let in Fay");
});

Deno.test("whoever is gone without a move has no lane, and is not awaited", () => {
  const idle = { seq: 0, best: 0 };
  const race = { standings: rowsOf({}, {}, idle, idle) };
  equal(absentFrom(race, ["Bob", "Dee"]).map(({ name }) => name), ["Dee"]);
  equal(awaitedInRace(race, ["Dee"]), null);
  race.standings[0].status = "won";
  equal(awaitedInRace(race, ["Dee"]), "Waiting for Bob and Cy to finish");
  equal(absentFrom({ standings: rowsOf(idle, idle, idle) }, ["Ada", "Bob", "Cy"]), []);
});
