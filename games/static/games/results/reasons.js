/** Why each place was earned. */

import { count, listOf } from "../race/format.js";

/** @typedef {import("../live/types.js").Standing} Standing */

/**
 * @param {Standing} row
 * @param {Standing[]} standings By place.
 */
export function reasonFor(row, standings) {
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
  if (cards) return `${count(cards, "card")} ${ahead ? "fewer" : "more"} than ${other.name}`;
  return `As many cards as ${other.name}, ${gap(row, other)} ${ahead ? "later" : "sooner"}`;
}

/** @type {(a: Standing, b: Standing) => string} */
function gap(a, b) {
  const milliseconds = Math.abs(a.best_ms - b.best_ms);
  return milliseconds < 100 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
