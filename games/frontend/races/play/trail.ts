/** The way back through the player's gestures, so that an undo takes a whole one and shows at once. */

import { GameNote } from "../../common/storage.js";
import {
  cardsOf,
  FACE_DOWN,
  formatShift,
  isColumn,
  landing,
  parseShift,
  preview,
} from "../../table/board.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {import("../../live/moves.js").Step} Step */

const GESTURES_KEPT = 200;

export class Trail {
  /** @type {{seq: number, gestures: Step[][]}} For each gesture up to move `seq`, its undos. */
  #way = { seq: 0, gestures: [] };
  /** @type {GameNote<{seq: number, gestures: Step[][]}>} */
  #note;

  /** @param {string} game A name for it, under which the trail outlasts the page. */
  constructor(game) {
    this.#note = new GameNote(`trail ${game}`);
  }

  /**
   * The undos that take the last gesture back: none if the rules forbid any of them, and undefined
   * if only the server can tell.
   * @type {(choices: Choices) => Step[] | undefined}
   */
  back(choices) {
    const { game, undo } = choices;
    if (undo === "off") return [];
    const known = this.#gestures(choices).at(-1);
    if (known || !game) return known;
    const line = game.offers.undo ?? game.legal.filter((move) => move === "undo");
    return line.map((move) => ({ move }));
  }

  /**
   * @param {Choices} choices
   * @param {string[]} line The moves of one gesture.
   */
  extend(choices, line) {
    let { board } = choices;
    /** @type {Step[]} */
    const back = [];
    for (const move of line) {
      const shift = parseShift(move);
      const from = shift && landing(board, shift);
      board = preview(board, move) ?? board;
      if (shift && from) {
        const covers = isColumn(shift.from) && cardsOf(board, shift.from).at(-1) === FACE_DOWN;
        const undoes = formatShift({ ...shift, from, to: shift.from });
        back.unshift({ move: "undo", undoes, covers });
      } else {
        back.unshift({ move: "undo", undoes: move, covers: true });
      }
    }
    const barred = choices.undo !== "free" && back.some(({ covers }) => covers);
    this.#keep(choices.seq + line.length, barred ? [[]] : [...this.#gestures(choices), back]);
  }

  /** @type {(choices: Choices, undos: Step[]) => void} The last gesture is being taken back. */
  shorten(choices, undos) {
    this.#keep(choices.seq + undos.length, this.#gestures(choices).slice(0, -1));
  }

  forget() {
    this.#keep(0, []);
  }

  /** @param {Choices} choices There are none if a partner or another device has moved since. */
  #gestures({ seq }) {
    this.#way = this.#note.news() ?? this.#way;
    return this.#way.seq === seq ? this.#way.gestures : [];
  }

  /** @type {(seq: number, gestures: Step[][]) => void} */
  #keep(seq, gestures) {
    this.#way = { seq, gestures: gestures.slice(-GESTURES_KEPT) };
    this.#note.write(gestures.length ? this.#way : null);
  }
}
