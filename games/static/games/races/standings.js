/** Everyone's place, best and eight foundations. */

import { fill, find, findAll } from "../../site/dom.js";
import { ending, ordinal } from "../common/format.js";
import { byPlayer, List } from "../common/list.js";
import { tagOf } from "../common/players.js";
import { suitIcon } from "../table/art.js";
import { FOUNDATION_SUITS, RANKS } from "../table/board.js";
import { describeMove } from "../table/words.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */

/** No player has this key. */
const SHARED = { player: "*", name: "Shared board", mark: "" };

export class Standings {
  /** @type {List<Api.Standing>} */
  #list = new List(find("#standings"), byPlayer);
  /** @type {string[]} */
  #away = [];

  /** @param {LiveRace} live */
  show(live) {
    if (live.race.together) return this.#showShared(live);
    this.#list.show(live.race.standings, (entry, row, before) => {
      if (row === before && live.away === this.#away) return;
      entry.classList.remove("partner");
      describePlayer(entry, row, live);
      drawFoundations(find(".foundations", entry), row.foundations);
    });
    this.#away = live.away;
  }

  /** @param {LiveRace} live One score, and then the players, with the last move by its maker. */
  #showShared(live) {
    const { standings } = live.race;
    const last = live.moves.stored?.last;
    const board = standings.slice(0, 1).map((row) => ({ ...row, ...SHARED }));
    this.#list.show([...board, ...standings], (entry, row) => {
      const isPartner = row.player !== SHARED.player;
      describePlayer(entry, row, live);
      entry.classList.toggle("partner", isPartner);
      if (!isPartner) drawFoundations(find(".foundations", entry), row.foundations);
      else if (row.player === last?.player && !live.isAway(row.player)) {
        fill(entry, { state: describeMove(last.move) });
      }
    });
  }
}

/**
 * What every list of players says of one.
 * @type {(entry: HTMLElement, row: Api.Standing, live: LiveRace) => void}
 */
export function describePlayer(entry, row, live) {
  const away = live.isAway(row.player) && !ending(row);
  entry.dataset.player = row.player;
  entry.dataset.status = row.status;
  entry.classList.toggle("you", row.player === live.you);
  entry.classList.toggle("away", away);
  entry.classList.toggle("shared", live.race.together);
  entry.classList.toggle("first", row.place === 1 && row.best > 0);
  entry.classList.toggle("below-best", row.status === "playing" && row.score < row.best);
  fill(entry, {
    name: row.name,
    tag: tagOf(row),
    place: ordinal(row.place),
    state: away ? "Away" : ending(row) || (row.score < row.best ? `now ${row.score}` : ""),
    // The best decides the place, even when an undo has lowered the score since.
    score: row.best,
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
