/** What the templates may ask about the race, in `data-when` and `data-text`. */

import { count, duration, ending, isSprint, ordinal, outcome, verdict } from "../common/format.ts";
import { page } from "../common/page.ts";
import { hostOf, isGhost, isPerson, listOf, nameOf } from "../common/players.ts";
import { elapsedMs } from "../live/clock.ts";
import { arrangementsOf, formatOf, sentenceOf } from "./lobby/changes.ts";
import type { LiveRace } from "../live/race.ts";

const CLOCK_SLACK_MS = 1000;

const isReader = ({ player }: Api.Person) => player === page.reader;

export const isQueued = (race: Api.Race) => race.queue.some(isReader);

/** @param live The owner has the host's powers even without a seat. */
export const isHost = (live: LiveRace) =>
  live.race.owner !== null && live.race.owner === (live.you ?? page.reader) ||
  hostOf(live)?.player === live.you;

/** @param race Ghosts need no seat. */
const seatsTaken = (race: Api.Race) => race.standings.filter((row) => !isGhost(row)).length;

/** @param race Those of the queue for whom a seat is spare. */
function incoming(race: Api.Race) {
  const seated = race.standings.map(({ player }) => player);
  const latecomers = race.queue.filter(({ player }) => !seated.includes(player));
  return latecomers.slice(0, race.seats - seatsTaken(race));
}

/** @param live Whether bots or ghosts have times that the clock has yet to reach. */
function wasPlayedOut(live: LiveRace) {
  const reached = elapsedMs(live) + CLOCK_SLACK_MS;
  return live.race.standings.some((row) => !isPerson(row) && row.best_ms > reached);
}

export function sceneOf({ connection, race, seat }: LiveRace) {
  if (connection === "gone") return "gone";
  if (race.status === "finished") return "results";
  if (race.status !== "running") return race.status;
  return seat?.status === "playing" ? "playing" : "watching";
}

export function factsOf(live: LiveRace): Record<string, boolean> {
  const { race, seat } = live;
  return {
    [sceneOf(live)]: true,
    [live.connection]: true,
    [`variant=${race.variant}`]: true,
    [`undo=${race.undo}`]: true,
    [`watch=${race.watch}`]: true,
    worry_back: race.worry_back,
    sprint: isSprint(race),
    restarts: race.restarts || race.head_start !== null,
    idle_limit: race.idle_limit !== null && !race.together && race.seats > 1,
    seed_chosen: race.seed_chosen,
    seed: race.seed !== null,
    winnable: race.winnable,
    graded: Boolean(race.deal_grade),
    dealing: race.commitment === null && ["lobby", "countdown"].includes(race.status),
    rated: race.rated,
    together: race.together,
    ghosts: race.standings.some(isGhost),
    daily: race.daily !== null,
    sealed: live.sealed,
    barred: !page.may_play || (race.rated && !page.member),
    placed: race.standings.some(({ place }) => place),
    timed: race.time_limit !== null,
    solo: race.seats === 1,
    full: seatsTaken(race) >= race.seats,
    seated: Boolean(seat),
    podium: !race.together && race.standings.filter(({ place }) => place).length > 1,
    crossed: seat?.status === "won",
    victor: seat?.place === 1 &&
      (seat.status === "won" || race.standings.some(({ place }) => Number(place) > 1)),
    alone: race.standings.length === 1,
    host: isHost(live),
    regular: race.awaited.some(isReader) || Boolean(page.reader && page.reader === race.owner),
    held: race.awaited.length > 0 && seatsTaken(race) > 1 &&
      race.standings.every(({ ready }) => ready),
    kept_out: race.kept_out.some(isReader),
    applied: race.applicants.some(isReader),
    chat_closed: live.chatClosed,
    stopped: race.stopped_by !== null && race.standings.length > 1,
    played_out: wasPlayedOut(live),
    queued: isQueued(race),
    incoming: incoming(race).some(isReader),
    muted: race.muted.some(isReader),
    rematch: race.rematch !== null,
    boards: live.seesBoards,
    remarks: live.chat.length + live.earlierChat.length > 0,
  };
}

export function textsOf(live: LiveRace): Record<string, string> {
  const { race, seat } = live;
  const [host, chooser] = [hostOf(live), race.seed_chosen_by];
  const stopper = race.standings.find(({ player }) => player === race.stopped_by);
  return {
    host: host ? nameOf(host) : "",
    chooser: chooser ? nameOf(chooser) : "Someone",
    "chosen-by": chooser ? nameOf(chooser) : "a host",
    stopper: stopper === seat ? "You" : stopper ? nameOf(stopper) : "",
    arrangements: arrangementsOf(race).join(" · "),
    variant: page.variants[race.variant],
    queue: incoming(race).length ? `${listOf(incoming(race))} will join in.` : "",
    seating: `${seatsTaken(race)} of ${count(race.seats, "seat")}`,
    format: formatOf(race),
    sprint: race.head_start !== null ? " · Practice" : isSprint(race) ? ` · ${formatOf(race)}` : "",
    leader: race.standings[0]?.status === "playing" ? "The leader" : "Best in play",
    "stand-ins": race.standings.some(isGhost) ? "ghosts" : "bots",
    target: String(race.target),
    "format-sentence": sentenceOf(race),
    "idle-limit": duration(race.idle_limit ?? 0),
    seed: race.seed ?? "",
    grade: race.deal_grade ?? "",
    tried: race.deals_tried
      ? `${count(race.deals_tried, "deal")} tried so far`
      : "Trying the first one",
    commitment: race.commitment ?? "",
    verdict: race.status === "finished" ? verdict(race) : "",
    "your-best": count(seat?.best ?? 0, "card"),
    "your-place": ordinal(seat?.place),
    "your-ending": seat ? ending(seat, race) : "",
    "your-outcome": seat ? outcome(seat) : "",
  };
}
