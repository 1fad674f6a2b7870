/** What a spectator sees, or a player who has stopped: one board large, and the rest by place. */

import { find } from "@/emperor_site/frontend/dom.js";
import { gamesOf } from "../../common/players.js";
import { Following } from "./following.js";
import { LiveBoards } from "./live-boards.js";
import { Ticker } from "./ticker.js";

export class Gallery {
  #root = find("#gallery");
  #ticker = new Ticker(this.#root);
  #boards;
  #following;
  #live;

  /** @param {import("../../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#boards = new LiveBoards(this.#root, live);
    this.#boards.boards.onLook = (players) => live.look(live.seesBoards ? players : []);
    this.#following = new Following(this.#root, this.#boards.boards, () => this.#draw(true));
  }

  /** @type {(watching: boolean, highlights: import("../highlights.js").Highlight[]) => void} */
  show(watching, highlights) {
    if (!watching || this.#live.sealed) return this.#boards.show([]);
    this.#ticker.show(highlights, this.#live.race);
    this.#draw(false);
  }

  /** @param {boolean} atOnce */
  #draw(atOnce) {
    const rows = gamesOf(this.#live.race);
    this.#following.offer(rows);
    // Once a game is over, its board has no more to show.
    const playing = rows.filter(({ status }) => status === "playing");
    const first = this.#following.among(playing.length ? playing : rows);
    const large = rows.filter(({ player }) => player === first);
    this.#boards.show([...large, ...rows.filter((row) => !large.includes(row))], { atOnce });
  }
}
