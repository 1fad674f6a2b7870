/** What a screen reader hears of the game. */

import { cardsOf, COLUMNS, parseShift, previewStep } from "../../table/board.ts";
import { cardName, pileName } from "../../table/words.ts";
import type { Choices } from "./choices.ts";
import type { Grip } from "../../table/board.ts";
import type { Step } from "../../live/moves.ts";

const LINES_KEPT = 12;
const MOVES_TOLD = 4;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function cardsName(board: Api.Board, pile: string, count: number): string {
  const name = cardName(cardsOf(board, pile).at(-count) ?? "");
  return count > 1 ? `${name} and ${count - 1} more` : name;
}

export class Narrator {
  #board: Api.Board | null = null;
  #log;

  /** @param log A live region. */
  constructor(log: HTMLElement) {
    this.#log = log;
  }

  say(text: string) {
    const line = this.#log.appendChild(document.createElement("p"));
    line.textContent = text;
    if (this.#log.children.length > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  picked(held: Grip, choices: Choices) {
    const targets = either.format(choices.targets(held).map(pileName));
    const where = targets ? ` It can go to ${targets}.` : choices.game ? " It has no move." : "";
    this.say(`Holding the ${cardsName(choices.board, held.pile, held.count)}.${where}`);
  }

  played(steps: Step[], board: Api.Board) {
    if (steps.length > MOVES_TOLD) {
      return this.say(`${steps.length} moves ${steps[0].move === "undo" ? "undone" : "made"}.`);
    }
    for (const step of steps) {
      const { move, undoes = move } = step;
      if (move === "draw") continue;
      if (move === "restart") return this.say("Started over.");
      const shift = parseShift(undoes);
      const cards = shift &&
        `${cardsName(board, shift.from, shift.count)} to ${pileName(shift.to)}`;
      this.say(`${move === "undo" ? "Undone" : "Moved"}${cards ? `: ${cards}` : ""}.`);
      board = previewStep(board, step) ?? board;
    }
  }

  /** @param board As the server has it. The cards that it has turned are told. */
  see(board: Api.Board) {
    const before = this.#board ?? board;
    this.#board = board;
    if (board.stock < before.stock && board.waste.length) {
      this.say(`Drew the ${cardsName(board, "w", 1)}. ${board.stock} left.`);
    }
    for (const [index, { hidden, cards }] of board.columns.entries()) {
      if (hidden >= before.columns[index].hidden || !cards.length) continue;
      this.say(`Turned up the ${cardName(cards[0])} in ${pileName(COLUMNS[index])}.`);
    }
  }
}
