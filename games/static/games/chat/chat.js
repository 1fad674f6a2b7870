/** The chat. While it is closed or out of view, it tells of what has not been read. */

import { fill, find, moveToSlot, write } from "../../site/dom.js";
import { byPlayer, List } from "../common/list.js";
import { page } from "../common/page.js";
import { nameOf } from "../common/players.js";
import { recall, remember } from "../common/storage.js";

const NEAR_THE_END_PIXELS = 24;

export class Chat {
  element = find("#chat");
  #log = find(".log", this.element);
  #toggle = find("#chat-toggle");
  #cue = find("#chat-cue");
  #field = this.element.querySelector("input");
  /** @type {List<Api.Remark>} */
  #remarks = new List(find("#remarks"), ({ id }) => id);
  /** @type {List<Api.Person>} */
  #muted = new List(find("#muted"), byPlayer);
  /** @type {Api.Remark[][]} */
  #shown = [];
  #lastRead;
  #atTheEnd = true;
  #inView = false;
  #live;

  /** @param {import("../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#lastRead = this.#talk.at(-1)?.id ?? 0;
    this.#remarks.onPress("button", ({ player }) => live.act("mute", { player, muted: true }));
    this.#muted.onPress(".unmute", ({ player }) => live.act("mute", { player, muted: false }));
    this.#muted.onPress(
      ".keep-out",
      ({ player }) => live.act("remove", { player, keep_out: true }),
    );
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
    new IntersectionObserver((changes) => {
      this.#inView = changes[changes.length - 1].intersectionRatio > 0.5;
      this.#catchUp();
    }, { threshold: [0, 0.6] }).observe(log);
    this.#cue.addEventListener("click", () => this.element.scrollIntoView({ block: "center" }));
    // A half-typed line goes along to the rematch, and outlasts a reload.
    this.#type(recall("draft", "sessionStorage") ?? "");
    this.#field?.addEventListener("input", () => this.#type(this.#field?.value ?? ""));
  }

  /** Moving an element scrolls it back to its top, and takes its focus. */
  moveToScene() {
    const typing = document.activeElement === this.#field;
    moveToSlot(this.element);
    if (typing && this.#field?.value) this.#field.focus();
    this.#atTheEnd = true;
    this.#catchUp();
  }

  show() {
    const { chat, earlierChat, race } = this.#live;
    if (chat === this.#shown[0] && earlierChat === this.#shown[1]) return;
    this.#shown = [chat, earlierChat];
    this.#remarks.show(this.#talk, (entry, remark) => {
      const { player, name, mark = "", text, aside } = remark;
      entry.classList.toggle("you", player === page.reader);
      entry.classList.toggle("owner", player === race.owner);
      fill(entry, {
        name,
        mark,
        text,
        aside: aside && race.status === "running" ? "(hidden from players)" : "",
      });
      find("button", entry).ariaLabel = `Mute ${nameOf(remark)}`;
    });
    this.#muted.show(race.muted, (entry, person) => {
      const keptOut = race.kept_out.some(({ player }) => player === person.player);
      fill(entry, { who: nameOf(person), how: keptOut ? "muted and kept out" : "muted" });
      find(".unmute", entry).ariaLabel = `Unmute ${nameOf(person)}`;
      Object.assign(find(".keep-out", entry), {
        ariaLabel: `Keep out ${nameOf(person)}`,
        hidden: keptOut,
      });
    });
    this.#catchUp();
  }

  /** Gives the keyboard up, unless a remark is half typed. */
  yieldKeys() {
    if (!this.#field?.value) this.#field?.blur();
  }

  /** Of the whole evening, in the order that it was said. */
  get #talk() {
    return [...this.#live.earlierChat, ...this.#live.chat].sort((a, b) => a.id - b.id);
  }

  #catchUp() {
    const chat = this.#talk;
    if (this.#atTheEnd) this.#log.scrollTop = this.#log.scrollHeight;
    if (this.#inView) this.#lastRead = chat.at(-1)?.id ?? 0;
    const news = chat.filter(({ id, player }) => id > this.#lastRead && player !== page.reader);
    const [unread, newest] = [news.length, news.at(-1)];
    this.#cue.hidden = !newest;
    write(this.#cue, newest ? `${nameOf(newest)}: ${newest.text}` : "");
    this.#toggle.dataset.unread = String(unread);
    this.#toggle.ariaLabel = unread ? `Chat, ${unread} unread` : "Chat";
  }

  async #send() {
    const text = this.#field?.value ?? "";
    if (!text.trim()) return;
    this.#type("");
    this.#atTheEnd = true;
    if (!await this.#live.act("chat", { text })) this.#type(`${text} ${this.#field?.value}`.trim());
  }

  /** @param {string} text */
  #type(text) {
    if (this.#field && this.#field.value !== text) this.#field.value = text;
    remember("draft", text, "sessionStorage");
  }
}
