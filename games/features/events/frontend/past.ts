/** The list of past evenings. Each opens to its table, which leads on to its races. */

import { fill, find } from "@/emperor_site/frontend/dom.js";
import { count } from "@/games/frontend/common/format.js";
import { List } from "@/games/frontend/common/list.js";
import { notify } from "@/games/frontend/common/notice.js";
import { request } from "@/games/frontend/live/api.js";
import { raceHeading } from "@/games/frontend/rematches/points.js";
import { pastEvenings } from "./state.js";
import { drawEvening } from "./tables.js";
import { dayOf, winnersOf } from "./words.js";

export class PastEvenings {
  /** @type {List<Api.Evening>} */
  #list = new List(find("#evenings"), ({ number }) => number);
  #code;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
  }

  /** @param {import("./state.js").Event} event */
  show(event) {
    this.#list.show(pastEvenings(event), (entry, evening) => {
      const outcome = `Won by ${winnersOf(evening)} · ${count(evening.players, "player")}`;
      fill(entry, { date: dayOf(evening.began_at), outcome });
      const details = /** @type {HTMLDetailsElement} */ (find("details", entry));
      details.ontoggle = () => details.open && this.#load(evening.number, find("table", entry));
    });
  }

  /** @type {(number: number, table: HTMLElement) => Promise<void>} */
  async #load(number, table) {
    /** @type {{answer?: Api.EveningTable, refusal?: Api.Refusal}} */
    const { answer, refusal } = await request("GET", `events/${this.#code}/evenings/${number}/`);
    if (refusal) notify(refusal.message);
    if (answer) drawEvening(table, answer.standings, answer.races.map(raceHeading));
  }
}
