/** Cards and piles in words. */

import {
  cardsOf,
  FOUNDATION_SUITS,
  indexOf,
  isColumn,
  isKnown,
  parseShift,
  RANKS,
} from "./board.ts";

const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");

const SUIT_NAMES: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const cardName = (card: string) =>
  isKnown(card) ? `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[card[1]]}` : "unseen card";

/** Where a card would go, for someone who sees the table. Its columns bear no numbers. */
export function describeTarget(board: Api.Board, pile: string): string {
  if (!isColumn(pile)) return `to ${pileName(pile)}`;
  const top = cardsOf(board, pile).at(-1);
  return top === undefined ? "to an empty column" : `onto the ${cardName(top)}`;
}

/** @param pile As a screen reader knows it. */
export function pileName(pile: string) {
  if (isColumn(pile)) return `column ${indexOf(pile) + 1}`;
  return pile === "stock" ? "the stock" : pile === "w" ? "the waste" : "a foundation";
}

/** @param move What its maker did. */
export function describeMove(move: string) {
  const shift = parseShift(move);
  if (shift?.to === "f") return "sent a card home";
  if (shift) return shift.count > 1 ? "moved a run" : "moved a card";
  return move === "draw" ? "drew a card" : move === "undo" ? "took a move back" : "started over";
}

/** All that can be seen of a pile, with the card in play first. */
export function describePile(board: Api.Board, pile: string) {
  const names = cardsOf(board, pile).filter(Boolean).map(cardName).reverse();
  if (pile === "stock") return `Stock: ${board.stock} left`;
  if (pile === "w") return `Waste: ${names.join(", on ") || "empty"}`;
  const index = indexOf(pile);
  if (!isColumn(pile)) {
    return `Foundation ${index + 1}, ${SUIT_NAMES[FOUNDATION_SUITS[index]]}: ${
      names[0] ?? "empty"
    }`;
  }
  const { hidden } = board.columns[index];
  if (hidden) names.push(`${hidden} face down`);
  return `Column ${index + 1}: ${names.join(", on ") || "empty"}`;
}
