/**
 * On a round's page and its big screen. After the results it goes back to the event's table, and
 * wherever the reader is by then, it takes them into their next round.
 */

import { create, find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { keepAwake } from "@/games/frontend/common/awake.ts";
import { leaveFor } from "@/games/frontend/common/leave.ts";
import { firstSnapshot, page, pathOf } from "@/games/frontend/common/page.ts";
import { Feed } from "@/games/frontend/live/feed.ts";
import { isLostOnLeaving, isWanted, play } from "@/games/frontend/races/sound.ts";
import { entrantOf, isInRound } from "./state.ts";
import { drawEvening } from "./tables.ts";
import { timeLeft } from "./words.ts";
import type { Event } from "./state.ts";

const RESULTS_MS = 10000;
const TICK_MS = 250;

const { race } = firstSnapshot;
const isTv = find("main").classList.contains("tv");
const onward = isTv ? `tv/${location.search}` : "";
const live: Feed<Event | null> = new Feed(
  `events/${race.event}/${isTv ? "?as=spectator" : ""}`,
  null,
  follow,
);
/** Whoever came for old results, or has begun to look into these, stays with them. */
let stays = !isTv && ["finished", "cancelled"].includes(race.status);
let leavesAt: number | undefined;
const table = create("table", {});
const points = create(
  "section",
  { className: "panel sheet", id: "event-points" },
  create("h2", {}, "The evening so far"),
  create("div", { className: "scroller", role: "group", ariaLabel: "Points", tabIndex: 0 }, table),
);
let drawn: Api.EveningRow[] | undefined;

function go(path: string, first?: () => Promise<unknown>) {
  // With the server out of reach, the next page would be an error.
  if (live.connection === "connected") leaveFor(path + onward, first);
}

/** @param event For someone who waits here for their next round. */
function showPoints({ standings, you }: Event) {
  if (standings === drawn) return;
  page.reader = you;
  drawEvening(table, drawn = standings);
  find('.results [data-slot="series"]').before(points);
}

function follow() {
  const event = live.fields;
  if (event && isTv) write(find(".event-name"), event.name);
  if (!event?.race || event.race === race.code && isInRound(event)) return;
  const own = entrantOf(event);
  if (isTv && isInRound(event)) return go(pathOf(event.race));
  if (own?.playing) return go(pathOf(event.race), () => play("round"));

  const next = own && event.status === "running" && event.next_round_at;
  // The event's page would have had no gesture, and so could not call them to the next round.
  const waitsHere = stays || Boolean(next) && isLostOnLeaving && isWanted();
  keepAwake(Boolean(next));
  if (next && waitsHere) showPoints(event);

  leavesAt ??= performance.now() + Math.min(RESULTS_MS, 1000 * event.pause / 2);
  const left = leavesAt - performance.now();
  if (!waitsHere && left <= 0) go(`/e/${race.event}/`);
  const words = !waitsHere
    ? `On to the event’s table in ${Math.max(0, Math.ceil(left / 1000))} s.`
    : next &&
      `This page takes you into the next round in ${timeLeft(Date.parse(next) - live.clock.now)}.`;
  for (const line of findAll(".round-next")) {
    line.hidden = !words;
    write(find("span", line), words || "");
    find("button", line).hidden = waitsHere;
  }
}

document.body.dataset.event = race.event ?? "";
find("main").addEventListener("click", ({ target }) => {
  const looksCloser = target instanceof Element && target.closest("button, input, select");
  if (leavesAt && looksCloser) stays = !isTv;
  follow();
});
setInterval(follow, TICK_MS);
