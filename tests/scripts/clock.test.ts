import { deepStrictEqual as equal } from "node:assert/strict";
import { secondsToStart } from "@/games/frontend/live/clock.ts";

Deno.test("a countdown that waits stands still at 2, and does not jump back", () => {
  const shown = (race) =>
    [0, 3, 5, 6].map((seconds) =>
      secondsToStart({ starts_at: new Date(7000).toISOString(), ...race }, { now: 1000 * seconds })
    );
  equal(shown({ countdown: 10, waits_for_players: false }), [7, 4, 2, 1]);
  equal(shown({ countdown: 10, waits_for_players: true }), [2, 2, 2, 1]);
  equal(shown({ countdown: 1, waits_for_players: true }), [1, 1, 1, 1]);
});
