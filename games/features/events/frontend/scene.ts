/** What an event's page and its big screen may ask, in `data-when` and `data-text`. */

import { readJson } from "@/emperor_site/frontend/dom.ts";
import { count, duration, ordinal } from "@/games/frontend/common/format.ts";
import { page } from "@/games/frontend/common/page.ts";
import { sentenceOf } from "@/games/frontend/races/lobby/changes.ts";
import { entrantOf, isInRound, pastEvenings } from "./state.ts";
import { championOf, dayAndHour, dayOf } from "./words.ts";
import type { Event } from "./state.ts";
import type { Feed } from "@/games/frontend/live/feed.ts";

const MOST_ENTRANTS = 64;
const HOUR_MS = 3600 * 1000;
/** For so long after its start, an evening's podium comes before the next evening. */
const RECENT_MS = 12 * HOUR_MS;
const DEFAULTS: Api.Race = readJson("round-defaults");

/** Whether it matters who is there. */
export const isNear = ({ next_round_at }: Event, now: number): boolean =>
  next_round_at === null || Date.parse(next_round_at) - now < HOUR_MS;

const isOver = ({ status }: Event) => status === "finished" || status === "cancelled";

const lostATie = (
  { points, place }: Api.EveningRow,
  index: number,
  rows: Api.EveningRow[],
): boolean => points === rows[index - 1]?.points && place !== rows[index - 1].place;

export function factsOf(
  { fields: event, connection, clock }: Feed<Event>,
): Record<string, boolean> {
  const [latest] = event.evenings.slice(-1);
  const running = event.status === "running" || isInRound(event);
  const crowned = !running && event.standings.length > 0;
  const isRecent = crowned && clock.now - Date.parse(latest.began_at) < RECENT_MS;
  const nextIsNear = event.waits_until !== null ||
    event.next_round_at !== null && isNear(event, clock.now);
  return {
    [connection]: true,
    running,
    over: isOver(event),
    in_round: isInRound(event),
    counting: event.next_round_at !== null,
    dated: event.starts_at !== null,
    entered: Boolean(entrantOf(event)),
    entrants: event.entrants.length > 0,
    full: event.entrants.length >= MOST_ENTRANTS,
    kept_out: event.kept_out.some(({ player }) => player === event.you),
    barring: event.kept_out.length > 0,
    waiting: event.waiting.some(({ player }) => player === event.you),
    anyone_waiting: event.waiting.length > 0,
    needs_approval: event.needs_approval,
    reads_chat: event.reads_chat,
    off_plan: event.starts_at !== null && (event.status === "cancelled" ||
      event.status !== "scheduled" && latest?.began_at < event.starts_at),
    host: event.owner !== null && event.owner === event.you,
    standings: event.standings.length > 0,
    ties: event.standings.some(lostATie),
    close: event.standings.slice(0, 2).some(lostATie),
    crowned,
    podium: crowned,
    just_ended: isRecent && !nextIsNear,
    season: event.evenings.length > 1,
    past: pastEvenings(event).length > 0,
    remarks: event.chat.length > 0,
  };
}

function stateOf(event: Event) {
  const { status, round, rounds } = event;
  if (isInRound(event) && status === "cancelled") return "Cancelled, so this round is the last";
  if (isInRound(event)) return `Round ${round} of ${rounds} is under way`;
  if (status === "cancelled") return "This event was cancelled";
  if (status === "finished") return event.evenings.length ? "This event is over" : "Nobody came";
  const next = status === "running" ? `Round ${round + 1} of ${rounds}` : "It";
  if (event.waits_until) return `${next} starts when a player is here`;
  if (status === "running") return `${next} in`;
  if (!event.next_round_at) return "It starts when the organiser says";
  return event.evenings.length ? "Next evening in" : "Starts in";
}

function whenOf(event: Event) {
  const { starts_at, status } = event;
  const weekly = event.repeat === "weekly" && !isOver(event);
  if (!starts_at) {
    return weekly ? "Every week, on the day and at the hour that it first starts" : "";
  }
  if (status === "running") return weekly ? "Every week" : "";
  if (isOver(event)) {
    return event.evenings.length ? dayOf(event.evenings.at(-1)?.began_at ?? "") : "";
  }
  return `${dayAndHour(starts_at)}, your time${weekly ? ", and then every week" : ""}`;
}

function promiseOf(event: Event, now: number): string {
  if (entrantOf(event)?.playing) return "Your clock is running.";
  if (!isNear(event, now)) return "Open this link at that time, and it takes you into each round.";
  if (isInRound(event) && event.round === event.rounds) return "This is the evening’s last round.";
  return `Stay on this page, and it takes you into ${
    event.status === "running" ? "the next" : "each"
  } round.`;
}

export function textsOf({ fields: event, clock }: Feed<Event>): Record<string, string> {
  const [latest] = event.evenings.slice(-1);
  const race = { ...DEFAULTS, ...event.race_settings };
  const own = event.standings.find(({ player }) => player === event.you);
  const there = event.entrants.filter((one) => one.there).length;
  const running = event.status === "running";
  const done = event.round - Number(isInRound(event));
  const pauses = event.rounds > 1 ? `, with ${duration(event.pause)} between them` : "";
  return {
    title: event.name,
    when: whenOf(event),
    state: stateOf(event),
    promise: promiseOf(event, clock.now),
    start: running ? `Start round ${event.round + 1} now` : "Start now",
    count: count(event.entrants.length, "player") +
      (event.entrants.length && isNear(event, clock.now) ? `, ${there} here` : ""),
    plan: `${count(event.rounds, "round")} of ${page.variants[race.variant]}${pauses}. ` +
      `Most points wins.${race.rated ? " The rounds are rated." : ""}`,
    "format-sentence": sentenceOf(race),
    "table-title": running ? `After round ${done}` : "The evening’s table",
    "evening-date": latest ? dayOf(latest.began_at) : "",
    verdict: latest && event.standings.length ? championOf(latest) : stateOf(event),
    "own-result": own ? `You came ${ordinal(own.place)}, with ${count(own.points, "point")}.` : "",
    "so-far": own ? `You are ${ordinal(own.place)}, with ${count(own.points, "point")}.` : "",
    watch: entrantOf(event)?.playing ? "Back to your game" : "Watch this round",
    evenings: count(event.evenings.length, "evening"),
  };
}
