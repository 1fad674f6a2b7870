/** A spectator is sent boards and not moves, so the last move is read from what has changed. */

import { gettext, language } from "@/emperor_site/frontend/i18n.ts";
import { cardsOf, grownPile, isFoundation } from "../../table/board.ts";
import { cardName } from "../../table/words.ts";

export interface LastMove {
  /** Where the cards went. */
  pile?: string;
  words: string;
}

/** Of several moves between the two boards, it gives the one that matters most. */
export function lastMove(before: Api.Board, after: Api.Board): LastMove | undefined {
  if (after.stock > before.stock) return { words: gettext("Went back") };
  const pile = grownPile(before, after);
  if (!pile) return;
  const words = describe(pile, before, after); // which may begin with a card's name
  return { pile, words: words[0].toLocaleUpperCase(language) + words.slice(1) };
}

function describe(pile: string, before: Api.Board, after: Api.Board) {
  const cards = cardsOf(after, pile).map(cardName);
  const top = { card: cards[cards.length - 1] };
  if (isFoundation(pile)) return gettext("%(card)s goes home", top);
  if (pile === "w") {
    return after.stock < before.stock
      ? gettext("Drew the %(card)s", top)
      : gettext("Took back the %(card)s", top);
  }
  const { length } = cardsOf(before, pile);
  return length
    ? gettext("%(cards)s onto %(base)s", { cards: cards[length], base: cards[length - 1] })
    : gettext("%(cards)s to an empty column", { cards: cards[0] });
}
