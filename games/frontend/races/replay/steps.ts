import { withChanges } from "../../table/board.js";

/**
 * A move of a finished game, with the parts of the board that it changed.
 * @typedef {object} Step
 * @property {number} ms
 * @property {string} move
 * @property {string} [by] The key of its maker, where that is not the game's player.
 * @property {import("../../table/board.js").Changes} changes
 */

/**
 * The board as dealt, and after each step.
 * @param {Api.Board} dealt
 * @param {Step[]} steps
 * @returns {Api.Board[]}
 */
export function boardsAlong(dealt, steps) {
  const boards = [dealt];
  for (const { changes } of steps) boards.push(withChanges(boards.at(-1), changes));
  return boards;
}
