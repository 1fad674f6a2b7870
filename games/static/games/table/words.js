/** Cards and piles in words. */

import {
  cardsOf,
  FOUNDATION_SUITS,
  indexOf,
  isColumn,
  isKnown,
  parseShift,
  RANKS,
} from "./board.js";

const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");

/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} card */
export const cardName = (card) =>
  isKnown(card) ? `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[card[1]]}` : "unseen card";

/** @param {string} pile */
export function pileName(pile) {
  if (isColumn(pile)) return `column ${indexOf(pile) + 1}`;
  return pile === "stock" ? "the stock" : pile === "w" ? "the waste" : "a foundation";
}

/** @param {string} move What its maker did. */
export function describeMove(move) {
  const shift = parseShift(move);
  if (shift) return `played to ${pileName(shift.to)}`;
  return move === "draw" ? "drew a card" : "took a move back";
}

/**
 * All that can be seen of a pile, with the card in play first.
 * @param {import("./board.js").Board} board
 * @param {string} pile
 */
export function describePile(board, pile) {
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
