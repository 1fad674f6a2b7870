/** Everyone's boards side by side, for whoever is allowed to see them. */

import { Table } from "../table/table.js";
import { find } from "./dom.js";
import { Roster } from "./roster.js";

/** @typedef {import("../live/types.js").Board} Board */

/** @param {import("../live/types.js").Standing} row */
const byName = ({ name, player }) => `${name} ${player}`;

export class Boards {
  /** @type {Map<string, {table: Table, board: Board}>} */
  #shown = new Map();
  #roster;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#roster = new Roster(list);
  }

  /** @param {import("../live/race.js").LiveRace} live */
  show(live) {
    const rows = live.race.standings.filter(({ player }) => Object.hasOwn(live.boards, player));
    // Boards that changed places with the lead could not be followed.
    if (live.race.status === "running") rows.sort((a, b) => byName(a).localeCompare(byName(b)));
    const entries = this.#roster.show(live, rows);
    for (const [player, { table }] of this.#shown) {
      if (entries.has(player)) continue;
      table.destroy();
      this.#shown.delete(player);
    }
    for (const [player, entry] of entries) {
      const board = live.boards[player];
      const before = this.#shown.get(player);
      const table = before?.table ?? new Table(find(".board", entry));
      if (board !== before?.board) table.show(board);
      this.#shown.set(player, { table, board });
    }
  }
}
