/** What a change in the race means for the reader: a word to them, or the way to the next race. */

import { notify } from "../common/notice.ts";
import { pathOf } from "../common/page.ts";
import { changesOf } from "./lobby/changes.ts";
import { isHost, isQueued } from "./scene.ts";
import type { LiveRace } from "../live/race.ts";

/** @returns To be called after each change. */
export function followNews(live: LiveRace): () => void {
  let last = { race: live.race, you: live.you, hosting: isHost(live) };
  const cameForResults = new URLSearchParams(location.search).has("results");
  const cameAfterwards = ["finished", "cancelled"].includes(live.race.status);

  /** Someone who has just played stays with their results, and goes on when they like. */
  const goesOn = () =>
    live.race.status === "cancelled" || !cameForResults && (cameAfterwards || !live.you);

  return () => {
    const { race, you } = live;
    const before = last;
    last = { race, you, hosting: isHost(live) };
    const changes = changesOf(race, before.race);
    if (race.rematch && !before.race.rematch) {
      // A form that is on its way leads there itself, and may bring a new guest's cookie.
      if (document.querySelector("form [aria-busy]")) return;
      if (isQueued(before.race) || goesOn()) location.assign(pathOf(race.rematch));
      else notify("A rematch is on.");
    } else if (before.you && !you) {
      notify("You no longer have a seat in this race.");
    } else if (last.hosting && !before.hosting && race.status === "lobby") {
      notify("You are the host now.");
    } else if (changes) {
      notify(`The settings have changed: ${changes}.`);
    }
  };
}
