import { deepStrictEqual as equal } from "node:assert/strict";
import "./page.ts";
import { verdictOf } from "@/games/frontend/common/format.ts";
import { withTruePlaces } from "@/games/frontend/races/places.ts";

const row = (name, place, status, seq) => ({ player: name, name, place, status, seq, best: 0 });
const standings = [row("Absent", 1, "timed_out", 0), row("Ada", 1, "resigned", 0)];
const placesIn = (race) =>
  withTruePlaces({ standings, ...race }).standings.map(({ name, place }) => [name, place]);

Deno.test("whoever never came to a round shares no place with those on no cards", () => {
  equal(placesIn({ round: 1, heats: 1 }), [["Ada", 1], ["Absent", null]]);
  equal(verdictOf(withTruePlaces({ standings, round: 1, heats: 1 })), "Ada wins with 0 cards");
});

Deno.test("a heat gives no places, and a race of no event keeps all of its own", () => {
  equal(placesIn({ round: 1, heats: 2 }), [["Absent", null], ["Ada", null]]);
  equal(placesIn({ round: null, heats: null }), [["Absent", 1], ["Ada", 1]]);
});
