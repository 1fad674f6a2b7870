/** The list of past evenings. Each opens to its table, which leads on to its races. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { count } from "@/games/frontend/common/format.ts";
import { List } from "@/games/frontend/common/list.ts";
import { notify } from "@/games/frontend/common/notice.ts";
import { request } from "@/games/frontend/live/api.ts";
import { raceHeading } from "@/games/frontend/rematches/points.ts";
import { pastEvenings } from "./state.ts";
import { drawEvening } from "./tables.ts";
import { dayOf, winnersOf } from "./words.ts";
import type { Event } from "./state.ts";

export class PastEvenings {
  #list: List<Api.Evening> = new List(find("#evenings"), ({ number }) => number);
  #code;

  constructor(code: string) {
    this.#code = code;
  }

  show(event: Event) {
    this.#list.show(pastEvenings(event), (entry, evening) => {
      const outcome = `Won by ${winnersOf(evening)} · ${count(evening.players, "player")}`;
      fill(entry, { date: dayOf(evening.began_at), outcome });
      const details = (find("details", entry)) as HTMLDetailsElement;
      details.ontoggle = () => details.open && this.#load(evening.number, find("table", entry));
    });
  }

  async #load(number: number, table: HTMLElement): Promise<void> {
    const { answer, refusal }: { answer?: Api.EveningTable; refusal?: Api.Refusal } = await request(
      "GET",
      `events/${this.#code}/evenings/${number}/`,
    );
    if (refusal) notify(refusal.message);
    if (answer) drawEvening(table, answer.standings, answer.races.map(raceHeading));
  }
}
