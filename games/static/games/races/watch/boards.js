/** Everyone's boards in a grid, or the one that the reader follows: live, or in a replay. */

import { find } from "../../site/dom.js";
import { byPlayer, List } from "../common/list.js";
import { nameOf } from "../common/players.js";
import { Table } from "../table/table.js";
import { describePlayer } from "./standings.js";

/** No player's key is either of these. */
const [ALL, LEADER] = ["", "*"];

/** Of more boards than this, only those in sight are drawn. */
const FEW = 8;

/** @param {Api.Standing} row */
const byName = ({ name, player }) => `${name} ${player}`;

export class Boards {
  /** @type {Map<string, Table>} */
  #tables = new Map();
  /** @type {Api.Standing[]} */
  #rows = [];
  /** @type {import("../live/types.js").Boards} */
  #boards = {};
  /** @type {List<Api.Standing>} */
  #grid;
  /** @type {List<Api.Standing>} */
  #choices;
  /** @type {WeakSet<Element>} */
  #inSight = new WeakSet();
  #sightings = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      this.#inSight[isIntersecting ? "add" : "delete"](target);
    }
    this.#draw();
  }, { rootMargin: "100px" });
  #following;
  #live;
  /** @type {(players: string[]) => void} Hears whose boards are drawn. */
  onLook = () => {};
  /** Called when the reader chooses whom to follow. */
  onFollow = () => {};

  /**
   * @param {HTMLElement} root
   * @param {import("../live/race.js").LiveRace} live
   */
  constructor(root, live) {
    this.#live = live;
    this.#grid = new List(find(".boards", root), byPlayer);
    this.#following = /** @type {HTMLSelectElement} */ (find(".following", root));
    this.#choices = new List(find("optgroup", this.#following), byPlayer);
    const follow = () => {
      this.#draw();
      this.onFollow();
      find(".boards > *", root).scrollIntoView({ block: "nearest" });
    };
    this.#following.addEventListener("change", follow);
    this.#grid.onPress(".follow", ({ player }) => {
      this.#following.value = this.#following.value === ALL ? player : ALL;
      follow();
    });
  }

  /**
   * @param {Api.Standing[]} rows By place.
   * @param {import("../live/types.js").Boards} boards
   */
  show(rows, boards) {
    this.#rows = rows;
    this.#boards = boards;
    this.#draw();
  }

  /** The key of the player whose board alone is shown, if any. */
  get followed() {
    const { value } = this.#following;
    return value === ALL ? undefined : value === LEADER ? this.#rows[0]?.player : value;
  }

  /** Stops following anyone, from the next `show` on. */
  showAll() {
    this.#following.value = ALL;
  }

  #draw() {
    // Boards that changed places with the lead could not be followed by eye.
    const all = this.#rows.toSorted((a, b) => byName(a).localeCompare(byName(b)));
    this.#choices.show(all, (option, row, before) => {
      if (!before || nameOf(row) !== nameOf(before)) {
        Object.assign(option, { value: row.player, text: nameOf(row) });
      }
    });
    const { followed } = this;
    const shown = followed ? all.filter(({ player }) => player === followed) : all;

    /** @type {string[]} */
    const drawn = [];
    this.#grid.show(shown, (entry, row, before) => {
      if (!before) this.#sightings.observe(entry);
      describePlayer(entry, row, this.#live);
      if (shown.length > FEW && !this.#inSight.has(entry)) return;
      drawn.push(row.player);
      if (!Object.hasOwn(this.#boards, row.player)) return;
      const table = this.#tables.get(row.player) ?? new Table(find(".board", entry));
      table.show(this.#boards[row.player]);
      this.#tables.set(row.player, table);
    });
    for (const [player, table] of this.#tables) {
      if (drawn.includes(player)) continue;
      table.destroy();
      this.#tables.delete(player);
    }
    this.onLook(drawn);
  }
}
