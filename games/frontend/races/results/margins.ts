/** By how much one place beat another, in words. */

import { count, ordinal, raceTime } from "../../common/format.ts";
import { listOf, nameOf } from "../../common/players.ts";

/** @param standings By place. */
export function reasonFor(row: Api.Standing, standings: Api.Standing[]) {
  if (row.status === "voided") return "A moderator struck this result out";
  const rivals = standings.filter((other) => other.place && other.player !== row.player);
  if (!row.place || !rivals.length) return "";
  const { place } = row;
  const tied = rivals.filter((other) => other.place === place);
  if (tied.length) {
    const names = tied.length > 2 ? `${tied.length} others` : listOf(tied);
    return `Level with ${names} on cards${row.best ? " and time" : ""}`;
  }
  const ahead = rivals.findLast((other) => (other.place ?? 0) < place);
  const other = ahead ?? rivals[0];
  const cards = Math.abs(row.best - other.best);
  if (cards) return `${count(cards, "card")} ${ahead ? "fewer" : "more"} than ${nameOf(other)}`;
  if (row.status === "won") {
    return `${gap(row, other)} ${ahead ? "behind" : "ahead of"} ${nameOf(other)}`;
  }
  return `As many cards as ${nameOf(other)}, ${gap(row, other)} ${ahead ? "later" : "sooner"}`;
}

/** The reader's own place, and their margin to the winner, or as the winner to the next. */
export function marginOf(own: Api.Standing | undefined, standings: Api.Standing[]): string {
  const other = standings.find((row) => row.place && row.player !== own?.player);
  if (!own?.place || !other) return "";
  if (other.place === own.place) return "You share first place.";
  const cards = Math.abs(own.best - other.best);
  const by = cards ? count(cards, "card") : gap(own, other);
  return own.place === 1
    ? `You won, ${by} ahead of ${nameOf(other)}.`
    : `You came ${ordinal(own.place)}, ${by} behind ${nameOf(other)}.`;
}

/** It agrees with the two times as they are shown, in tenths, unless it is less than one. */
function gap(a: Api.Standing, b: Api.Standing): string {
  const milliseconds = Math.abs(a.best_ms - b.best_ms);
  if (milliseconds < 100) return `${milliseconds}\u00a0ms`;
  const tenths = Math.abs(Math.floor(a.best_ms / 100) - Math.floor(b.best_ms / 100));
  return tenths < 600 ? `${(tenths / 10).toFixed(1)}\u00a0s` : raceTime(tenths * 100);
}
