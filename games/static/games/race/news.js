/** What a change in the race means for the reader: a word to them, or the way to the next race. */

import { notify } from "./notice.js";
import { pathOf } from "./page.js";
import { isQueued } from "./scene.js";

/** @typedef {import("../live/types.js").Race} Race */

/** @param {Race} race */
const terms = (race) =>
  [race.variant, race.worry_back, race.undo, race.watch, race.time_limit, race.commitment].join();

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
    if (race.rematch && !before.race.rematch) {
      if (isQueued(before.race)) location.assign(pathOf(race.rematch));
      else notify("A rematch is on.");
    } else if (before.you && !you) {
      notify("You no longer have a seat in this race.");
    } else if (you && you === race.host && before.race.host !== you && race.standings.length > 1) {
      notify("You are the host now.");
    } else if (terms(race) !== terms(before.race)) {
      notify("The settings have changed.");
    }
  };
}
