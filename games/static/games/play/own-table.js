/** The reader's own table. It is on the page only while they play. */

import { find } from "../race/dom.js";
import { Table } from "../table/table.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */

export class OwnTable {
  /** @type {Table | null} */
  #table = null;
  #element = find("#table");
  #undo = find("#undo");
  #question = /** @type {HTMLDialogElement} */ (find("#done-question"));
  #live;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#undo.addEventListener("click", () => live.play("undo"));
    find("#done").addEventListener("click", () => this.#question.showModal());
    find("#resign").addEventListener("click", () => live.act("resign"));
  }

  /** @param {boolean} playing */
  show(playing) {
    const { moves } = this.#live;
    const { foreseen } = moves;
    if (!playing || !foreseen) {
      this.#question.close();
      this.#table?.destroy();
      this.#table = null;
      return;
    }
    this.#element.dataset.seq = String(moves.stored?.seq);
    this.#element.dataset.pending = String(moves.length);
    if (foreseen.legal) this.#undo.toggleAttribute("disabled", !foreseen.legal.includes("undo"));
    this.#table ??= new Table(this.#element, { onMove: (move) => this.#live.play(move) });
    this.#table.show(foreseen.board, foreseen.legal);
  }
}
