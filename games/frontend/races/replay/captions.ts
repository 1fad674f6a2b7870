/** A replayed move in words, as a label that follows its player's name. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { cardsOf, isFoundation, parseShift } from "../../table/board.ts";
import { cardsName } from "../../table/words.ts";

interface Game {
  steps: { move: string }[];
  moments: { board: Api.Board }[];
}

/** `seq` is the move's number, from 1. */
export function captionOf(game: Game, seq: number) {
  const isUndo = game.steps[seq - 1].move === "undo";
  if (isUndo) seq = undoneBy(game.steps, seq);
  const { move } = game.steps[seq - 1];
  if (move === "restart") return gettext("started over");

  const [before, after] = [game.moments[seq - 1].board, game.moments[seq].board];
  const shift = parseShift(move);
  if (!shift) {
    return isUndo
      ? gettext("took back a draw")
      : gettext("drew the %(card)s", { card: cardsName(after, "w", 1) });
  }
  const cards = cardsName(before, shift.from, shift.count);
  if (isFoundation(shift.to)) {
    return isUndo
      ? gettext("took back %(cards)s to a foundation", { cards })
      : gettext("%(cards)s to a foundation", { cards });
  }
  if (!cardsOf(before, shift.to).length) {
    return isUndo
      ? gettext("took back %(cards)s to an empty column", { cards })
      : gettext("%(cards)s to an empty column", { cards });
  }
  const base = cardsName(before, shift.to, 1);
  return isUndo
    ? gettext("took back %(cards)s onto %(base)s", { cards, base })
    : gettext("%(cards)s onto %(base)s", { cards, base });
}

/** The number of the move that an undo took back. */
function undoneBy(steps: Game["steps"], seq: number) {
  for (let undos = 1; undos;) undos += steps[--seq - 1].move === "undo" ? 1 : -1;
  return seq;
}
