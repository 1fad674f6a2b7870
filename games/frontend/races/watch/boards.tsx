/** Boards in a grid, live or in a replay. Of many, only those in sight are drawn. */

import { find } from "@/emperor_site/frontend/dom.ts";
import { byPlayer, List } from "../../common/list.ts";
import { Table } from "../../table/table.ts";
import { describePlayer } from "../rows.ts";
import type { Boards as ByPlayer } from "../../live/types.ts";
import type { LiveRace } from "../../live/race.ts";

/** Adds to a board's entry, and returns the piles to mark on it. */
export type Annotate = (entry: HTMLElement, row: Api.Standing) => string[];

const FEW = 8;

export class Boards {
  #tables: Map<string, Table> = new Map();
  #rows: Api.Standing[] = [];
  #boards: ByPlayer = {};
  #inSight: WeakSet<Element> = new WeakSet();
  #sightings = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      this.#inSight[isIntersecting ? "add" : "delete"](target);
    }
    this.#draw();
  }, { rootMargin: "100px" });
  #live;
  #annotate;
  grid: List<Api.Standing>;
  /** Hears whose boards are drawn. */
  onLook = (_players: string[]) => {};

  constructor(list: HTMLElement, live: LiveRace, annotate: Annotate = () => []) {
    this.#live = live;
    this.#annotate = annotate;
    this.grid = new List(list, byPlayer);
  }

  show(rows: Api.Standing[], boards: ByPlayer) {
    this.#rows = rows;
    this.#boards = boards;
    this.#draw();
  }

  #draw() {
    const drawn: string[] = [];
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
