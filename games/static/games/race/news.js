/** What a change in the race means for the reader: a word to them, or the way to the next race. */

import { clockFace } from "./format.js";
import { notify } from "./notice.js";
import { pathOf } from "./page.js";
import { isPerson } from "./players.js";
import { isQueued } from "./scene.js";

/** @typedef {import("../live/types.js").Race} Race */

/** @param {Race} race */
const terms = (
  { variant, worry_back, undo, watch, time_limit, winnable, grade, rated, together },
) => [variant, worry_back, undo, watch, time_limit, winnable, grade, rated, together].join();

/** @type {(race: Race, before: Race) => boolean} Finding the deal that was asked for is no change. */
const hasChanged = (race, before) =>
  terms(race) !== terms(before) || race.commitment !== (before.commitment ?? race.commitment);

/**
 * @param {import("../live/race.js").LiveRace} live
 * @returns {() => void} To be called after each change.
 */
export function followNews(live) {
  let last = { race: live.race, you: live.you };
  return () => {
    const { race, you } = live;
    const before = last;
    last = { race, you };
    const winner = race.standings.find((row) => row.status === "won" && isPerson(row));
    if (race.rematch && !before.race.rematch) {
      if (isQueued(before.race)) location.assign(pathOf(race.rematch));
      else notify("A rematch is on.");
    } else if (race.status === "running" && winner && race.ends_at !== before.race.ends_at) {
      const left = Math.round((Date.parse(race.ends_at ?? "") - live.clock.now) / 1000);
      if (winner.player !== you) notify(`${winner.name} has won. ${clockFace(left)} left.`);
    } else if (before.you && !you) {
      notify("You no longer have a seat in this race.");
    } else if (you && you === race.host && before.race.host !== you && race.standings.length > 1) {
      notify("You are the host now.");
    } else if (hasChanged(race, before.race)) {
      notify("The settings have changed.");
    }
  };
}
