/** The buttons that act on the race. */

import { find, findAll } from "./dom.js";
import { notify } from "./notice.js";

export class Controls {
  #ready = find("#ready");
  #live;

  /** @param {import("../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    for (const button of findAll("[data-action]")) {
      button.addEventListener("click", () => live.act(button.dataset.action ?? ""));
    }
    this.#ready.addEventListener("click", () => live.act("ready", { ready: !live.seat?.ready }));
    find("#copy").addEventListener("click", copyInvitation);
  }

  show() {
    this.#ready.ariaPressed = String(Boolean(this.#live.seat?.ready));
  }
}

async function copyInvitation() {
  const field = /** @type {HTMLInputElement} */ (find("#invitation"));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // There is no clipboard API over plain HTTP, which is how a home network is served.
    if (!document.execCommand("copy")) return notify("The link is selected. Copy it from there.");
  }
  notify("Link copied.");
}
