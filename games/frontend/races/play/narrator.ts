/** What a screen reader hears of the game. */

import { cardsOf, COLUMNS, parseShift, previewStep } from "../../table/board.js";
import { cardName, pileName } from "../../table/words.js";

/** @typedef {import("./choices.js").Choices} Choices */

const LINES_KEPT = 12;
const MOVES_TOLD = 4;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @type {(board: Api.Board, pile: string, count: number) => string} */
export function cardsName(board, pile, count) {
  const name = cardName(cardsOf(board, pile).at(-count) ?? "");
  return count > 1 ? `${name} and ${count - 1} more` : name;
}

export class Narrator {
  /** @type {Api.Board | null} */
  #board = null;
  #log;

  /** @param {HTMLElement} log A live region. */
  constructor(log) {
    this.#log = log;
  }

  /** @param {string} text */
  say(text) {
    const line = this.#log.appendChild(document.createElement("p"));
    line.textContent = text;
    if (this.#log.children.length > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  /** @type {(held: import("../../table/board.js").Grip, choices: Choices) => void} */
  picked(held, choices) {
    const targets = either.format(choices.targets(held).map(pileName));
    const where = targets ? ` It can go to ${targets}.` : choices.game ? " It has no move." : "";
    this.say(`Holding the ${cardsName(choices.board, held.pile, held.count)}.${where}`);
  }

  /** @type {(steps: import("../../live/moves.js").Step[], board: Api.Board) => void} */
  played(steps, board) {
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

  /** @param {Api.Board} board As the server has it. The cards that it has turned are told. */
  see(board) {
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
