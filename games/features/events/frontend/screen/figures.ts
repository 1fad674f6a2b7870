/** What the big screen works out from an event: which rows to show, and what they add up to. */

import { sum } from "@/games/frontend/tv/columns.ts";
import { inTurn } from "@/games/frontend/tv/rotation.ts";

const PODIUM = 3;
/** So many rows are left to take turns, however many stay. */
const FEWEST_TURNING = 2;
const BAR_WIDTHS = [1, 2, 5, 10];
const MOST_BARS = 12;

/** The last row that goes through to the final. Someone above it may be away, and so not. */
export const lastFinalist = <Row extends { finalist: boolean }>(rows: Row[]) =>
  rows.filter(({ finalist }) => finalist).at(-1);

/** That row, and the one below it. */
function atTheCut<Row extends { finalist: boolean }>(rows: Row[]) {
  const last = rows.indexOf(lastFinalist(rows)!);
  return last < 0 ? [] : rows.slice(last, last + 2);
}

/** The first three places, less any who have earned nothing, or who stayed away from their final. */
export function onPodium(rows: Api.EveningRow[]) {
  const hadFinal = rows.some(({ final_place }) => final_place);
  return rows.filter(({ place }) => place <= PODIUM)
    .filter(({ points, finalist, final_place }) => hadFinal && finalist ? final_place : points);
}

/** A table's rows in a turn. The leaders and both sides of the cut stay, and the others take turns. */
export function aroundTheCut<Row extends { finalist: boolean }>(
  rows: Row[],
  room: number,
  turn: number,
) {
  const cut = rows.indexOf(lastFinalist(rows)!) + 1;
  // In a long table, more take turns at once, or the last would never be reached.
  const isLong = rows.length > 2 * room;
  const staying = !isLong && cut <= room - FEWEST_TURNING
    ? rows.slice(0, Math.min(Math.max(cut + 1, room / 2), room - FEWEST_TURNING))
    : [...new Set([...rows.slice(0, PODIUM), ...atTheCut(rows)])];
  const others = rows.filter((row) => !staying.includes(row));
  const shown = [...staying, ...inTurn(others, { room: room - staying.length, staying: 0 }, turn)];
  return rows.filter((row) => shown.includes(row));
}

/** How many players have each range of cards home. The last bar is of those who have finished. */
export function barsOf(spread: number[]) {
  const target = spread.length - 1;
  const width = BAR_WIDTHS.find((one) => target / one <= MOST_BARS) ?? BAR_WIDTHS.at(-1)!;
  const bars = [];
  for (let from = 0; from < target; from += width) {
    bars.push({ from, players: sum(spread.slice(from, Math.min(from + width, target))) });
  }
  return [...bars, { from: target, players: spread[target] }];
}

/** The evening's teams, were the running round to end now. Level teams share a place. */
export function teamsAsTheyStand(before: Api.TeamPoints[], round: Api.TeamPoints[]) {
  const all = [...before, ...round];
  const totals = [...new Set(all.map(({ name }) => name))].map((name) => ({
    name,
    points: sum(all.filter((team) => team.name === name).map(({ points }) => points)),
  }));
  return totals.sort((a, b) => b.points - a.points).map((team) => ({
    ...team,
    place: totals.findIndex(({ points }) => points === team.points) + 1,
  }));
}

/**
 * The newest of `count` entrants. A newcomer takes the slot of the oldest name on show, so the
 * others stay where their owners have found them.
 */
export function newestInSlots<Row>(newestLast: Row[], count: number, room: number) {
  const newest = newestLast.slice(-room);
  const wrapped = newest.length - count % room;
  return newest.length < room ? newest : [...newest.slice(wrapped), ...newest.slice(0, wrapped)];
}
