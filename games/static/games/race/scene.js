/** What the templates may ask about the race, in `data-when` and `data-text`. */

import { count, duration, ending, ordinal, verdict } from "./format.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */

/** @param {LiveRace} live */
export function sceneOf({ connection, race, seat }) {
  if (connection === "gone") return "gone";
  if (race.status === "finished") return "results";
  if (race.status !== "running") return race.status;
  return seat?.status === "playing" ? "playing" : "watching";
}

/** @type {(live: LiveRace) => Record<string, boolean>} */
export function factsOf(live) {
  const { race, seat } = live;
  return {
    [sceneOf(live)]: true,
    [live.connection]: true,
    [`variant=${race.variant}`]: true,
    [`undo=${race.undo}`]: true,
    [`watch=${race.watch}`]: true,
    worry_back: race.worry_back,
    seed_chosen: race.seed_chosen,
    timed: race.time_limit !== null,
    solo: race.seats === 1,
    full: race.standings.length >= race.seats,
    seated: Boolean(seat),
    host: live.you === race.host,
    boards: Object.keys(live.boards).length > 0,
  };
}

/** @type {(live: LiveRace) => Record<string, string>} */
export function textsOf({ race, seat, moves }) {
  return {
    host: race.standings.find(({ player }) => player === race.host)?.name ?? "",
    seating: `${race.standings.length} of ${count(race.seats, "seat")}`,
    limit: duration(race.time_limit ?? 0),
    seed: race.seed ?? "",
    commitment: race.commitment ?? "",
    verdict: race.status === "finished" ? verdict(race.standings) : "",
    unsent: moves.length ? `${count(moves.length, "move")} will be sent.` : "",
    "your-best": count(seat?.best ?? 0, "card"),
    "your-place": ordinal(seat?.place),
    "your-ending": seat ? ending(seat) : "",
  };
}
