/** An event's times and results in words. Times are in the reader's own zone. */

import { clockFace, count } from "@/games/frontend/common/format.ts";
import { listOf } from "@/games/frontend/common/players.ts";

const [HOUR, DAY] = [3600, 86400];

export const dayOf = (time: string) =>
  new Date(time).toLocaleDateString([], { weekday: "long", day: "numeric", month: "long" });

export const dayAndHour = (time: string) =>
  `${dayOf(time)} at ${new Date(time).toLocaleTimeString([], { timeStyle: "short" })}`;

export function timeLeft(milliseconds: number) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  if (seconds < DAY) return clockFace(seconds);
  const [days, hours] = [Math.floor(seconds / DAY), Math.floor(seconds % DAY / HOUR)];
  return `${count(days, "day")}${hours ? ` ${hours} h` : ""}`;
}

export const winnersOf = ({ leaders }: Api.Evening) =>
  leaders.length > 3 ? `${leaders.length} players` : listOf(leaders) || "nobody";

export function championOf(evening: Api.Evening) {
  const isShared = evening.leaders.length > 1;
  return `${winnersOf(evening)} ${isShared ? "share the title" : "is the champion"}`;
}
