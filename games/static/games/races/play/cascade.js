/** The last cards going home, one after another, although their moves were all sent at once. */

import { preview } from "../../table/board.js";

const CARD_MS = 60;
const LONGEST_MS = 1800;
const LAST_LOOK_MS = 600;

/**
 * @param {import("../../table/table.js").Table} table
 * @param {Api.Board} board
 * @param {string[]} line
 */
export async function cascade(table, board, line) {
  const start = performance.now();
  const pace = Math.min(CARD_MS, LONGEST_MS / line.length);
  for (const [index, move] of line.entries()) {
    await pause(start + index * pace - performance.now());
    table.show(board = preview(board, move) ?? board);
  }
  await pause(LAST_LOOK_MS);
}

/** @param {number} milliseconds */
const pause = (milliseconds) =>
  milliseconds > 0 ? new Promise((resolve) => setTimeout(resolve, milliseconds)) : null;
