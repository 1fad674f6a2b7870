/** A replayed move in words. */

import { cardsOf, isFoundation, parseShift } from "../../table/board.js";
import { cardName } from "../../table/words.js";

/**
 * @param {{steps: {move: string}[], moments: {board: Api.Board}[]}} game
 * @param {number} seq The move's number, from 1.
 * @returns {string}
 */
export function captionOf(game, seq) {
  const { move } = game.steps[seq - 1];
  if (move === "restart") return "started over";
  if (move === "undo") {
    const undone = undoneBy(game.steps, seq);
    const wasDraw = game.steps[undone - 1].move === "draw";
    return `took back ${wasDraw ? "a draw" : captionOf(game, undone)}`;
  }
  const [before, after] = [game.moments[seq - 1].board, game.moments[seq].board];
  const shift = parseShift(move);
  if (!shift) return `drew the ${cardName(after.waste[after.waste.length - 1])}`;

  const [lowest, ...others] = cardsOf(before, shift.from).slice(-shift.count);
  const cards = cardName(lowest) + (others.length ? ` and ${others.length} more` : "");
  if (isFoundation(shift.to)) return `${cards} to a foundation`;
  const base = cardsOf(before, shift.to).at(-1);
  return base ? `${cards} onto ${cardName(base)}` : `${cards} to an empty column`;
}

/** @type {(steps: {move: string}[], seq: number) => number} The move that an undo took back. */
function undoneBy(steps, seq) {
  for (let undos = 1; undos;) undos += steps[--seq - 1].move === "undo" ? 1 : -1;
  return seq;
}
