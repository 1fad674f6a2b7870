import { deepStrictEqual as equal } from "node:assert/strict";
import { verdictOf } from "@/games/frontend/common/format.ts";
import { withTruePlaces } from "@/games/frontend/races/places.ts";

const row = (name, stop_reason) => ({
  player: name,
  name,
  place: 1,
  status: "timed_out",
  stop_reason,
  seq: 0,
  best: 0,
});
const standings = [row("Absent", "absent"), row("Ada", null)];
const placesIn = (race) =>
  withTruePlaces({ standings, ...race }).standings.map(({ name, place }) => [name, place]);

Deno.test("whoever never came to a round shares no place with one who came and made no move", () => {
  equal(placesIn({ round: 1, heats: 1 }), [["Ada", 1], ["Absent", null]]);
  equal(verdictOf(withTruePlaces({ standings, round: 1, heats: 1 })), "Ada wins with 0 cards");
});

Deno.test("a heat gives no places, and a race of no event keeps all of its own", () => {
  equal(placesIn({ round: 1, heats: 2 }), [["Absent", null], ["Ada", null]]);
  equal(placesIn({ round: null, heats: null }), [["Absent", 1], ["Ada", 1]]);
});
