/** Tells the player what has yet to reach the server, and what never did. */

import { create, find, write } from "@/emperor_site/frontend/dom.ts";
import { count } from "../../common/format.ts";
import { page } from "../../common/page.ts";
import { request } from "../../live/api.ts";
import { dropLateMoves } from "../../live/moves.ts";
import type { MoveQueue } from "../../live/moves.ts";

/** On a healthy line, a wait is over before it is worth a word. */
const QUIET_MS = 700;
const LOSS_SHOWN_MS = 12000;

const gameIn = async (code: string): Promise<Api.Game | undefined> =>
  (await request<Api.Game>("GET", `races/${code}/game/`)).answer;

export class Status {
  #unsent = find("#unsent");
  #waiting = create("p", { id: "waiting" });
  #loss = create("p", { id: "loss" });
  #waitingText = "";
  #quiet = 0;
  #lossTimer = 0;

  /** @param code Of this page's race, whose own queue answers for its moves. */
  constructor(code: string) {
    const notices = find(".notices");
    notices.append(this.#waiting, this.#loss);
    // Notices stand above the table's prompts, so as not to cover their buttons.
    new ResizeObserver(([{ contentRect: { height } }]) => {
      notices.style.marginBottom = height ? `${height + 8}px` : "";
    }).observe(find("#prompts"));
    dropLateMoves(page.reader, async (other) => other === code ? undefined : await gameIn(other))
      .then((late) => {
        if (late) this.lost(`An earlier game ended before ${count(late, "move")} could be sent.`);
      });
  }

  /** @param gestures How many wait to be made. */
  show({ length, stopping }: MoveQueue, gestures: number) {
    const moves = length ? count(length, "move") : "";
    const unsent = stopping ? (moves ? `${moves} and your stop` : "Your stop") : moves;
    write(this.#unsent, unsent && `${unsent} will be sent.`);

    this.#waitingText = gestures ? `${count(gestures, "action")} waiting for the server…` : "";
    if (!gestures) {
      clearTimeout(this.#quiet);
      this.#quiet = 0;
    }
    if (this.#waiting.textContent) write(this.#waiting, this.#waitingText);
    else if (gestures) {
      this.#quiet ||= setTimeout(() => write(this.#waiting, this.#waitingText), QUIET_MS);
    }
  }

  /** @param text It stays longer than other notices, and they do not replace it. */
  lost(text: string) {
    this.#loss.textContent = text;
    clearTimeout(this.#lossTimer);
    this.#lossTimer = setTimeout(() => this.#loss.replaceChildren(), LOSS_SHOWN_MS);
  }
}
