/** Where two games of one deal went their own ways. */

export type Game = { steps: { move: string }[]; moments: { board: Api.Board }[] };

/** @param game Those of its first try. Starting over would only meet the deal again. */
function boardsOf({ steps, moments }: Game) {
  const restart = steps.findIndex(({ move }) => move === "restart");
  return moments.slice(0, restart < 0 ? undefined : restart + 1).map(({ board }) => board);
}

const tableOf = ({ stock, waste, columns }: Api.Board) => JSON.stringify([stock, waste, columns]);

const hasCardsToTurn = ({ stock, columns }: Api.Board) =>
  stock > 0 || columns.some(({ hidden }) => hidden);

const isCleared = ({ stock, waste, columns }: Api.Board) =>
  !stock && !waste.length && columns.every(({ cards }) => !cards.length);

/**
 * The last table that both had, in whichever order of moves: after how many moves each had it.
 * Two full wins are bound to meet as their last cards go home, so for them that does not count.
 */
export function partingOf(one: Game, other: Game): number[] {
  const theirs = new Map(boardsOf(other).map((board, seq) => [tableOf(board), seq]));
  const own = boardsOf(one);
  const shared = own.map((board) => theirs.has(tableOf(board)));
  const bothWon = shared[own.length - 1] && isCleared(own[own.length - 1]);
  let seq = own.findLastIndex((board, seq) => shared[seq] && (!bothWon || hasCardsToTurn(board)));
  while (shared[seq + 1]) seq += 1;
  return [seq, theirs.get(tableOf(own[seq])) ?? 0];
}
