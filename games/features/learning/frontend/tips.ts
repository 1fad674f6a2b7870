/** In a first game, each tip is shown when it first applies, and once. One that marks a move stays until the next. */

import { create, find } from "@/emperor_site/frontend/dom.ts";
import { pointersTo } from "@/games/frontend/table/board.ts";
import { tipsFor } from "./advice.ts";
import { noteAsTold, taught } from "./taught.ts";
import type { Table } from "@/games/frontend/table/table.ts";
import type { Choices } from "@/games/frontend/races/play/choices.ts";

export type InPlay = { table: Table; choices: Choices; autoplays: boolean };

const SHOWN_MS = 7000;
const PAUSE_MS = 1500;

export class Tips {
  #element = create("p", { id: "tip" });
  /** Kept here too, since storage may be blocked. */
  #told = new Set(taught());
  #inPlay: InPlay | null = null;
  /** Of the board on which the tip marks a move. */
  #marked: number | null = null;
  #timer = 0;

  constructor() {
    find(".notices").prepend(this.#element);
  }

  follow(inPlay: InPlay | null) {
    const hasMoved = this.#marked !== null && this.#marked !== inPlay?.choices.seq;
    const isOver = !inPlay || inPlay.choices.game?.offers.dead_end;
    if (hasMoved || (isOver && this.#element.textContent)) this.#withdraw();
    this.#inPlay = inPlay;
    const game = inPlay?.choices.game;
    if (!game || isOver || this.#timer || this.#marked !== null) return;
    // Autoplay is about to change this board.
    if (game.offers.autoplay && inPlay.autoplays) return;
    const tip = [...tipsFor(inPlay.choices)].find(({ name }) => !this.#told.has(name));
    if (!tip) return;
    this.#told.add(tip.name);
    noteAsTold(tip.name);
    this.#element.textContent = tip.text;
    if (!tip.move) return void (this.#timer = setTimeout(() => this.#withdraw(), SHOWN_MS));
    inPlay.table.point(pointersTo(game.board, tip.move));
    this.#marked = game.seq;
  }

  #withdraw() {
    this.#element.replaceChildren();
    if (this.#marked !== null) this.#inPlay?.table.point(null);
    this.#marked = null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.follow(this.#inPlay);
    }, PAUSE_MS);
  }
}
