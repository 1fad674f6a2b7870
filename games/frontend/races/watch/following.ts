/** Whose board the reader follows, chosen from a list or by pressing its name. */

import { find } from "@/emperor_site/frontend/dom.js";
import { byPlayer, List } from "../../common/list.js";
import { nameOf } from "../../common/players.js";

/** No player's key is either of these. */
const [ALL, LEADER] = ["", "*"];

/** @param {Api.Standing} row */
const sortKey = ({ name, player }) => `${name} ${player}`;

/** @param {Api.Standing[]} rows */
const byName = (rows) => [...rows].sort((a, b) => sortKey(a).localeCompare(sortKey(b)));

export class Following {
  /** @type {List<Api.Standing>} */
  #choices;
  #select;

  /**
   * @param {HTMLElement} root
   * @param {import("./boards.js").Boards} boards
   * @param {() => void} onChange
   */
  constructor(root, boards, onChange) {
    const select = this.#select = /** @type {HTMLSelectElement} */ (find(".following", root));
    this.#choices = new List(find("optgroup", select), byPlayer);
    const change = () => {
      onChange();
      find(".boards > *", root).scrollIntoView({ block: "nearest" });
    };
    select.addEventListener("change", change);
    boards.grid.onPress(".follow", ({ player }) => {
      if (select.value === player) this.stop();
      else select.value = player;
      change();
    });
  }

  /** @param {Api.Standing[]} rows */
  offer(rows) {
    this.#choices.show(byName(rows), (option, row, before) => {
      if (!before || nameOf(row) !== nameOf(before)) {
        Object.assign(option, { value: row.player, text: nameOf(row) });
      }
    });
  }

  /** @param {Api.Standing[]} rows By place. Returns the key of the one that is followed, if any. */
  among(rows) {
    const { value } = this.#select;
    return value === ALL ? undefined : value === LEADER ? rows[0]?.player : value;
  }

  stop() {
    this.#select.selectedIndex = 0;
  }
}
