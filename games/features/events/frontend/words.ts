/** An event's times and results in words. Times are in the reader's own zone. */

import { clockFace, count } from "@/games/frontend/common/format.js";
import { listOf } from "@/games/frontend/common/players.js";

const [HOUR, DAY] = [3600, 86400];

/** @param {string} time */
export const dayOf = (time) =>
  new Date(time).toLocaleDateString([], { weekday: "long", day: "numeric", month: "long" });

/** @param {string} time */
export const dayAndHour = (time) =>
  `${dayOf(time)} at ${new Date(time).toLocaleTimeString([], { timeStyle: "short" })}`;

/** @param {number} milliseconds */
export function timeLeft(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  if (seconds < DAY) return clockFace(seconds);
  const [days, hours] = [Math.floor(seconds / DAY), Math.floor(seconds % DAY / HOUR)];
  return `${count(days, "day")}${hours ? ` ${hours} h` : ""}`;
}

/** @param {Api.Evening} evening */
export const winnersOf = ({ leaders }) =>
  leaders.length > 3 ? `${leaders.length} players` : listOf(leaders) || "nobody";

/** @param {Api.Evening} evening */
export function championOf(evening) {
  const isShared = evening.leaders.length > 1;
  return `${winnersOf(evening)} ${isShared ? "share the title" : "is the champion"}`;
}
