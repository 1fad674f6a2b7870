/** The player's past gestures, so that an undo or a redo takes a whole one and shows at once. */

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

/** With the move that it takes back, if this browser made that. */
type Undo = Step & { made?: string };

interface Trail {
  seq: number;
  /** For each gesture up to move `seq`, its undos. */
  gestures: Undo[][];
  /** The moves of each gesture that was taken back. The last is the next to redo. */
  undone: string[][];
}

const EMPTY: Trail = { seq: 0, gestures: [], undone: [] };

export class UndoHistory {
  #saved = EMPTY;
  #note: GameNote<Trail>;

  /** @param game A name for it, under which the history outlasts the page. */
  constructor(game: string) {
    this.#note = new GameNote(`trail ${game}`);
  }

  /**
   * The undos that take the last gesture back: none if the rules forbid any of them, and undefined
   * if only the server can tell.
   */
  back(choices: Choices): Undo[] | undefined {
    const { game, undo } = choices;
    if (undo === "off") return [];
    const known = this.#trail(choices).gestures.at(-1);
    if (known || !game) return known;
    const line = game.offers.undo ?? game.legal.filter((move) => move === "undo");
    return line.map((move) => ({ move }));
  }

  /** The moves of the gesture that was taken back last, unless another has been made since. */
  forward(choices: Choices): string[] | undefined {
    return this.#trail(choices).undone.at(-1);
  }

  /** @param line The moves of one gesture. */
  extend(choices: Choices, line: string[]) {
    let { board } = choices;
    const back: Undo[] = [];
    for (const move of line) {
      const shift = parseShift(move);
      const from = shift && landing(board, shift);
      board = preview(board, move) ?? board;
      if (shift && from) {
        const covers = isColumn(shift.from) && cardsOf(board, shift.from).at(-1) === FACE_DOWN;
        const undoes = formatShift({ ...shift, from, to: shift.from });
        back.unshift({ move: "undo", undoes, covers, made: move });
      } else {
        back.unshift({ move: "undo", undoes: move, covers: true, made: move });
      }
    }
    const barred = choices.undo !== "free" && back.some(({ covers }) => covers);
    const { gestures, undone } = this.#trail(choices);
    this.#keep({
      seq: choices.seq + line.length,
      gestures: barred ? [[]] : [...gestures, back].slice(-GESTURES_KEPT),
      undone: String(line) === String(undone.at(-1)) ? undone.slice(0, -1) : [],
    });
  }

  /** The last gesture is being taken back. */
  shorten(choices: Choices, undos: Undo[]) {
    const { gestures, undone } = this.#trail(choices);
    const line = undos.flatMap(({ made }) => made ?? []).reverse();
    this.#keep({
      seq: choices.seq + undos.length,
      gestures: gestures.slice(0, -1),
      undone: line.length ? [...undone, line] : [],
    });
  }

  forget() {
    this.#keep(EMPTY);
  }

  /** @param choices It is empty if a partner or another device has moved since. */
  #trail({ seq }: Choices) {
    this.#saved = { ...this.#saved, ...this.#note.readIfChanged() };
    return this.#saved.seq === seq ? this.#saved : EMPTY;
  }

  #keep(trail: Trail) {
    this.#saved = trail;
    this.#note.write(trail.gestures.length || trail.undone.length ? trail : null);
  }
}
