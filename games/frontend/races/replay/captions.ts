/** A replayed move in words. */

import { cardsOf, isFoundation, parseShift } from "../../table/board.ts";
import { cardName } from "../../table/words.ts";

/** @param seq The move's number, from 1. */
export function captionOf(
  game: { steps: { move: string }[]; moments: { board: Api.Board }[] },
  seq: number,
): string {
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

/** The move that an undo took back. */
function undoneBy(steps: { move: string }[], seq: number): number {
  for (let undos = 1; undos;) undos += steps[--seq - 1].move === "undo" ? 1 : -1;
  return seq;
}
