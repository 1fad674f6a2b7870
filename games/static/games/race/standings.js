/** Everyone's place, score and eight foundations. */

import { suitIcon } from "../table/art.js";
import { FOUNDATION_SUITS, RANKS } from "../table/board.js";
import { fill, find, findAll } from "./dom.js";
import { ending, ordinal } from "./format.js";
import { byPlayer, List } from "./list.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */
/** @typedef {import("../live/types.js").Standing} Standing */

export class Standings {
  /** @type {List<Standing>} */
  #list = new List(find("#standings"), byPlayer);
  /** @type {string[]} */
  #away = [];

  /** @param {LiveRace} live */
  show(live) {
    this.#list.show(live.race.standings, (entry, row, before) => {
      if (row === before && live.away === this.#away) return;
      describePlayer(entry, row, live);
      drawFoundations(find(".foundations", entry), row.foundations);
    });
    this.#away = live.away;
  }
}

/**
 * What every list of players says of one.
 * @type {(entry: HTMLElement, row: Standing, live: LiveRace) => void}
 */
export function describePlayer(entry, row, live) {
  const away = live.isAway(row.player) && !ending(row);
  entry.dataset.player = row.player;
  entry.dataset.status = row.status;
  entry.classList.toggle("you", row.player === live.you);
  entry.classList.toggle("away", away);
  entry.classList.toggle("first", row.place === 1 && row.best > 0);
  fill(entry, {
    name: row.name,
    place: ordinal(row.place),
    state: away ? "Away" : ending(row),
    score: row.score,
  });
}

/** @type {(element: HTMLElement, heights: number[]) => void} */
function drawFoundations(element, heights) {
  if (!element.firstChild) element.append(...Array.from(FOUNDATION_SUITS, createTile));
  element.ariaLabel = `Cards on the foundations: ${heights.join(", ")}`;
  findAll("[data-suit]", element).forEach((tile, index) => {
    if (tile.dataset.height === String(heights[index])) return;
    tile.dataset.height = String(heights[index]);
    find("b", tile).textContent = RANKS[heights[index] - 1]?.replace("T", "10") ?? "";
  });
}

/** @param {string} suit */
function createTile(suit) {
  const tile = document.createElement("span");
  tile.dataset.suit = suit;
  tile.append(document.createElement("b"), suitIcon(suit));
  return tile;
}
