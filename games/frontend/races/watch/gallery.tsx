/** What a spectator sees, or a player who has stopped: one board large, and the rest by place. */

import { find } from "@/emperor_site/frontend/dom.ts";
import { gamesOf } from "../../common/players.ts";
import { Following } from "./following.ts";
import { LiveBoards } from "./live-boards.ts";
import { Ticker } from "./ticker.ts";
import type { LiveRace } from "../../live/race.ts";
import type { Highlight } from "../highlights.ts";

export class Gallery {
  #root = find("#gallery");
  #ticker = new Ticker(this.#root);
  #boards;
  #following;
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
    this.#boards = new LiveBoards(this.#root, live);
    this.#boards.boards.onLook = (players) => live.look(live.seesBoards ? players : []);
    this.#following = new Following(this.#root, this.#boards.boards, () => this.#draw(true));
  }

  show(watching: boolean, highlights: Highlight[]) {
    if (!watching || this.#live.sealed) return this.#boards.show([]);
    this.#ticker.show(highlights, this.#live.race);
    this.#draw(false);
  }

  #draw(atOnce: boolean) {
    const rows = gamesOf(this.#live.race);
    this.#following.offer(rows);
    // Once a game is over, its board has no more to show.
    const playing = rows.filter(({ status }) => status === "playing");
    const first = this.#following.among(playing.length ? playing : rows);
    const large = rows.filter(({ player }) => player === first);
    this.#boards.show([...large, ...rows.filter((row) => !large.includes(row))], { atOnce });
  }
}
