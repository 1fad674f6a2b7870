/** An event's tables of points. */

import { drawPoints } from "@/games/frontend/rematches/points.ts";

export function drawEvening(
  table: HTMLElement,
  rows: Api.EveningRow[],
  headings?: (Node | string)[],
) {
  const plain = rows[0]?.by_round.map((_, index) => `R${index + 1}`) ?? [];
  drawPoints(table, rows, headings ?? plain, ({ by_round }) => by_round);
}

export const drawSeason = (table: HTMLElement, rows: Api.SeasonRow[]) =>
  drawPoints(table, rows, ["Evenings"], ({ evenings }) => [evenings]);
