/** The chain of rematches that this race is in, and its table of points. */

import { create, find } from "../../site/dom.js";
import { ordinal } from "../common/format.js";
import { page, pathOf } from "../common/page.js";
import { tagOf } from "../common/players.js";
import { request } from "../live/api.js";

const OVER = ["finished", "cancelled"];
const BETWEEN_RACES = ["lobby", ...OVER];
const LOOK_ON_EVERY_MS = 5000;
const LOOK_BACK_EVERY_MS = 30000;

export class Series {
  element = find("#series");
  /** @type {Api.Series} */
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
    /** @type {{answer?: Api.Series}} */
    const { answer } = await request("GET", `races/${this.#live.race.code}/series/`);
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
    const headings = played.map((index, before) => {
      const { code } = races[index];
      const link = { href: `${pathOf(code ?? "")}?results`, ariaLabel: `Race ${before + 1}` };
      return code ? create("a", link, `R${before + 1}`) : `R${before + 1}`;
    });
    const head = ["Place", "Player", ...headings, "Points"]
      .map((heading) => create("th", { scope: "col" }, heading));
    const rows = standings.map(({ player, name, mark, kind, place, points, by_race }) => {
      const tag = create("span", { className: "tag" }, tagOf({ kind, mark }));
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
