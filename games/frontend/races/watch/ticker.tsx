/** The latest highlights, newest first, as many as fit on a line. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { clockAt } from "../../common/format.ts";
import { List } from "../../common/list.ts";
import { colourOf } from "../../common/players.ts";
import type { Highlight } from "../highlights.ts";

export class Ticker {
  #list: List<Highlight>;

  constructor(root: HTMLElement) {
    this.#list = new List(find(".ticker", root), ({ id }) => id);
  }

  show(highlights: Highlight[], race: Api.Race) {
    this.#list.show(highlights, (entry, { player, text, ms }, before) => {
      if (before) return;
      if (player) entry.dataset.colour = colourOf(player, race);
      fill(entry, { text, time: clockAt(ms) });
    });
  }
}
