import { withChanges } from "../../table/board.ts";
import type { Changes } from "../../table/board.ts";

/** A move of a finished game, with the parts of the board that it changed. */
export interface Step {
  ms: number;
  move: string;
  /** The key of its maker, where that is not the game's player. */
  by?: string;
  changes: Changes;
}

/** The board as dealt, and after each step. */
export function boardsAlong(dealt: Api.Board, steps: Step[]): Api.Board[] {
  const boards = [dealt];
  for (const { changes } of steps) boards.push(withChanges(boards.at(-1), changes));
  return boards;
}
