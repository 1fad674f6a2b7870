/** The latest highlights, newest first, as many as fit on a line. */

import { fill, find } from "@/emperor_site/frontend/dom.js";
import { clockAt } from "../../common/format.js";
import { List } from "../../common/list.js";
import { colourOf } from "../../common/players.js";

/** @typedef {import("../highlights.js").Highlight} Highlight */

export class Ticker {
  /** @type {List<Highlight>} */
  #list;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#list = new List(find(".ticker", root), ({ id }) => id);
  }

  /** @type {(highlights: Highlight[], race: Api.Race) => void} */
  show(highlights, race) {
    this.#list.show(highlights, (entry, { player, text, ms }, before) => {
      if (before) return;
      if (player) entry.dataset.colour = colourOf(player, race);
      fill(entry, { text, time: clockAt(ms) });
    });
  }
}
