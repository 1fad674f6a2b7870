/**
 * Why a gesture does nothing, in a player's words. Where a rule forbids it, the words are the
 * engine's own, from its rulebook, so that they are at hand without a connection.
 */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import {
  cardsOf,
  COLUMNS,
  FACE_DOWN,
  isColumn,
  isFoundation,
  numberOf,
  scoreOf,
} from "../../table/board.ts";
import { cardName } from "../../table/words.ts";
import type { Grip } from "../../table/board.ts";
import type { Choices } from "./choices.ts";
import type { Loss } from "../../live/moves.ts";

export const NOTHING_HELD = gettext("Pick a card up first.");
export const NOTHING_TO_REDO = gettext(
  "Nothing to redo: it plays again what you have just undone.",
);
export const NO_FINISH = gettext("Finish is offered once the cards can go straight home.");
export const AUTOPLAYED = gettext("Autoplay had just sent that card home.");
export const CHANGED = gettext("The board has just changed. Pick the card up again.");

/** For gestures that waited in vain. */
export const unanswered = (gestures: number) =>
  ngettext(
    "That needs the server, which is not answering. It was not carried out.",
    "That needs the server, which is not answering. Your last %(count)s actions were not carried out.",
    gestures,
  );

export const describeLoss = ({ reason, moves, stop }: Loss) =>
  sentences(
    reason,
    moves > 0 &&
      ngettext("Your last move did not count.", "Your last %(count)s moves did not count.", moves),
    stop && gettext("You have not stopped."),
  );

/** Why nothing more can be done, if so. */
export function whyOver({ stopped, board, target }: Choices): string | undefined {
  if (stopped) return gettext("You have stopped, so no more moves are taken.");
  if (scoreOf(board) >= target) return gettext("You have reached the finish line.");
}

/** For cards that cannot be grasped. */
export function whyNotLift(
  { board, rulebook: { reasons } }: Choices,
  { pile, count }: Grip,
): string {
  const cards = cardsOf(board, pile);
  if (pile === "stock") return gettext("Cards leave the stock only by a draw.");
  if (!cards.length) return reasons.empty[pile[0]];
  if (isFoundation(pile)) return reasons.stays_home;
  if (count < 1) return CHANGED;
  if (pile === "w") return gettext("Only the top card of the waste plays.");
  const card = cards.at(-count) ?? cards[0];
  if (card === FACE_DOWN) return gettext("That card is face down until you uncover it.");
  return gettext("The %(card)s is covered. Move the cards on it first.", { card: cardName(card) });
}

export function whyNotPut(choices: Choices, held: Grip, pile: string): string {
  const { board, rulebook: { reasons } } = choices;
  const cards = cardsOf(board, held.pile);
  const cardAt = (count: number) => cards[cards.length - count];
  if (pile === "stock") return gettext("No card goes back to the stock.");
  if (pile === "w") return gettext("The waste takes cards only from the stock.");
  if (isFoundation(pile)) {
    if (held.loose || held.count === 1) return reasons.foundation[numberOf(cardAt(1))];
    return gettext("Cards go to a foundation one at a time.");
  }
  const needs = reasons.column[numberOf(cardAt(held.count))];
  const fitting = cardsOf(board, pile).length ? choices.fitting(held.pile, pile) : held.count;
  if (fitting < (held.loose ? 1 : held.count)) return needs;
  if (choices.towards({ pile: held.pile, count: fitting }, pile)) {
    const card = cardName(cardAt(fitting));
    return sentences(needs, gettext("To move the run, take it by the %(card)s.", { card }));
  }
  const sideways = fitting === cards.length && !cardsOf(board, pile).length;
  return sentences(
    reasons.one_at_a_time,
    sideways ? gettext("These have a column to themselves already.") : tooLong(fitting),
  );
}

/** For cards that have no best place. */
export function whyStuck(choices: Choices, { pile, count, loose }: Grip): string {
  const { board, rulebook: { reasons } } = choices;
  const run = COLUMNS.map((column) => choices.fitting(pile, column))
    .find((fitting) => loose ? fitting : fitting === count);
  if (run) return sentences(reasons.one_at_a_time, tooLong(run));
  const cards = cardsOf(board, pile);
  const hasGap = isColumn(pile) && COLUMNS.some((column) => !cardsOf(board, column).length);
  if (hasGap && count < cards.length) return sentences(reasons.one_at_a_time, tooLong(count));
  const card = cardName(cards[cards.length - count]);
  return hasGap
    ? gettext("The %(card)s has nowhere better to go.", { card })
    : gettext("The %(card)s has nowhere to go.", { card });
}

export const whyNotUndo = ({ rulebook, undo, seq }: Choices) =>
  rulebook.reasons.undo[undo][Number(seq > 0)];

const tooLong = (cards: number) =>
  ngettext(
    "There are too few empty columns to shift this card.",
    "There are too few empty columns to shift these %(count)s.",
    cards,
  );
