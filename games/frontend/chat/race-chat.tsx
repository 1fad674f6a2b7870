/** A race's chat. While it is closed or out of view, it tells of what has not been read. */

import { fill, find, moveToSlot, write } from "@/emperor_site/frontend/dom.ts";
import { byPlayer, List } from "../common/list.ts";
import { page } from "../common/page.ts";
import { nameOf } from "../common/players.ts";
import { Talk } from "./talk.ts";
import type { LiveRace } from "../live/race.ts";

export class Chat {
  #talk = new Talk((text) => this.#live.act("chat", { text }));
  #toggle = find("#chat-toggle");
  #cue = find("#chat-cue");
  #muted: List<Api.Person> = new List(find("#muted"), byPlayer);
  #shown: Api.Remark[][] = [];
  /** How many lines had come when the reader last had the chat in view. */
  #read;
  #inView = false;
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
    this.#read = this.#remarks.length;
    const { element, list, log } = this.#talk;
    list.onPress("button", ({ player }) => live.act("mute", { player, muted: true }));
    this.#muted.onPress(".unmute", ({ player }) => live.act("mute", { player, muted: false }));
    this.#muted.onPress(
      ".keep-out",
      ({ player }) => live.act("remove", { player, keep_out: true }),
    );
    element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Escape" && target instanceof HTMLElement) target.blur();
    });
    this.#toggle.addEventListener("click", () => {
      this.#toggle.ariaExpanded = String(find(".arena").classList.toggle("talking"));
    });
    new IntersectionObserver((changes) => {
      this.#inView = changes[changes.length - 1].intersectionRatio > 0.5;
      this.#countUnread();
    }, { threshold: [0, 0.6] }).observe(log);
    this.#cue.addEventListener("click", () => element.scrollIntoView({ block: "center" }));
  }

  /** Moving an element scrolls it back to its top, and takes its focus. */
  moveToScene() {
    const { element, field } = this.#talk;
    const typing = document.activeElement === field;
    moveToSlot(element);
    if (typing && field?.value) field.focus();
    this.#talk.goToTheEnd();
  }

  show() {
    const { chat, earlierChat, race } = this.#live;
    if (chat === this.#shown[0] && earlierChat === this.#shown[1]) return;
    this.#shown = [chat, earlierChat];
    const place = { owner: race.owner, isRunning: race.status === "running" };
    this.#talk.show(this.#remarks, place, (remark) => `Mute ${nameOf(remark)}`);
    this.#muted.show(race.muted, (entry, person) => {
      const keptOut = race.kept_out.some(({ player }) => player === person.player);
      fill(entry, { who: nameOf(person), how: keptOut ? "muted and kept out" : "muted" });
      find(".unmute", entry).ariaLabel = `Unmute ${nameOf(person)}`;
      Object.assign(find(".keep-out", entry), {
        ariaLabel: `Keep out ${nameOf(person)}`,
        hidden: keptOut,
      });
    });
    this.#countUnread();
  }

  /** Gives the keyboard up, unless a remark is half typed. */
  yieldKeys() {
    if (!this.#talk.field?.value) this.#talk.field?.blur();
  }

  /** Of the whole evening, in the order that the reader got them. */
  get #remarks() {
    return this.#talk.arrivals.inOrder([...this.#live.earlierChat, ...this.#live.chat]);
  }

  #countUnread() {
    const [chat, { arrivals }] = [this.#remarks, this.#talk];
    if (this.#inView) this.#read = arrivals.count;
    const news = chat.filter((one) =>
      arrivals.placeOf(one) >= this.#read && one.player !== page.reader
    );
    const [unread, newest] = [news.length, news.at(-1)];
    this.#cue.hidden = !newest;
    write(this.#cue, newest ? `${nameOf(newest)}: ${newest.text}` : "");
    this.#toggle.dataset.unread = String(unread);
    this.#toggle.ariaLabel = unread ? `Chat, ${unread} unread` : "Chat";
  }
}
