/** Two games of a replay beside each other: where they parted, and where the lead changed. */

import { find, write } from "@/emperor_site/frontend/dom.js";
import { clockAt, count } from "../../common/format.js";
import { nameOf } from "../../common/players.js";
import { captionOf } from "./captions.js";
import { partingOf } from "./parting.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

export class Compare {
  /** @type {Timeline | null} */
  #pair = null;
  #rival;
  #jumps;
  #news;
  #replay;
  #you;

  /**
   * @param {HTMLElement} root
   * @param {import("./replay.js").Replay} replay
   * @param {Api.Standing[]} games By place.
   * @param {string | null} you
   */
  constructor(root, replay, games, you) {
    this.#replay = replay;
    this.#you = you;
    this.#rival = /** @type {HTMLSelectElement} */ (find("select", root));
    this.#jumps = find(".jumps", root);
    this.#news = find("p", root);
    const own = games.find(({ player }) => player === you) ?? games[0];
    const rivals = games.filter((game) => game !== own);
    this.#rival.append(...rivals.map((rival) => new Option(nameOf(rival), rival.player)));
    if (you) write(find(".parting", root), "Where you parted");

    /** @type {(action: () => void) => () => void} */
    const inSight = (action) => () => {
      action();
      root.scrollIntoView();
    };
    this.#rival.onchange = inSight(() => {
      const { value } = this.#rival;
      this.#pair = replay.compare(value ? [own.player, value] : null);
      this.#jumps.hidden = !value;
      if (value) this.#showParting();
    });
    find(".parting", root).onclick = inSight(() => this.#showParting());
    find(".next-lead", root).onclick = inSight(() => this.#showNextLead());
  }

  /** The replay has moved on from the last jump. */
  forget() {
    write(this.#news, "");
  }

  /** @param {Api.Standing} row */
  #who(row) {
    return row.player === this.#you ? "You" : nameOf(row);
  }

  #showParting() {
    if (!this.#pair) return;
    const { games } = this.#pair;
    const seqs = partingOf(games[0], games[1]);
    const ways = games.map((game, index) => {
      const step = game.steps[seqs[index]];
      const time = step && clockAt(step.ms);
      const way = step ? `${captionOf(game, seqs[index] + 1)} (${time})` : "made no more moves";
      return `${this.#who(game.row)}: ${way}.`;
    });
    this.#replay.showNextMoves(seqs);
    if (games.every(({ steps }, index) => seqs[index] === steps.length)) {
      return write(this.#news, "The games did not part for good. They ended on the same table.");
    }
    const which = games.some(({ row }) => row.restarts) ? "first tries" : "games";
    const shared = seqs[0]
      ? `The ${which} parted after ${count(seqs[0], "move")}.`
      : `The ${which} parted at the deal.`;
    write(this.#news, [shared, ...ways].join(" "));
  }

  #showNextLead() {
    if (!this.#pair) return;
    const [first, ...changes] = this.#pair.leads;
    const lead = changes.find(({ made }) => made > this.#replay.made) ?? changes[0] ?? first;
    if (!lead) return write(this.#news, "Neither sent a card home.");
    const { row } = this.#pair.gameOf(lead.player);
    this.#replay.jump(lead.made);
    write(
      this.#news,
      lead === first
        ? `${this.#who(row)} led from the first card home, and the lead never changed.`
        : `${this.#who(row)} took the lead, with ${count(lead.best, "card")}. ` +
          `That is change ${changes.indexOf(lead) + 1} of ${changes.length}.`,
    );
  }
}
