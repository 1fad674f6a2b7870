/** Why each place was earned, and what came of it. */

import { count } from "../../common/format.js";
import { listOf, nameOf } from "../../common/players.js";

/** @type {Record<string, string>} */
const RECORDS = { best: "score", fastest: "fastest win" };

/** @param {Api.Standing} row */
export const recordsOf = ({ records }) =>
  records.length ? `New personal best: ${records.map((kind) => RECORDS[kind]).join(" and ")}` : "";

/** @param {Api.Standing} row */
export function ratingOf({ rating }) {
  if (!rating) return "";
  const change = rating.after - rating.before;
  return `Rating ${rating.after} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}

/**
 * @param {Api.Standing} row
 * @param {Api.Standing[]} standings By place.
 */
export function reasonFor(row, standings) {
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
  return `As many cards as ${nameOf(other)}, ${gap(row, other)} ${ahead ? "later" : "sooner"}`;
}

/** @type {(a: Api.Standing, b: Api.Standing) => string} */
function gap(a, b) {
  const milliseconds = Math.abs(a.best_ms - b.best_ms);
  return milliseconds < 100
    ? `${milliseconds}\u00a0ms`
    : `${(milliseconds / 1000).toFixed(1)}\u00a0s`;
}
