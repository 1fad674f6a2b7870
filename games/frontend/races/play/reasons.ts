/**
 * Why a gesture does nothing, in a player's words. Where a rule forbids it, the words are the
 * engine's own, from its rulebook, so that they are at hand without a connection.
 */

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

export const NOTHING_HELD = "Pick a card up first.";
export const NO_FINISH = "Finish is offered once the cards can go straight home.";
export const AUTOPLAYED = "Autoplay had just sent that card home.";
export const CHANGED = "The board has just changed. Pick the card up again.";

/** @param gestures That waited in vain. */
export const unanswered = (gestures: number) =>
  `That needs the server, which is not answering. ${
    gestures > 1 ? `Your last ${gestures} actions were` : "It was"
  } not carried out.`;

export const describeLoss = ({ reason, moves, stop }: Loss) =>
  reason + (moves ? ` Your last ${moves > 1 ? `${moves} moves` : "move"} did not count.` : "") +
  (stop ? " You have not stopped." : "");

/** Why nothing more can be done, if so. */
export function whyOver({ stopped, board, target }: Choices): string | undefined {
  if (stopped) return "You have stopped, so no more moves are taken.";
  if (scoreOf(board) >= target) return "You have reached the finish line.";
}

/** For cards that cannot be grasped. */
export function whyNotLift(
  { board, rulebook: { reasons } }: Choices,
  { pile, count }: Grip,
): string {
  const cards = cardsOf(board, pile);
  if (pile === "stock") return "Cards leave the stock only by a draw.";
  if (!cards.length) return reasons.empty[pile[0]];
  if (isFoundation(pile)) return reasons.stays_home;
  if (count < 1) return CHANGED;
  if (pile === "w") return "Only the top card of the waste plays.";
  const card = cards.at(-count) ?? cards[0];
  if (card === FACE_DOWN) return "That card is face down until you uncover it.";
  return `The ${cardName(card)} is covered. Move the cards on it first.`;
}

export function whyNotPut(choices: Choices, held: Grip, pile: string): string {
  const { board, rulebook: { reasons } } = choices;
  const cards = cardsOf(board, held.pile);
  const cardAt = (count: number) => cards[cards.length - count];
  if (pile === "stock") return "No card goes back to the stock.";
  if (pile === "w") return "The waste takes cards only from the stock.";
  if (isFoundation(pile)) {
    if (held.loose || held.count === 1) return reasons.foundation[numberOf(cardAt(1))];
    return "Cards go to a foundation one at a time.";
  }
  const needs = reasons.column[numberOf(cardAt(held.count))];
  const fitting = cardsOf(board, pile).length ? choices.fitting(held.pile, pile) : held.count;
  if (fitting < (held.loose ? 1 : held.count)) return needs;
  if (choices.towards({ pile: held.pile, count: fitting }, pile)) {
    return `${needs} To move the run, take it by the ${cardName(cardAt(fitting))}.`;
  }
  const sideways = fitting === cards.length && !cardsOf(board, pile).length;
  return `${reasons.one_at_a_time} ${
    sideways ? "These have a column to themselves already." : tooLong(fitting)
  }`;
}

/** For cards that have no best place. */
export function whyStuck(choices: Choices, { pile, count, loose }: Grip): string {
  const { board, rulebook: { reasons } } = choices;
  const run = COLUMNS.map((column) => choices.fitting(pile, column))
    .find((fitting) => loose ? fitting : fitting === count);
  if (run) return `${reasons.one_at_a_time} ${tooLong(run)}`;
  const cards = cardsOf(board, pile);
  const hasGap = isColumn(pile) && COLUMNS.some((column) => !cardsOf(board, column).length);
  if (hasGap && count < cards.length) return `${reasons.one_at_a_time} ${tooLong(count)}`;
  return `The ${cardName(cards[cards.length - count])} has nowhere ${
    hasGap ? "better " : ""
  }to go.`;
}

export const whyNotUndo = ({ rulebook, undo, seq }: Choices) =>
  rulebook.reasons.undo[undo][Number(seq > 0)];

const tooLong = (cards: number) => `There are too few empty columns to shift these ${cards}.`;
