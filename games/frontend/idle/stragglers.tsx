/** When nobody who is playing moves: the question to them, and a word to the rest. */

import { find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { clockFace } from "../common/format.ts";
import { nameOf } from "../common/players.ts";
import type { LiveRace } from "../live/race.ts";

const ASKED_SECONDS = 20;

/** @returns To be called as time passes. */
export function followStragglers(live: LiveRace, onAsking: () => void): () => void {
  const [question, waiting] = [find("#straggler"), find("#waiting-for")];
  const clocks = findAll(".stops-in");
  return () => {
    const rows = live.race.standings.filter(({ stops_at }) => stops_at);
    // A move shows first in its own player's row, and puts off the stop for all.
    const at = Math.max(...rows.map(({ stops_at }) => Date.parse(stops_at ?? "")));
    const left = Math.max(0, Math.ceil((at - live.clock.now) / 1000));
    const isDue = rows.length > 0 && left <= ASKED_SECONDS &&
      at < Date.parse(live.race.ends_at ?? "");
    const asks = isDue && rows.some(({ player }) => player === live.you);
    if (asks && question.hidden) onAsking();
    question.toggleAttribute("hidden", !asks);
    waiting.toggleAttribute("hidden", !isDue);
    if (!isDue) return;
    find(".last", waiting).hidden = rows.length > 1;
    find(".several", waiting).hidden = rows.length === 1;
    write(find("bdi", waiting), nameOf(rows[0]));
    for (const clock of clocks) write(clock, clockFace(left));
  };
}
