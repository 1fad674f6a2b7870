/** After the finish: the places, the proof of the deal and the replay. */

import { fill, find, findAll } from "../race/dom.js";
import { raceTime } from "../race/format.js";
import { byPlayer, List } from "../race/list.js";
import { describePlayer } from "../race/standings.js";
import { recall, remember } from "../race/storage.js";
import { reasonFor } from "./reasons.js";

export class Results {
  /** @type {List<import("../live/types.js").Standing>} */
  #places = new List(find("#places"), byPlayer);
  /** @type {import("../live/types.js").Race | null} */
  #shown = null;
  #noted = false;
  #live;

  /** @param {import("../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    find("#solo").addEventListener("submit", () => this.#copySettings());
  }

  /** @param {boolean} finished */
  show(finished) {
    const { race } = this.#live;
    if (!finished) return this.#noteCommitment();
    if (race === this.#shown) return;
    if (!this.#shown) this.#loadExtras();
    this.#shown = race;
    this.#places.show(race.standings, (entry, row) => {
      describePlayer(entry, row, this.#live);
      fill(entry, {
        why: reasonFor(row, race.standings),
        best: row.best,
        reached: row.best ? raceTime(row.best_ms) : "–",
        moves: row.seq,
      });
    });
  }

  /** A commitment proves something only if it is the one that was shown before the seed. */
  #noteCommitment() {
    const { code, commitment, status } = this.#live.race;
    if (this.#noted || status === "lobby" || !commitment) return;
    this.#noted = true;
    if (!recall(code, "sessionStorage")) remember(code, commitment, "sessionStorage");
  }

  /** None of this is loaded before the finish, which keeps the way to the table short. */
  async #loadExtras() {
    const replay = find("#replay");
    try {
      const [{ showProof }, { showReplay }] = await Promise.all([
        import("./proof.js"),
        import("../replay/replay.js"),
      ]);
      const { race } = this.#live;
      showProof(find("#proof"), race, recall(race.code, "sessionStorage"));
      replay.dataset.state = await showReplay(replay, this.#live);
    } catch (error) {
      replay.dataset.state = "failed";
      reportError(error);
    }
  }

  /** A solo game started from this page has this race's rules. */
  #copySettings() {
    /** @type {Record<string, unknown>} */
    const race = this.#live.race;
    for (const field of /** @type {HTMLInputElement[]} */ (findAll("#solo [name]"))) {
      if (field.name in race) field.value = String(race[field.name] ?? "");
    }
  }
}
