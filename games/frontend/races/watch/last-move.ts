/** A watcher is sent boards and not moves, so the last move is read from what has changed. */

import { cardsOf, grownPile, isFoundation } from "../../table/board.ts";
import { cardName } from "../../table/words.ts";

export type LastMove = { piles: string[]; words: string };

/** Of several moves between the two, it tells the one that matters most. */
export function lastMove(before: Api.Board, after: Api.Board): LastMove | undefined {
  if (after.stock > before.stock) return { piles: [], words: "Went back" };
  const pile = grownPile(before, after);
  if (!pile) return;
  const [was, is] = [cardsOf(before, pile), cardsOf(after, pile)];
  const card = cardName(is[pile === "w" || isFoundation(pile) ? is.length - 1 : was.length]);
  const base = was.length ? `onto ${cardName(is[was.length - 1])}` : "to an empty column";
  const words = pile === "w"
    ? `${after.stock < before.stock ? "Drew" : "Took back"} the ${card}`
    : `${card[0].toUpperCase()}${card.slice(1)} ${isFoundation(pile) ? "goes home" : base}`;
  return { piles: [pile], words };
}
