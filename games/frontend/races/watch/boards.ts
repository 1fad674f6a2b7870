/** Boards in a grid, live or in a replay. Of many, only those in sight are drawn. */

import { find } from "@/emperor_site/frontend/dom.js";
import { byPlayer, List } from "../../common/list.js";
import { Table } from "../../table/table.js";
import { describePlayer } from "../rows.js";

/**
 * Adds to a board's entry, and returns the piles to mark on it.
 * @typedef {(entry: HTMLElement, row: Api.Standing) => string[]} Annotate
 */

const FEW = 8;

export class Boards {
  /** @type {Map<string, Table>} */
  #tables = new Map();
  /** @type {Api.Standing[]} */
  #rows = [];
  /** @type {import("../../live/types.js").Boards} */
  #boards = {};
  /** @type {WeakSet<Element>} */
  #inSight = new WeakSet();
  #sightings = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      this.#inSight[isIntersecting ? "add" : "delete"](target);
    }
    this.#draw();
  }, { rootMargin: "100px" });
  #live;
  #annotate;
  /** @type {List<Api.Standing>} */
  grid;
  /** @type {(players: string[]) => void} Hears whose boards are drawn. */
  onLook = () => {};

  /**
   * @param {HTMLElement} list
   * @param {import("../../live/race.js").LiveRace} live
   * @param {Annotate} annotate
   */
  constructor(list, live, annotate = () => []) {
    this.#live = live;
    this.#annotate = annotate;
    this.grid = new List(list, byPlayer);
  }

  /**
   * @param {Api.Standing[]} rows
   * @param {import("../../live/types.js").Boards} boards
   */
  show(rows, boards) {
    this.#rows = rows;
    this.#boards = boards;
    this.#draw();
  }

  #draw() {
    /** @type {string[]} */
    const drawn = [];
    this.grid.show(this.#rows, (entry, row, before) => {
      if (!before) this.#sightings.observe(entry);
      describePlayer(entry, row, this.#live);
      if (this.#rows.length > FEW && !this.#inSight.has(entry)) return;
      drawn.push(row.player);
      const targets = this.#annotate(entry, row);
      if (!Object.hasOwn(this.#boards, row.player)) return;
      const table = this.#tables.get(row.player) ?? new Table(find(".board", entry));
      table.show(this.#boards[row.player], { held: null, targets });
      this.#tables.set(row.player, table);
    });
    for (const [player, table] of this.#tables) {
      if (drawn.includes(player)) continue;
      table.destroy();
      this.#tables.delete(player);
    }
    this.onLook(drawn.sort());
  }
}
