/** The countdown and the race clock, on the server's time. */

import { find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { clockFace, LAST_SECONDS } from "../common/format.ts";
import type { LiveRace } from "../live/race.ts";

const TICK_MS = 100;

/** @param onTick Both are in whole seconds. */
export function runTimer(live: LiveRace, onTick?: (toStart: number, left: number | null) => void) {
  const [clock, countdown] = [find("#clock"), find("#countdown")];
  const copies = findAll(".time-left");

  const tick = () => {
    const { starts_at, ends_at } = live.race;
    if (!starts_at) return onTick?.(Infinity, null);
    const start = Date.parse(starts_at);
    const toStart = Math.ceil((start - live.clock.now) / 1000);
    write(countdown, toStart > 0 ? String(toStart) : "Go");

    const now = Math.max(start, live.clock.now);
    const left = ends_at ? Math.max(0, Math.ceil((Date.parse(ends_at) - now) / 1000)) : null;
    const face = clockFace(left ?? Math.floor((now - start) / 1000));
    for (const element of [clock, ...copies]) write(element, face);
    clock.classList.toggle("urgent", left !== null && left <= LAST_SECONDS);
    onTick?.(toStart, left);
  };
  tick();
  setInterval(tick, TICK_MS);
}
