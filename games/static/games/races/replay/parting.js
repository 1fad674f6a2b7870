/** Where two games of one deal went their own ways. */

/** @typedef {{steps: {move: string}[], moments: {board: Api.Board}[]}} Game */

/** @param {Game} game The tables of its first try. Starting over would only meet the deal again. */
function tablesOf({ steps, moments }) {
  const restart = steps.findIndex(({ move }) => move === "restart");
  return moments.slice(0, restart < 0 ? undefined : restart + 1).map(({ board }) =>
    JSON.stringify([board.stock, board.waste, board.columns])
  );
}

/**
 * The last table that both had, in whichever order of moves: after how many moves each had it.
 * @type {(one: Game, other: Game) => number[]}
 */
export function partingOf(one, other) {
  const theirs = new Map(tablesOf(other).map((table, seq) => [table, seq]));
  const own = tablesOf(one);
  const seq = own.findLastIndex((table) => theirs.has(table));
  return [seq, theirs.get(own[seq]) ?? 0];
}
