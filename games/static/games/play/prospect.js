/**
 * The moves that are open on the board that the player sees. They are the server's own list when it
 * has answered every move. Until then they are looked up in a chart that its engine drew up.
 */

import {
  cardsOf,
  COLUMNS,
  FACE_DOWN,
  formatShift,
  isColumn,
  isFoundation,
  landing,
  parseShift,
} from "../table/board.js";

/** @typedef {import("../table/board.js").Grip} Grip */

/**
 * @typedef {object} Chart
 * @property {string} builds Each card and one that it may lie on: "AC2D AC2H …".
 * @property {boolean} runs Whether a run is one move.
 * @property {boolean} worryBack
 */

/**
 * Something to do with cards in one gesture. Its `line` is null while the server has yet to say
 * whether, and how, a run can be shifted through the empty columns.
 * @typedef {import("../table/board.js").Shift & {line: string[] | null}} Option
 */

/** @param {string} pile The notation does not say which foundation. */
export const asTarget = (pile) => isFoundation(pile) ? "f" : pile;

export class Prospect {
  #chart;
  /** @type {Record<string, Option[]>} A drag asks in every frame. */
  #options = {};

  /**
   * @param {import("../live/moves.js").Foreseen} foreseen
   * @param {Chart} chart
   */
  constructor({ seq, board, whole, game }, chart) {
    this.seq = seq;
    this.board = board;
    this.whole = whole;
    this.game = game;
    this.#chart = chart;
  }

  /** @param {string} pile Whether its top card is known, if it has one. */
  knows(pile) {
    return this.whole && cardsOf(this.board, pile).at(-1) !== FACE_DOWN;
  }

  /** @type {(pile: string) => Option[]} */
  options(pile) {
    return this.#options[pile] ??= this.#list(pile);
  }

  /**
   * As many of the cards asked for as can move together, or else the top one.
   * @type {(grip: Grip) => Grip | null}
   */
  grasp({ pile, count }) {
    if (pile === "stock" || !cardsOf(this.board, pile).length) return null;
    if (isFoundation(pile) && !this.#chart.worryBack) return null;
    const counts = this.options(pile).map((option) => option.count).filter((n) => n <= count);
    return { pile, count: Math.max(1, ...counts) };
  }

  /** @param {Grip} held */
  targets({ pile }) {
    const piles = this.options(pile).map((option) => option.line && landing(this.board, option));
    return [...new Set(piles.flatMap((target) => target ?? []))];
  }

  /**
   * A column with cards settles how many go there. An empty one gets as many as are held.
   * @type {(held: Grip, pile: string) => Option | undefined}
   */
  towards(held, pile) {
    const fits = this.options(held.pile).filter(({ to }) => to === asTarget(pile));
    return fits.sort((a, b) => b.count - a.count).find((fit) => fit.count <= held.count) ?? fits[0];
  }

  /**
   * A foundation before a column, and a column with cards before an empty one.
   * @type {(held: Grip) => Option | undefined}
   */
  best({ pile, count }) {
    const size = cardsOf(this.board, pile).length;
    /** @param {Option} option */
    const cost = (option) => {
      if (option.to === "f") return 0;
      const other = option.count === count ? 0 : 1;
      if (cardsOf(this.board, option.to).length) return 1 + other;
      return isColumn(pile) && option.count === size ? Infinity : 3 + other;
    };
    const useful = this.options(pile).filter((option) => cost(option) < Infinity);
    return useful.sort((a, b) => cost(a) - cost(b))[0];
  }

  /** @type {(pile: string) => Option[]} */
  #list(pile) {
    if (!this.game) return this.knows(pile) ? this.#lookUp(pile) : [];
    const { legal, offers } = this.game;
    const lines = { ...Object.fromEntries(legal.map((move) => [move, [move]])), ...offers.shifts };
    return Object.entries(lines).flatMap(([move, line]) => {
      const shift = parseShift(move);
      return shift?.from === pile ? { ...shift, line } : [];
    });
  }

  /** @type {(from: string) => Option[]} */
  #lookUp(from) {
    const { board } = this;
    const { builds, runs, worryBack } = this.#chart;
    const cards = cardsOf(board, from);
    if (!cards.length || from === "stock" || (isFoundation(from) && !worryBack)) return [];
    /** @type {(card?: string, base?: string) => boolean} */
    const liesOn = (card, base) => Boolean(card && base && builds.includes(card + base));

    const tops = COLUMNS.map((column) => cardsOf(board, column).at(-1));
    const liftsRuns = isColumn(from) && (runs || tops.includes(undefined));
    const home = { from, to: "f", count: 1 };
    const shifts = landing(board, home) ? [home] : [];
    let count = 1;
    do {
      for (const [index, to] of COLUMNS.entries()) {
        const fits = tops[index] === undefined || liesOn(cards.at(-count), tops[index]);
        if (fits && to !== from) shifts.push({ from, to, count });
      }
    } while (liftsRuns && liesOn(cards.at(-count), cards.at(-++count)));
    return shifts.map((shift) => ({
      ...shift,
      line: runs || shift.count === 1 ? [formatShift(shift)] : null,
    }));
  }
}
