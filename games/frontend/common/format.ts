/** Numbers and outcomes in words. */

import { listOf, nameOf } from "./players.ts";

const ALL_CARDS = 104;
/** The last minute, which the clock and a highlight both mark. */
export const LAST_SECONDS = 60;

const STATUSES: Record<string, string> = {
  won: "Won",
  lost: "Out of moves",
  resigned: "Stopped",
  timed_out: "Out of time",
  voided: "Voided",
  cancelled: "Cancelled",
};

const STOP_REASONS: Record<string, string> = {
  idle: "Stopped for making no move",
  away: "Stopped after losing the connection",
  absent: "Never came",
  removed: "Left the site",
};

const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place: number | null | undefined) =>
  place ? place + SUFFIXES[ordinals.select(place)] : "–";

export const count = (number: number, noun: string): string =>
  `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param seconds Whole ones. They read 4:05, or 1:04:05. */
export function clockFace(seconds: number) {
  const hours = Math.floor(seconds / 3600);
  const parts = [...hours ? [hours] : [], Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** @param milliseconds On the race clock. Only whole seconds are shown. */
export const clockAt = (milliseconds: number) => clockFace(Math.floor(milliseconds / 1000));

/** @param milliseconds To the tenth of a second, since it decides places. */
export const raceTime = (milliseconds: number) =>
  `${clockAt(milliseconds)}.${Math.floor(milliseconds / 100) % 10}`;

export const duration = (seconds: number) =>
  seconds % 60 ? count(seconds, "second") : count(seconds / 60, "minute");

export const isSprint = ({ target }: { target: number }) => target < ALL_CARDS;

/**
 * How a game ended, or nothing while it goes on. Many reach a sprint's line, and only one wins.
 */
export function ending({ status, stop_reason }: Api.Standing, race: Api.Race): string {
  if (status === "won" && isSprint(race)) return "Finished";
  const wasStopped = stop_reason && ["resigned", "timed_out"].includes(status);
  return wasStopped ? STOP_REASONS[stop_reason] : STATUSES[status] ?? "";
}

/** @param row Its time at the line, or else its best. */
export const outcome = (row: Api.Standing) =>
  row.status === "won" ? raceTime(row.best_ms) : count(row.best, "card");

/** @param race A finished one. */
export function verdict(race: Api.Race) {
  const { standings, together } = race;
  const first = standings.filter(({ place }) => place === 1);
  if (!first.length) return "The race is over";
  const [{ best, status }] = first;
  const name = nameOf(first[0]);
  const cards = `${best === ALL_CARDS ? "all " : ""}${count(best, "card")}`;
  if (together && first.length > 1) {
    const team = first.length > 3 ? `${first.length} players` : listOf(first);
    return `${team} ${status === "won" ? "won" : `reached ${cards}`} together`;
  }
  if (first.length > 3) return `${first.length} players share first place`;
  if (first.length > 1) return `${listOf(first)} share first place`;
  if (status === "won" && isSprint(race)) return `${name} wins in ${outcome(first[0])}`;
  if (standings.length > 1 || status === "won") return `${name} wins with ${cards}`;
  return `${name} finished with ${cards}`;
}
