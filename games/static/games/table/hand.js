/** The player's hand: what is picked up, and which move each gesture means. */

import {
  cardsOf,
  FACE_DOWN,
  formatShift,
  isColumn,
  isFoundation,
  landing,
  parseShift,
} from "./board.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Shift} Shift */
/** @typedef {{pile: string, count: number}} Grip The top `count` cards of a pile. */

/** @param {string} pile */
const takesCards = (pile) => isColumn(pile) || isFoundation(pile);

/** @param {string} pile */
const asTarget = (pile) => isFoundation(pile) ? "f" : pile;

export class Hand {
  /** @type {Grip | null} */
  held = null;
  /** @type {Board | null} */
  #board = null;
  /** @type {Shift[] | null} Null while the server has yet to say. */
  #legal = null;
  /** @type {{needsLegal: boolean, choose: () => string | undefined}[]} */
  #waiting = [];
  #onMove;

  /** @param {(move: string) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /**
   * @param {Board} board
   * @param {string[] | null} legal
   */
  see(board, legal) {
    const before = this.#board;
    this.#board = board;
    this.#legal = legal && legal.flatMap((move) => parseShift(move) ?? []);
    if (before && this.held) {
      const { pile } = this.held;
      if (cardsOf(before, pile).length !== cardsOf(board, pile).length) this.held = null;
    }
    this.#playWaiting();
  }

  /** The piles that the held cards may go to. */
  get targets() {
    const board = this.#board;
    if (!board || !this.held) return [];
    return this.#shiftsFrom(this.held.pile).flatMap((shift) => landing(board, shift) ?? []);
  }

  /**
   * Picks up as many of the cards asked for as can move together, or else the top one.
   * @param {Grip} grip
   */
  pick({ pile, count }) {
    this.held = null;
    if (!this.#board || pile === "stock") return;
    const cards = cardsOf(this.#board, pile);
    if (!cards.length) return;
    const counts = this.#shiftsFrom(pile).map((shift) => shift.count);
    if (this.#legal && isFoundation(pile) && !counts.length) return;
    const faceUp = cards.filter((card) => card !== FACE_DOWN).length;
    const movable = this.#legal ? counts.filter((n) => n <= count) : [Math.min(count, faceUp)];
    this.held = { pile, count: Math.max(1, ...movable) };
  }

  /**
   * @param {Grip | null} grip What was tapped, or null for the bare table.
   * @param {boolean} quick
   */
  tap(grip, quick) {
    const { held } = this;
    this.held = null;
    if (!grip) return;
    const { pile } = grip;
    if (pile === "stock") {
      this.#play(false, () => this.#board?.stock ? "draw" : undefined);
    } else if (held?.pile === pile) {
      if (quick) this.#play(true, () => this.#bestMove(held));
    } else if (held && takesCards(pile) && !this.#changesMind(held, pile)) {
      this.#put(held, [pile]);
    } else {
      this.pick(grip);
    }
  }

  /** @param {string[]} piles Those under the dropped cards, most overlapped first. */
  drop(piles) {
    const { held } = this;
    this.held = null;
    if (!held || piles[0] === held.pile) return;
    const others = piles.filter((pile) => pile !== held.pile && takesCards(pile));
    if (others.length) this.#put(held, others);
  }

  /** @param {string} pile */
  #shiftsFrom(pile) {
    return this.#legal?.filter((shift) => shift.from === pile) ?? [];
  }

  /** @type {(held: Grip, pile: string) => Shift | undefined} */
  #legalShift(held, pile) {
    const shifts = this.#shiftsFrom(held.pile).filter(({ to }) => to === asTarget(pile));
    return shifts.find(({ count }) => count === held.count) ?? shifts[0];
  }

  /** @type {(held: Grip, pile: string) => boolean} */
  #changesMind(held, pile) {
    return !this.#legalShift(held, pile) && this.#shiftsFrom(pile).length > 0;
  }

  /**
   * A move that is not legal is reported all the same, so that the server can say why.
   * @type {(held: Grip, piles: string[]) => void}
   */
  #put(held, piles) {
    this.#play(held.count > 1, () => {
      const legal = piles.map((pile) => this.#legalShift(held, pile)).find(Boolean);
      return formatShift(legal ?? { from: held.pile, to: asTarget(piles[0]), count: 1 });
    });
  }

  /**
   * A foundation before a column, and a column with cards before an empty one.
   * @param {Grip} held
   */
  #bestMove({ pile, count }) {
    /** @param {Shift} shift */
    const cost = (shift) => {
      const empty = shift.to !== "f" && this.#board && !cardsOf(this.#board, shift.to).length;
      return (shift.to === "f" ? 0 : empty ? 4 : 1) + (shift.count === count ? 0 : 2);
    };
    const [best] = this.#shiftsFrom(pile).sort((a, b) => cost(a) - cost(b));
    return best && formatShift(best);
  }

  /**
   * A gesture whose meaning depends on the legal moves waits for them, and later ones behind it.
   * @type {(needsLegal: boolean, choose: () => string | undefined) => void}
   */
  #play(needsLegal, choose) {
    this.#waiting.push({ needsLegal, choose });
    this.#playWaiting();
  }

  #playWaiting() {
    while (this.#waiting.length && (this.#legal || !this.#waiting[0].needsLegal)) {
      const move = this.#waiting.shift()?.choose();
      if (move) this.#onMove(move);
    }
  }
}
