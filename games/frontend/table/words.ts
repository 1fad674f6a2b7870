/** Cards and piles in words. */

import { gettext, ngettext, npgettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { cardsOf, FOUNDATION_SUITS, indexOf, isColumn, isKnown, parseShift } from "./board.ts";

const RANK_NAMES: Record<string, string> = {
  A: gettext("ace"),
  T: "10",
  J: gettext("jack"),
  Q: gettext("queen"),
  K: gettext("king"),
};

const SUIT_NAMES: Record<string, string> = {
  C: gettext("clubs"),
  D: gettext("diamonds"),
  H: gettext("hearts"),
  S: gettext("spades"),
};

export function cardName(card: string) {
  if (!isKnown(card)) return pgettext("a card", "unseen card");
  const [rank, suit] = [RANK_NAMES[card[0]] ?? card[0], SUIT_NAMES[card[1]]];
  return pgettext("a card", "%(rank)s of %(suit)s", { rank, suit });
}

/** The top `count` cards of a pile, named by the lowest. */
export function cardsName(board: Api.Board, pile: string, count: number) {
  const card = cardName(cardsOf(board, pile).at(-count) ?? "");
  if (count === 1) return card;
  return npgettext(
    "a card",
    "%(card)s and %(count)s more",
    "%(card)s and %(count)s more",
    count - 1,
    { card },
  );
}

/** As a screen reader knows it. */
export function pileName(pile: string) {
  if (isColumn(pile)) return pgettext("a pile", "column %(number)s", { number: indexOf(pile) + 1 });
  if (pile === "stock") return pgettext("a pile", "the stock");
  return pile === "w" ? pgettext("a pile", "the waste") : pgettext("a pile", "a foundation");
}

/** A label beside the name of the player who made the move. */
export function describeMove(move: string) {
  const shift = parseShift(move);
  if (shift?.to === "f") return gettext("sent a card home");
  if (shift) return shift.count > 1 ? gettext("moved a run") : gettext("moved a card");
  if (move === "draw") return gettext("drew a card");
  return move === "undo" ? gettext("took a move back") : gettext("started over");
}

/** All that can be seen of a pile, with the card in play first. */
export function describePile(board: Api.Board, pile: string) {
  if (pile === "stock") {
    return ngettext("Stock: %(count)s left", "Stock: %(count)s left", board.stock);
  }
  const names = cardsOf(board, pile).filter(Boolean).map(cardName).reverse();
  if (pile === "w") return gettext("Waste: %(cards)s", { cards: stacked(names) });
  const index = indexOf(pile);
  const number = index + 1;
  if (!isColumn(pile)) {
    const [suit, card] = [SUIT_NAMES[FOUNDATION_SUITS[index]], stacked(names.slice(0, 1))];
    return gettext("Foundation %(number)s, %(suit)s: %(card)s", { number, suit, card });
  }
  const { hidden } = board.columns[index];
  if (hidden) names.push(npgettext("a card", "%(count)s face down", "%(count)s face down", hidden));
  return gettext("Column %(number)s: %(cards)s", { number, cards: stacked(names) });
}

function stacked(names: string[]) {
  if (!names.length) return pgettext("a pile", "empty");
  return names.reduce((above, below) =>
    pgettext("a card", "%(above)s, on %(below)s", { above, below })
  );
}
