/** An event's tables of points. */

import { drawPoints } from "@/games/frontend/rematches/points.js";

/** @type {(table: HTMLElement, rows: Api.EveningRow[], headings?: (Node | string)[]) => void} */
export function drawEvening(table, rows, headings) {
  const plain = rows[0]?.by_round.map((_, index) => `R${index + 1}`) ?? [];
  drawPoints(table, rows, headings ?? plain, ({ by_round }) => by_round);
}

/** @type {(table: HTMLElement, rows: Api.SeasonRow[]) => void} */
export const drawSeason = (table, rows) =>
  drawPoints(table, rows, ["Evenings"], ({ evenings }) => [evenings]);
