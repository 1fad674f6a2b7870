/**
 * The moves that are open on the board that the player sees. They are the server's own list when it
 * has answered every move. Until then they are looked up in a rulebook that its engine wrote.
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
} from "../../table/board.ts";
import type { Grip, Shift } from "../../table/board.ts";
import type { Foreseen } from "../../live/moves.ts";

export interface Rulebook {
  /** Each card and one that it may lie on: "AC2D AC2H …". */
  builds: string;
  /** Whether a run is one move. */
  runs: boolean;
  reasons: Reasons;
}

/** The engine's words for what it forbids. */
export interface Reasons {
  /** By the card's number in a deck. */
  column: string[];
  /** Likewise. */
  foundation: string[];
  /** By the first letter of a pile. */
  empty: Record<string, string>;
  /** By the setting: before the first move, and after it. */
  undo: Record<string, string[]>;
  as_dealt: string;
  no_redeal: string;
  one_at_a_time: string;
  stays_home: string;
}

/**
 * Something to do with cards in one gesture. Its `line` is null while the server has yet to say
 * whether, and how, a run can be shifted through the empty columns.
 */
export type Option = Shift & { line: string[] | null };

/** @param pile The notation does not say which foundation. */
const asTarget = (pile: string) => isFoundation(pile) ? "f" : pile;

export class Choices {
  seq;
  board;
  whole;
  game;
  stopped;
  offline;
  rulebook;
  undo;
  target;
  #worryBack;
  /** A drag asks in every frame. */
  #options: Record<string, Option[]> = {};

  constructor(
    { seq, board, whole, game, stopped, offline }: Foreseen,
    rulebook: Rulebook,
    settings: { undo: string; worry_back: boolean; target: number },
  ) {
    this.seq = seq;
    this.board = board;
    this.whole = whole;
    this.game = game;
    this.stopped = stopped;
    this.offline = offline;
    this.rulebook = rulebook;
    this.undo = settings.undo;
    this.target = settings.target;
    this.#worryBack = settings.worry_back;
  }

  /** @param pile Whether its top card is known, if it has one. */
  knows(pile: string) {
    return this.whole && cardsOf(this.board, pile).at(-1) !== FACE_DOWN;
  }

  options(pile: string): Option[] {
    return this.#options[pile] ??= this.#list(pile);
  }

  /**
   * The cards that a grip picks up, if they are a card in play or a run. A loose one takes as many
   * as can move together.
   */
  grasp({ pile, count, loose }: Grip): Grip | null {
    const run = this.#runLength(pile);
    if (!run) return null;
    if (!loose) return count >= 1 && count <= run ? { pile, count } : null;
    const counts = this.options(pile).map((option) => option.count).filter((n) => n <= count);
    return { pile, count: Math.max(1, ...counts), loose };
  }

  /** How many of a run build on a top card. */
  fitting(from: string, column: string): number {
    const cards = cardsOf(this.board, from).slice(-this.#runLength(from)).reverse();
    const base = cardsOf(this.board, column).at(-1);
    return cards.findIndex((card) => this.#liesOn(card, base)) + 1;
  }

  targets(held: Grip) {
    const piles = this.#open(held).map((option) => option.line && landing(this.board, option));
    return [...new Set(piles.flatMap((target) => target ?? []))];
  }

  /**
   * Of a loose grip, a column with cards takes those that fit, and an empty one those that are held.
   */
  towards(held: Grip, pile: string): Option | undefined {
    const fits = this.#open(held).filter(({ to }) => to === asTarget(pile));
    return fits.sort((a, b) => b.count - a.count).find((fit) => fit.count <= held.count) ?? fits[0];
  }

  /** A foundation before a column, and a column with cards before an empty one. */
  best(held: Grip): Option | undefined {
    const { pile, count } = held;
    const size = cardsOf(this.board, pile).length;
    const cost = (option: Option) => {
      if (option.to === "f") return 0;
      const other = option.count === count ? 0 : 1;
      if (cardsOf(this.board, option.to).length) return 1 + other;
      return isColumn(pile) && option.count === size ? Infinity : 3 + other;
    };
    const useful = this.#open(held).filter((option) => cost(option) < Infinity);
    return useful.sort((a, b) => cost(a) - cost(b))[0];
  }

  #open({ pile, count, loose }: Grip) {
    return this.options(pile).filter((option) => loose || option.count === count);
  }

  #liesOn(card?: string, base?: string): boolean {
    return Boolean(card && base && this.rulebook.builds.includes(card + base));
  }

  /** @param pile How many of its top cards are in play, or built on each other. */
  #runLength(pile: string) {
    const cards = cardsOf(this.board, pile);
    if (!cards.length || pile === "stock" || (isFoundation(pile) && !this.#worryBack)) return 0;
    let length = 1;
    while (isColumn(pile) && this.#liesOn(cards.at(-length), cards.at(-length - 1))) length++;
    return length;
  }

  #list(pile: string): Option[] {
    if (!this.game) return this.knows(pile) ? this.#lookUp(pile) : [];
    const { legal, offers } = this.game;
    const lines = { ...Object.fromEntries(legal.map((move) => [move, [move]])), ...offers.shifts };
    return Object.entries(lines).flatMap(([move, line]) => {
      const shift = parseShift(move);
      return shift?.from === pile ? { ...shift, line } : [];
    });
  }

  #lookUp(from: string): Option[] {
    const { board, rulebook: { runs } } = this;
    const cards = cardsOf(board, from);
    const run = this.#runLength(from);
    if (!run) return [];

    const tops = COLUMNS.map((column) => cardsOf(board, column).at(-1));
    const most = runs || tops.includes(undefined) ? run : 1;
    const home = { from, to: "f", count: 1 };
    const shifts = landing(board, home) ? [home] : [];
    for (let count = 1; count <= most; count++) {
      for (const [index, to] of COLUMNS.entries()) {
        const fits = tops[index] === undefined || this.#liesOn(cards.at(-count), tops[index]);
        if (fits && to !== from) shifts.push({ from, to, count });
      }
    }
    return shifts.map((shift) => ({
      ...shift,
      line: runs || shift.count === 1 ? [formatShift(shift)] : null,
    }));
  }
}
