/** The chain of rematches that this race is in, and its table of points. */

import { request } from "../live/api.js";
import { create, find, findAll } from "./dom.js";
import { ordinal } from "./format.js";
import { page, pathOf } from "./page.js";
import { isBot, tagOf } from "./players.js";

/** @typedef {import("../live/types.js").Chain} Chain */

const OVER = ["finished", "cancelled"];

export class Series {
  element = find("#series");
  /** @type {Chain} */
  #chain = { races: [], standings: [] };
  #askedFor = "";
  #live;
  #onChange;

  /**
   * @param {import("../live/race.js").LiveRace} live
   * @param {() => void} onChange
   */
  constructor(live, onChange) {
    this.#live = live;
    this.#onChange = onChange;
  }

  get facts() {
    const newest = this.#chain.races.at(-1);
    return {
      series: this.#hasPoints,
      chain_over: newest?.code !== this.#live.race.code && OVER.includes(newest?.status ?? ""),
    };
  }

  get texts() {
    const round = this.#before.filter(({ status }) => status === "finished").length + 1;
    return { round: round > 1 ? ` · race ${round}` : "" };
  }

  /** Those who played the last race, and have no seat in this one. */
  get awaited() {
    const last = this.#before.findLastIndex(({ status }) => status === "finished");
    const seated = this.#live.race.standings.map(({ player }) => player);
    return this.#chain.standings
      .filter((row) => row.by_race[last] && !isBot(row) && !seated.includes(row.player));
  }

  get #before() {
    const { races } = this.#chain;
    return races.slice(0, races.findIndex(({ code }) => code === this.#live.race.code));
  }

  get #hasPoints() {
    return this.#chain.races.length > 1 && this.#chain.standings.length > 1;
  }

  /** Loads the chain whenever the race shows that it may have changed. */
  async refresh() {
    const { race, connection } = this.#live;
    if (connection === "reconnecting") this.#askedFor = "";
    if (connection !== "connected" || !["lobby", ...OVER].includes(race.status)) return;
    // A player that the table does not know may be a guest who has signed up since.
    const known = this.#chain.standings.map(({ player }) => player);
    const strangers = known.length &&
      race.standings.filter((row) => !known.includes(row.player)).length;
    const state = `${race.status} ${race.rematch} ${strangers}`;
    if (state === this.#askedFor) return;
    this.#askedFor = state;
    this.#pointOn(race.rematch);

    /** @type {{answer?: Chain}} */
    const { answer } = await request("GET", `races/${race.code}/series/`);
    if (state !== this.#askedFor) return;
    if (!answer) return void (this.#askedFor = "");
    this.#chain = answer;
    this.#pointOn(answer.races.at(-1)?.code);
    this.#drawTable();
    this.#onChange();
  }

  /** @param {string | null | undefined} code */
  #pointOn(code) {
    if (!code) return;
    for (const link of findAll("[data-newest]")) link.setAttribute("href", pathOf(code));
  }

  #drawTable() {
    const { races, standings } = this.#chain;
    const played = [...races.keys()].filter((index) => races[index].status === "finished");
    const headings = played.map((index, before) => {
      const { code } = races[index];
      const link = { href: `${pathOf(code ?? "")}?results`, ariaLabel: `Race ${before + 1}` };
      return code ? create("a", link, `R${before + 1}`) : `R${before + 1}`;
    });
    const head = ["Place", "Player", ...headings, "Points"]
      .map((heading) => create("th", { scope: "col" }, heading));
    const rows = standings.map(({ player, name, kind, place, points, by_race }) => {
      const tag = create("span", { className: "tag" }, tagOf({ kind }));
      const row = create(
        "tr",
        {},
        create("td", {}, create("span", { className: "place" }, ordinal(place))),
        create("th", { scope: "row" }, create("bdi", {}, name), " ", tag),
        ...played.map((index) => create("td", {}, String(by_race[index] ?? "–"))),
        create("td", { className: "score" }, String(points)),
      );
      row.classList.toggle("first", place === 1);
      row.classList.toggle("you", player === page.reader);
      return row;
    });
    find("table", this.element).replaceChildren(
      create("thead", {}, create("tr", {}, ...head)),
      create("tbody", {}, ...rows),
    );
  }
}
