/** Boards and moves as the server writes them. Nothing here judges a move. */

import type { Pointers } from "./table.ts";

/** Cards going from pile to pile. */
export type Shift = { from: string; to: string; count: number };

/** The top `count` cards of a pile. */
export interface Grip {
  pile: string;
  count: number;
  /** A key names a pile and no card, so where it goes settles how many. */
  loose?: boolean;
}

export const RANKS = "A23456789TJQK";
export const FOUNDATION_SUITS = "CCDDHHSS";
export const FACE_DOWN = "";
export const MASKED = "??";

export const COLUMNS = Array.from({ length: 10 }, (_, index) => `t${index + 1}`);
export const FOUNDATIONS = Array.from(FOUNDATION_SUITS, (_, index) => `f${index + 1}`);
export const PILES = ["stock", "w", ...COLUMNS, ...FOUNDATIONS];

export const isKnown = (face: string) => face !== FACE_DOWN && face !== MASKED;

/** @param card Its number in a deck, as the engine counts. */
export const numberOf = ([rank, suit]: string) => 13 * "CDHS".indexOf(suit) + RANKS.indexOf(rank);

/** As it is printed on a card. */
export const rankLabel = (rank: string) => rank.replace("T", "10");

export const isColumn = (pile: string) => pile[0] === "t";

export const isFoundation = (pile: string) => pile[0] === "f";

/** @param pile A column or a foundation. */
export const indexOf = (pile: string) => Number(pile.slice(1)) - 1;

export const scoreOf = ({ foundations }: Api.Board) =>
  foundations.reduce((sum, height) => sum + height);

export const emptyColumns = ({ columns }: Api.Board) =>
  columns.filter(({ cards }) => !cards.length).length;

/** A pile's cards from bottom to top. */
export function cardsOf(board: Api.Board, pile: string): string[] {
  if (pile === "stock") return Array(board.stock).fill(FACE_DOWN);
  if (pile === "w") return board.waste;
  const index = indexOf(pile);
  if (isFoundation(pile)) {
    const ranks = RANKS.slice(0, board.foundations[index]);
    return Array.from(ranks, (rank) => rank + FOUNDATION_SUITS[index]);
  }
  const { hidden, cards } = board.columns[index];
  return [...Array(hidden).fill(FACE_DOWN), ...cards];
}

/** Where cards have gone. */
export const grownPile = (before: Api.Board, after: Api.Board): string | undefined =>
  PILES.findLast((pile) => cardsOf(after, pile).length > cardsOf(before, pile).length);

/** The parts of a board that have changed. Columns are keyed by index. */
export type Changes = Partial<Omit<Api.Board, "columns">> & {
  columns?: Record<number, Api.Board["columns"][0]>;
};

/** Without one, all parts. */
export function withChanges(board: Api.Board | undefined, changes: Changes): Api.Board {
  const columns = Object.assign([...board?.columns ?? []], changes.columns);
  return ({ ...board, ...changes, columns }) as Api.Board;
}

/** @returns Null for `draw`, `undo` and `restart`. */
export function parseShift(move: string): Shift | null {
  const parts = /^(\w+)-([ftw]\d*)(?:x(\d+))?$/.exec(move);
  return parts && { from: parts[1], to: parts[2], count: Number(parts[3] ?? 1) };
}

export const formatShift = ({ from, to, count }: Shift) =>
  `${from}-${to}${count > 1 ? `x${count}` : ""}`;

/** The pile that a shift ends on: the notation's `f` leaves the foundation's number unsaid. */
export function landing(board: Api.Board, { from, to }: Shift): string | undefined {
  if (to !== "f") return to;
  const card = cardsOf(board, from).at(-1);
  return FOUNDATIONS.find((pile, index) =>
    pile !== from && RANKS[board.foundations[index]] + FOUNDATION_SUITS[index] === card
  );
}

/**
 * The board as it will look if the server accepts a move, with a drawn or uncovered card still
 * face down. Null where only the server can tell. To show an undo, a shift may end on any pile.
 */
export function preview(board: Api.Board, move: string): Api.Board | null {
  if (move === "draw" && board.stock) {
    return { ...board, stock: board.stock - 1, waste: [...board.waste, FACE_DOWN] };
  }
  const shift = parseShift(move);
  const to = shift && landing(board, shift);
  if (!shift || !to) return null;
  const { from, count } = shift;
  const cards = cardsOf(board, from).slice(-count);
  if (cards.length < count || cards.includes(FACE_DOWN)) return null;

  const next = structuredClone(board);
  if (from === "w") next.waste.pop();
  else if (isFoundation(from)) next.foundations[indexOf(from)] -= 1;
  else next.columns[indexOf(from)].cards.splice(-count);
  if (to === "w") next.waste.push(...cards);
  else if (isFoundation(to)) next.foundations[indexOf(to)] += 1;
  else next.columns[indexOf(to)].cards.push(...cards);
  return next;
}

/** Like `preview`, but it can also show an undo that says what it undoes. */
export function previewStep(
  board: Api.Board,
  { move, undoes = move, covers }: { move: string; undoes?: string; covers?: boolean },
): Api.Board | null {
  if (move !== "undo") return preview(board, move);
  if (undoes === "draw") {
    return { ...board, stock: board.stock + 1, waste: board.waste.slice(0, -1) };
  }
  const to = covers && parseShift(undoes)?.to;
  const columns = board.columns.map(({ hidden, cards }, index) =>
    COLUMNS[index] === to ? { hidden: hidden + cards.length, cards: [] } : { hidden, cards }
  );
  return preview({ ...board, columns }, undoes);
}

export function pointersTo(board: Api.Board, move: string): Pointers {
  const shift = parseShift(move);
  if (!shift) return { cards: move === "draw" ? [{ pile: "stock", depth: 1 }] : [] };
  const cards = Array.from({ length: shift.count }, (_, n) => ({ pile: shift.from, depth: n + 1 }));
  return { cards, goal: landing(board, shift) };
}
