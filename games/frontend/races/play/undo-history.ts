/** The player's past gestures, so that an undo takes a whole one and shows at once. */

import { GameNote } from "../../common/storage.ts";
import {
  cardsOf,
  FACE_DOWN,
  formatShift,
  isColumn,
  landing,
  parseShift,
  preview,
} from "../../table/board.ts";
import type { Choices } from "./choices.ts";
import type { Step } from "../../live/moves.ts";

const GESTURES_KEPT = 200;

export class UndoHistory {
  /** For each gesture up to move `seq`, its undos. */
  #saved: { seq: number; gestures: Step[][] } = { seq: 0, gestures: [] };
  #note: GameNote<{ seq: number; gestures: Step[][] }>;

  /** @param game A name for it, under which the history outlasts the page. */
  constructor(game: string) {
    this.#note = new GameNote(`trail ${game}`);
  }

  /**
   * The undos that take the last gesture back: none if the rules forbid any of them, and undefined
   * if only the server can tell.
   */
  back(choices: Choices): Step[] | undefined {
    const { game, undo } = choices;
    if (undo === "off") return [];
    const known = this.#gestures(choices).at(-1);
    if (known || !game) return known;
    const line = game.offers.undo ?? game.legal.filter((move) => move === "undo");
    return line.map((move) => ({ move }));
  }

  /** @param line The moves of one gesture. */
  extend(choices: Choices, line: string[]) {
    let { board } = choices;
    const back: Step[] = [];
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

  /** The last gesture is being taken back. */
  shorten(choices: Choices, undos: Step[]) {
    this.#keep(choices.seq + undos.length, this.#gestures(choices).slice(0, -1));
  }

  forget() {
    this.#keep(0, []);
  }

  /** @param choices There are none if a partner or another device has moved since. */
  #gestures({ seq }: Choices) {
    this.#saved = this.#note.readIfChanged() ?? this.#saved;
    return this.#saved.seq === seq ? this.#saved.gestures : [];
  }

  #keep(seq: number, gestures: Step[][]) {
    this.#saved = { seq, gestures: gestures.slice(-GESTURES_KEPT) };
    this.#note.write(gestures.length ? this.#saved : null);
  }
}
