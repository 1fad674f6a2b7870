/** The way back through the moves made on this page, so that an undo can show at once. */

import { cardsOf, FACE_DOWN, formatShift, landing, parseShift, preview } from "../table/board.js";

/** @typedef {import("./prospect.js").Prospect} Prospect */

export class Trail {
  /** @type {string[][]} For each gesture since a card was last turned, what reverses its moves. */
  #gestures = [];
  #seq = 0;

  /** @param {Prospect} prospect */
  leadsBackFrom({ seq }) {
    // A refusal or another tab has led the game elsewhere.
    if (seq !== this.#seq) this.#gestures = [];
    this.#seq = seq;
    return this.#gestures.length > 0;
  }

  /**
   * @param {Prospect} prospect
   * @param {string[]} line The moves of one gesture.
   */
  extend(prospect, line) {
    this.leadsBackFrom(prospect);
    let { board } = prospect;
    /** @type {string[]} */
    let back = [];
    for (const move of line) {
      const shift = parseShift(move);
      const from = shift && landing(board, shift);
      board = preview(board, move) ?? board;
      if (shift && from && cardsOf(board, shift.from).at(-1) !== FACE_DOWN) {
        back.unshift(formatShift({ ...shift, from, to: shift.from }));
      } else {
        this.#gestures = [];
        back = [];
      }
    }
    if (back.length) this.#gestures.push(back);
    this.#seq += line.length;
  }

  /** @returns {import("../live/moves.js").Step[]} The undos that take the last gesture back. */
  retrace() {
    const back = this.#gestures.pop() ?? [];
    this.#seq += back.length;
    return back.map((shows) => ({ move: "undo", shows }));
  }
}
