/** The chat. On a small screen it opens beside the table, and counts what has not been read. */

import { fill, find } from "./dom.js";
import { byPlayer, List } from "./list.js";
import { page } from "./page.js";

/** @typedef {import("../live/types.js").Remark} Remark */

const NEAR_THE_END_PIXELS = 24;

export class Chat {
  element = find("#chat");
  #log = find(".log", this.element);
  #toggle = find("#chat-toggle");
  /** @type {List<Remark>} */
  #remarks = new List(find("#remarks"), ({ id }) => id);
  /** @type {List<import("../live/types.js").Person>} */
  #muted = new List(find("#muted"), byPlayer);
  /** @type {Remark[] | null} */
  #shown = null;
  #lastRead;
  #atTheEnd = true;
  #live;

  /** @param {import("../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#lastRead = live.chat.at(-1)?.id ?? 0;
    this.#remarks.onPress("button", ({ player }) => live.act("mute", { player, muted: true }));
    this.#muted.onPress("button", ({ player }) => live.act("mute", { player, muted: false }));
    this.element.querySelector("form")?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    this.element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Escape" && target instanceof HTMLElement) target.blur();
    });
    this.#toggle.addEventListener("click", () => {
      this.#toggle.ariaExpanded = String(find(".arena").classList.toggle("talking"));
    });
    const log = this.#log;
    log.addEventListener("scroll", () => {
      this.#atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PIXELS;
    });
    new ResizeObserver(() => this.#catchUp()).observe(log);
  }

  show() {
    const { chat, race } = this.#live;
    if (chat === this.#shown) return;
    this.#shown = chat;
    this.#remarks.show(chat, (entry, { player, name, text, aside }) => {
      entry.classList.toggle("you", player === page.reader);
      fill(entry, {
        name,
        text,
        aside: aside && race.status === "running" ? "(hidden from players)" : "",
      });
      find("button", entry).ariaLabel = `Mute ${name}`;
    });
    this.#muted.show(race.muted, (entry, { name }) => {
      fill(entry, { name });
      find("button", entry).ariaLabel = `Unmute ${name}`;
    });
    this.#catchUp();
  }

  /** Gives the keyboard up, unless a remark is half typed. */
  yieldKeys() {
    const field = this.element.querySelector("input");
    if (!field?.value) field?.blur();
  }

  #catchUp() {
    const { chat } = this.#live;
    if (this.#atTheEnd) this.#log.scrollTop = this.#log.scrollHeight;
    if (this.#log.clientHeight) this.#lastRead = chat.at(-1)?.id ?? 0;
    const unread = chat.filter(({ id }) => id > this.#lastRead).length;
    this.#toggle.dataset.unread = String(unread);
    this.#toggle.ariaLabel = unread ? `Chat, ${unread} unread` : "Chat";
  }

  async #send() {
    const field = /** @type {HTMLInputElement} */ (find("input", this.element));
    const text = field.value;
    if (!text.trim()) return;
    field.value = "";
    this.#atTheEnd = true;
    if (!await this.#live.act("chat", { text })) field.value = `${text} ${field.value}`.trim();
  }
}
