/** What an event's page and its big screen have in common: its socket, countdown and podium. */

import { fill, find, readJson, reveal, write } from "@/emperor_site/frontend/dom.ts";
import { count, ordinal } from "@/games/frontend/common/format.ts";
import { byPlayer, List } from "@/games/frontend/common/list.ts";
import { isLong } from "@/games/frontend/common/players.ts";
import { Feed } from "@/games/frontend/live/feed.ts";
import { factsOf, textsOf } from "./scene.ts";
import { timeLeft } from "./words.ts";
import type { Event } from "./state.ts";

const STEPS = 3;
const TICK_MS = 250;
const REDRAW_MS = 30000;

export class Screen {
  #main = find("main");
  #timeLeft = find("#time-left");
  #podium: List<Api.EveningRow> = new List(find("#podium"), byPlayer);
  live: Feed<Event>;

  /**
   * @param draw Called after each change, and as time passes.
   * @param query Of the socket's address.
   */
  constructor(draw: () => void, query: string = "") {
    const { now, ...event } = readJson("snapshot");
    this.live = new Feed(`events/${event.code}/${query}`, event, draw);
    this.live.clock.catchUp(now);
    setInterval(() => this.#tick(), TICK_MS);
    setInterval(draw, REDRAW_MS);
  }

  /**
   * After the lists, whose new entries may ask about the event too.
   * @param ofThePage More facts.
   */
  show(ofThePage: Record<string, boolean> = {}) {
    const top = this.live.fields.standings.slice(0, STEPS);
    this.#podium.show(top, (entry, row) => {
      const { name, mark = "", place, points } = row;
      Object.assign(entry.dataset, { place, colour: top.indexOf(row) });
      entry.classList.toggle("long-name", isLong(row));
      fill(entry, { name, tag: mark, place: ordinal(place), outcome: count(points, "point") });
    });
    const facts = { ...factsOf(this.live), ...ofThePage };
    reveal(this.#main, facts);
    fill(this.#main, textsOf(this.live));
    this.#tick();
    return facts;
  }

  #tick() {
    const { fields: { next_round_at }, clock } = this.live;
    if (next_round_at) write(this.#timeLeft, timeLeft(Date.parse(next_round_at) - clock.now));
  }
}
