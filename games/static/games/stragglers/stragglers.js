/** The last person playing, when they make no move: the question to them, and a word to the rest. */

import { find, findAll, write } from "../../site/dom.js";
import { clockFace } from "../common/format.js";
import { nameOf } from "../common/players.js";

const ASKED_SECONDS = 20;

/**
 * @param {import("../live/race.js").LiveRace} live
 * @param {() => void} onAsking
 * @returns {() => void} To be called as time passes.
 */
export function followStragglers(live, onAsking) {
  const [question, waiting] = [find("#straggler"), find("#waiting-for")];
  const clocks = findAll(".stops-in");
  return () => {
    const row = live.race.standings.find(({ stops_at }) => stops_at);
    const at = Date.parse(row?.stops_at ?? "");
    const left = Math.max(0, Math.ceil((at - live.clock.now) / 1000));
    const isDue = left <= ASKED_SECONDS && at < Date.parse(live.race.ends_at ?? "");
    const asks = isDue && row?.player === live.you;
    if (asks && question.hidden) onAsking();
    question.toggleAttribute("hidden", !asks);
    waiting.toggleAttribute("hidden", !isDue);
    if (!row || !isDue) return;
    write(find("bdi", waiting), nameOf(row));
    for (const clock of clocks) write(clock, clockFace(left));
  };
}
