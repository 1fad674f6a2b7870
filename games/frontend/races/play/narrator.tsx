/** What a screen reader hears of the game. */

import { useCallback, useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { orList, sentences } from "@/emperor_site/frontend/intl.ts";
import { useOnChange } from "../../common/hooks.ts";
import type { Step } from "../../live/moves.ts";
import { COLUMNS, type Grip, parseShift, previewStep } from "../../table/board.ts";
import { cardName, cardsName, pileName } from "../../table/words.ts";
import type { Choices } from "./choices.ts";

const LINES_KEPT = 12;
const MOST_MOVES_NAMED = 4;

export type Say = (...texts: string[]) => void;

interface Line {
  id: number;
  text: string;
}

/** `board` is the server's. The cards that it turns up are announced. */
export function useNarrator(board: Api.Board) {
  const [lines, setLines] = useState<Line[]>([]);
  const say: Say = useCallback((...texts) => {
    for (const text of texts) {
      setLines((lines) => [...lines, { id: (lines.at(-1)?.id ?? 0) + 1, text }].slice(-LINES_KEPT));
    }
  }, []);
  useOnChange(board, (before) => say(...describeTurnedCards(before, board)));
  return { lines, say };
}

export const Narration = ({ lines }: { lines: Line[] }) => (
  <div id="narration" class="unseen" aria-live="polite">
    {lines.map(({ id, text }) => <p key={id}>{text}</p>)}
  </div>
);

export function describeHeld(held: Grip, choices: Choices) {
  const piles = orList(choices.targets(held).map(pileName));
  return sentences(
    gettext("Holding the %(cards)s.", { cards: cardsName(choices.board, held.pile, held.count) }),
    piles
      ? gettext("It can go to %(piles)s.", { piles })
      : choices.game && gettext("It has no move."),
  );
}

/** `board` is the one before the steps. */
export function describeSteps(steps: Step[], board: Api.Board): string[] {
  if (steps.length > MOST_MOVES_NAMED) {
    return [
      steps[0].move === "undo"
        ? ngettext("%(count)s move undone.", "%(count)s moves undone.", steps.length)
        : ngettext("%(count)s move made.", "%(count)s moves made.", steps.length),
    ];
  }
  return steps.flatMap((step) => {
    const text = describeStep(step, board);
    board = previewStep(board, step) ?? board;
    return text ?? [];
  });
}

/** A draw is announced later, once its card is known. */
function describeStep({ move, undoes = move }: Step, board: Api.Board) {
  if (move === "draw") return null;
  if (move === "restart") return gettext("Started over.");
  const shift = parseShift(undoes);
  if (!shift) return gettext("Undone.");
  const values = { cards: cardsName(board, shift.from, shift.count), pile: pileName(shift.to) };
  return move === "undo"
    ? gettext("Undone: %(cards)s to %(pile)s.", values)
    : gettext("Moved: %(cards)s to %(pile)s.", values);
}

function* describeTurnedCards(before: Api.Board, board: Api.Board) {
  if (board.stock < before.stock && board.waste.length) {
    const card = cardsName(board, "w", 1);
    yield ngettext(
      "Drew the %(card)s. %(count)s left.",
      "Drew the %(card)s. %(count)s left.",
      board.stock,
      { card },
    );
  }
  for (const [index, { hidden, cards }] of board.columns.entries()) {
    if (hidden >= before.columns[index].hidden || !cards.length) continue;
    const [card, pile] = [cardName(cards[0]), pileName(COLUMNS[index])];
    yield gettext("Turned up the %(card)s in %(pile)s.", { card, pile });
  }
}
