/**
 * A move of a finished game, with the parts of the board that it changed.
 * @typedef {object} Step
 * @property {number} ms
 * @property {string} move
 * @property {string} [by] The key of its maker, where that is not the game's player.
 * @property {Partial<Omit<Api.Board, "columns">> & {columns?: Record<number, Api.Board["columns"][0]>}} changes
 */

/**
 * The board as dealt, and after each step.
 * @param {Api.Board} dealt
 * @param {Step[]} steps
 * @returns {Api.Board[]}
 */
export function boardsAlong(dealt, steps) {
  const boards = [dealt];
  for (const [index, { changes }] of steps.entries()) {
    const columns = Object.assign([...boards[index].columns], changes.columns);
    boards.push({ ...boards[index], ...changes, columns });
  }
  return boards;
}
