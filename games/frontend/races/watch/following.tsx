/** Whose board the reader follows, chosen from a list or by pressing its name. */

import { find } from "@/emperor_site/frontend/dom.ts";
import { byPlayer, List } from "../../common/list.ts";
import { nameOf } from "../../common/players.ts";
import type { Boards } from "./boards.ts";

/** No player's key is either of these. */
const [ALL, LEADER] = ["", "*"];

const sortKey = ({ name, player }: Api.Standing) => `${name} ${player}`;

const byName = (rows: Api.Standing[]) =>
  [...rows].sort((a, b) => sortKey(a).localeCompare(sortKey(b)));

export class Following {
  #choices: List<Api.Standing>;
  #select;

  constructor(root: HTMLElement, boards: Boards, onChange: () => void) {
    const select = this.#select = (find(".following", root)) as HTMLSelectElement;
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

  offer(rows: Api.Standing[]) {
    this.#choices.show(byName(rows), (option, row, before) => {
      if (!before || nameOf(row) !== nameOf(before)) {
        Object.assign(option, { value: row.player, text: nameOf(row) });
      }
    });
  }

  /** @param rows By place. Returns the key of the one that is followed, if any. */
  among(rows: Api.Standing[]) {
    const { value } = this.#select;
    return value === ALL ? undefined : value === LEADER ? rows[0]?.player : value;
  }

  stop() {
    this.#select.selectedIndex = 0;
  }
}
