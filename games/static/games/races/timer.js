/** The countdown and the race clock, on the server's time. */

import { find, write } from "../../site/dom.js";
import { clockFace } from "../common/format.js";

const TICK_MS = 100;
const URGENT_SECONDS = 30;

/**
 * @param {import("../live/race.js").LiveRace} live
 * @param {(toStart: number) => void} [onTick] Gets the seconds until the start.
 */
export function runTimer(live, onTick) {
  const [clock, countdown] = [find("#clock"), find("#countdown")];

  const tick = () => {
    const { starts_at, ends_at } = live.race;
    const start = starts_at ? Date.parse(starts_at) : Infinity;
    const toStart = Math.ceil((start - live.clock.now) / 1000);
    onTick?.(toStart);
    if (!starts_at) return;
    write(countdown, toStart > 0 ? String(toStart) : "Go");

    const now = Math.max(start, live.clock.now);
    const left = ends_at ? Math.max(0, Math.ceil((Date.parse(ends_at) - now) / 1000)) : null;
    write(clock, clockFace(left ?? Math.floor((now - start) / 1000)));
    clock.classList.toggle("urgent", left !== null && left <= URGENT_SECONDS);
  };
  tick();
  setInterval(tick, TICK_MS);
}
