/** What has been said, and the field for saying more. It keeps to the newest line. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { List } from "../common/list.ts";
import { page } from "../common/page.ts";
import { recall, remember } from "../common/storage.ts";
import { Arrivals } from "./arrivals.ts";

const NEAR_THE_END_PIXELS = 24;

export class Talk {
  element = find("#chat");
  log = find(".log", this.element);
  field = this.element.querySelector("input");
  list: List<Api.Remark> = new List(find("#remarks"), ({ id }) => id);
  arrivals = new Arrivals();
  #atTheEnd = true;

  /** @param say Tells whether it was said. */
  constructor(say: (text: string) => Promise<boolean>) {
    this.element.querySelector("form")?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send(say);
    });
    const { log } = this;
    log.addEventListener("scroll", () => {
      this.#atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PIXELS;
    });
    new ResizeObserver(() => this.#keepUp()).observe(log);
    // A half-typed line goes along to the next page, and outlasts a reload.
    this.#type(recall("draft", "sessionStorage") ?? "");
    this.field?.addEventListener("input", () => this.#type(this.field?.value ?? ""));
  }

  /** @param buttonOf Names the button that a host has on a line. */
  show(
    remarks: Api.Remark[],
    { owner, isRunning }: { owner: string | null; isRunning: boolean },
    buttonOf: (remark: Api.Remark) => string,
  ) {
    this.list.show(this.arrivals.inOrder(remarks), (entry, remark) => {
      const { player, name, mark = "", text, aside } = remark;
      entry.classList.toggle("you", player === page.reader);
      entry.classList.toggle("owner", player === owner);
      fill(entry, { name, mark, text, aside: aside && isRunning ? "(hidden from players)" : "" });
      find("button", entry).ariaLabel = buttonOf(remark);
    });
    this.#keepUp();
  }

  goToTheEnd() {
    this.#atTheEnd = true;
    this.#keepUp();
  }

  #keepUp() {
    if (this.#atTheEnd) this.log.scrollTop = this.log.scrollHeight;
  }

  async #send(say: (text: string) => Promise<boolean>) {
    const text = this.field?.value ?? "";
    if (!text.trim()) return;
    this.#type("");
    this.#atTheEnd = true;
    if (!await say(text)) this.#type(`${text} ${this.field?.value}`.trim());
  }

  #type(text: string) {
    if (this.field && this.field.value !== text) this.field.value = text;
    remember("draft", text, "sessionStorage");
  }
}
