/** The first three. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { outcome } from "../../common/format.ts";
import { byPlayer, List } from "../../common/list.ts";
import { describePlayer } from "../rows.ts";
import type { LiveRace } from "../../live/race.ts";

export const STEPS = 3;

export class Podium {
  #list: List<Api.Standing> = new List(find("#podium"), byPlayer);

  /** @param live With a finished race. */
  show(live: LiveRace) {
    const rows = live.race.standings.filter(({ place }) => place).slice(0, STEPS);
    this.#list.show(rows, (entry, row) => {
      describePlayer(entry, row, live);
      entry.dataset.place = String(row.place);
      fill(entry, { outcome: outcome(row) });
    });
  }
}
