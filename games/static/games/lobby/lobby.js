/** Before the start: who is here and ready, and what the host can do about it. */

import { fill, find } from "../race/dom.js";
import { byPlayer, List } from "../race/list.js";
import { isGhost, listOf } from "../race/players.js";
import { describePlayer } from "../race/standings.js";

/** @typedef {import("../live/types.js").Standing} Standing */

export class Lobby {
  /** @type {List<Standing>} */
  #seats = new List(find("#seats"), byPlayer);
  /** @type {List<import("../live/types.js").Person>} */
  #awaited = new List(find("#awaited"), byPlayer);
  #ready = find("#ready");
  #question = /** @type {HTMLDialogElement} */ (find("#start-question"));
  /** @type {import("./settings.js").SettingsDialog | null} */
  #settings = null;
  #live;
  #series;

  /**
   * @param {import("../live/race.js").LiveRace} live
   * @param {import("../race/series.js").Series} series
   */
  constructor(live, series) {
    this.#live = live;
    this.#series = series;
    this.#seats.onPress(".remove", ({ player }) => live.act("remove", { player }));
    this.#ready.addEventListener("click", () => {
      const { race: { standings }, seat } = live;
      const rivals = standings.filter((row) => row !== seat && !isGhost(row));
      const ready = !seat?.ready;
      const starts = ready && rivals.length > 0 && rivals.every((row) => row.ready);
      this.#askFirst(starts, () => live.act("ready", { ready }));
    });
    find("#start").addEventListener("click", () => this.#askFirst(true, () => live.act("start")));
    find("#change-settings").addEventListener("click", async () => {
      const { SettingsDialog } = await import("./settings.js");
      this.#settings ??= new SettingsDialog(live);
      this.#settings.open();
    });
  }

  /** @param {boolean} open */
  show(open) {
    const { race, seat, you } = this.#live;
    this.#seats.show(open ? race.standings : [], (entry, row) => this.#describe(entry, row));
    this.#awaited.show(
      open ? this.#series.awaited : [],
      (entry, { name }) => fill(entry, { name }),
    );
    this.#ready.ariaPressed = String(Boolean(seat?.ready));
    if (!open || you !== race.host) this.#settings?.close();
    if (!open || !this.#series.awaited.length) this.#question.close();
  }

  /** @type {(starts: boolean, act: () => void) => void} Nobody is left behind by a slip. */
  #askFirst(starts, act) {
    const { awaited } = this.#series;
    if (!starts || !awaited.length) return act();
    fill(this.#question, { awaited: listOf(awaited) });
    find(".primary", this.#question).onclick = act;
    this.#question.showModal();
  }

  /** @type {(entry: HTMLElement, row: Standing) => void} */
  #describe(entry, row) {
    const live = this.#live;
    const roles = [
      row.player === live.you && "you",
      row.player === live.race.host && "host",
      row.kind === "guest" && "guest",
    ];
    describePlayer(entry, row, live);
    entry.classList.toggle("ready", row.ready);
    fill(entry, {
      roles: roles.filter(Boolean).join(", "),
      readiness: live.isAway(row.player) ? "Away" : row.ready ? "Ready" : "Not ready",
    });
    find(".remove", entry).ariaLabel = `Remove ${row.name}`;
  }
}
