/** The first three. */

import { fill, find } from "@/emperor_site/frontend/dom.js";
import { outcome } from "../../common/format.js";
import { byPlayer, List } from "../../common/list.js";
import { describePlayer } from "../rows.js";

export const STEPS = 3;

export class Podium {
  /** @type {List<Api.Standing>} */
  #list = new List(find("#podium"), byPlayer);

  /** @param {import("../../live/race.js").LiveRace} live With a finished race. */
  show(live) {
    const rows = live.race.standings.filter(({ place }) => place).slice(0, STEPS);
    this.#list.show(rows, (entry, row) => {
      describePlayer(entry, row, live);
      entry.dataset.place = String(row.place);
      fill(entry, { outcome: outcome(row) });
    });
  }
}
