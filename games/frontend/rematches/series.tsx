/** The chain of rematches that this race is in, and its table of points. */

import { find } from "@/emperor_site/frontend/dom.ts";
import { request } from "../live/api.ts";
import { drawPoints, raceHeading } from "./points.ts";
import type { LiveRace } from "../live/race.ts";

const OVER = ["finished", "cancelled"];
const BETWEEN_RACES = ["lobby", ...OVER];
const LOOK_ON_EVERY_MS = 5000;
const LOOK_BACK_EVERY_MS = 30000;

export class Series {
  element = find("#series");
  #chain: Api.Series = { races: [], standings: [] };
  #askedFor = "";
  #live;
  #onChange;

  constructor(live: LiveRace, onChange: () => void) {
    this.#live = live;
    this.#onChange = onChange;
    // This page's socket tells only of this race: not of later ones, nor of a void in another.
    const look = () => {
      const showsPoints = this.#hasPoints && BETWEEN_RACES.includes(live.race.status);
      if (!document.hidden && (live.race.rematch || showsPoints)) this.#load();
    };
    setInterval(() => live.race.rematch && look(), LOOK_ON_EVERY_MS);
    setInterval(() => live.race.rematch || look(), LOOK_BACK_EVERY_MS);
    document.addEventListener("visibilitychange", look);
  }

  get facts() {
    const newest = this.#chain.races.at(-1);
    const status = newest?.code === this.#live.race.code ? "" : newest?.status ?? "";
    return {
      series: this.#hasPoints,
      chain_running: ["countdown", "running"].includes(status),
      chain_over: OVER.includes(status),
    };
  }

  get texts() {
    if (this.#live.race.round) return { round: ` · round ${this.#live.race.round}` };
    const round = this.#before.filter(({ status }) => status === "finished").length + 1;
    return { round: round > 1 ? ` · race ${round}` : "" };
  }

  get #before() {
    const { races } = this.#chain;
    return races.slice(0, races.findIndex(({ code }) => code === this.#live.race.code));
  }

  get #hasPoints() {
    return this.#chain.races.length > 1 && this.#chain.standings.length > 1;
  }

  /** Loads the chain whenever the race shows that it may have changed. */
  refresh() {
    const { race, connection } = this.#live;
    if (connection === "reconnecting") this.#askedFor = "";
    if (connection !== "connected" || !BETWEEN_RACES.includes(race.status)) return;
    // A player that the table does not know may be a guest who has signed up since.
    const known = this.#chain.standings.map(({ player }) => player);
    const strangers = known.length &&
      race.standings.filter((row) => !known.includes(row.player)).length;
    const voided = race.standings.filter(({ status }) => status === "voided").length;
    const state = `${race.status} ${race.rematch} ${strangers} ${voided}`;
    if (state === this.#askedFor) return;
    this.#askedFor = state;
    this.#load();
  }

  async #load() {
    const state = this.#askedFor;
    const { answer }: { answer?: Api.Series } = await request(
      "GET",
      `races/${this.#live.race.code}/series/`,
    );
    if (state !== this.#askedFor) return;
    if (!answer) return void (this.#askedFor = "");
    if (JSON.stringify(answer) === JSON.stringify(this.#chain)) return;
    this.#chain = answer;
    this.#drawTable();
    this.#onChange();
  }

  #drawTable() {
    const { races, standings } = this.#chain;
    const played = [...races.keys()].filter((index) => races[index].status === "finished");
    const headings = played.map((index, before) => raceHeading(races[index].code, before));
    const table = find("table", this.element);
    drawPoints(table, standings, headings, ({ by_race }) => played.map((index) => by_race[index]));
  }
}
