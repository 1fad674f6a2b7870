/** A list with an entry for each player. Entries are kept, and change only with their player. */

import { suitIcon } from "../table/art.js";
import { FOUNDATION_SUITS, RANKS } from "../table/board.js";
import { fill, find, findAll } from "./dom.js";
import { ending, ordinal, raceTime } from "./format.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */
/** @typedef {import("../live/types.js").Standing} Standing */

export class Roster {
  /** @type {Map<string, {element: HTMLElement, row?: Standing}>} */
  #entries = new Map();
  #list;
  #model;

  /** @param {HTMLElement} list Holds only a `<template>` of one entry. */
  constructor(list) {
    const template = /** @type {HTMLTemplateElement} */ (find("template", list));
    template.remove();
    this.#list = list;
    this.#model = find("*", template.content);
  }

  /**
   * @param {LiveRace} live
   * @param {Standing[]} rows
   * @returns {Map<string, HTMLElement>} The entries by player.
   */
  show(live, rows) {
    const players = new Set(rows.map((row) => row.player));
    for (const [player, { element }] of this.#entries) {
      if (players.has(player)) continue;
      element.remove();
      this.#entries.delete(player);
    }
    return new Map(rows.map((row, index) => {
      const { element, row: shown } = this.#entries.get(row.player) ?? this.#create();
      this.#entries.set(row.player, { element, row });
      if (row !== shown) describe(element, row, live);
      const occupant = this.#list.children[index] ?? null;
      if (occupant !== element) this.#list.insertBefore(element, occupant);
      return [row.player, element];
    }));
  }

  #create() {
    const element = document.importNode(this.#model, true);
    element.querySelector(".foundations")?.append(...Array.from(FOUNDATION_SUITS, createTile));
    return { element, row: undefined };
  }
}

/** @param {string} suit */
function createTile(suit) {
  const tile = document.createElement("span");
  tile.dataset.suit = suit;
  tile.append(document.createElement("b"), suitIcon(suit));
  return tile;
}

/** @type {(element: HTMLElement, row: Standing, live: LiveRace) => void} */
function describe(element, row, { race, you }) {
  const roles = [
    row.player === you && "you",
    race.status === "lobby" && row.player === race.host && "host",
    row.kind !== "member" && row.kind,
  ];
  element.dataset.player = row.player;
  element.dataset.status = row.status;
  element.classList.toggle("you", row.player === you);
  element.classList.toggle("ready", row.ready);
  element.classList.toggle("first", row.place === 1 && row.best > 0);
  fill(element, {
    name: row.name,
    roles: roles.filter(Boolean).join(", "),
    readiness: row.ready ? "Ready" : "Waiting",
    place: ordinal(row.place),
    ending: ending(row),
    score: row.score,
    best: row.best,
    reached: row.best ? raceTime(row.best_ms) : "–",
    moves: row.seq,
  });
  findAll(".foundations > *", element).forEach((tile, index) => {
    const height = row.foundations[index];
    tile.dataset.height = String(height);
    find("b", tile).textContent = RANKS[height - 1]?.replace("T", "10") ?? "";
  });
  const label = `Cards on the foundations: ${row.foundations.join(", ")}`;
  element.querySelector(".foundations")?.setAttribute("aria-label", label);
}
