/**
 * On a round's page and its big screen. After the results it goes back to the event's table, and
 * wherever the reader is by then, it takes them into their next round.
 */

import { find, findAll, write } from "../../site/dom.js";
import { firstSnapshot, page, pathOf } from "../common/page.js";
import { Feed } from "../live/feed.js";
import { entrantOf, isInRound } from "./state.js";
import { timeLeft } from "./words.js";

const RESULTS_MS = 10000;
const TICK_MS = 250;

const { race } = firstSnapshot;
const isTv = find("main").classList.contains("tv");
const onward = isTv ? `tv/${location.search}` : "";
/** @type {Feed<import("./state.js").Event | null>} */
const live = new Feed(`events/${race.event}/${isTv ? "?as=spectator" : ""}`, null, follow);
/** Whoever came for old results, or has begun to look into these, stays with them. */
let stays = !isTv && ["finished", "cancelled"].includes(race.status);
/** @type {number | undefined} */
let leavesAt;
let hasLeft = false;

/** @param {string} path */
function go(path) {
  // With the server out of reach, the next page would be an error.
  if (hasLeft || live.connection !== "connected") return;
  hasLeft = true;
  location.replace(path + onward);
}

function follow() {
  const event = live.fields;
  if (event && isTv) write(find(".event-name"), event.name);
  if (!event?.race || event.race === race.code && isInRound(event)) return;
  const isWanted = isTv ? isInRound(event) : entrantOf(event, page.reader)?.playing;
  if (isWanted) return go(pathOf(event.race));

  leavesAt ??= performance.now() + Math.min(RESULTS_MS, 1000 * event.pause / 2);
  const left = leavesAt - performance.now();
  if (!stays && left <= 0) go(`/e/${race.event}/`);
  const next = event.status === "running" && entrantOf(event, page.reader) && event.next_round_at;
  const words = !stays
    ? `On to the event’s table in ${Math.max(0, Math.ceil(left / 1000))} s.`
    : next &&
      `This page takes you into the next round in ${timeLeft(Date.parse(next) - live.clock.now)}.`;
  for (const line of findAll(".round-next")) {
    line.hidden = !words;
    write(find("span", line), words || "");
    find("button", line).hidden = stays;
  }
}

find("main").addEventListener("click", ({ target }) => {
  const looksCloser = target instanceof Element && target.closest("button, input, select");
  if (leavesAt && looksCloser) stays = !isTv;
  follow();
});
setInterval(follow, TICK_MS);
