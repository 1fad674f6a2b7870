/** "Try from here" is a form, which names a position. A review's advice goes along to the table. */

import { create, find, findAll } from "@/emperor_site/frontend/dom.js";
import { leaveFor } from "@/games/frontend/common/leave.js";
import { notify } from "@/games/frontend/common/notice.js";
import { recall, remember } from "@/games/frontend/common/storage.js";
import { pathOf } from "@/games/frontend/common/page.js";
import { request } from "@/games/frontend/live/api.js";

/** @typedef {{words: string, pointers: import("@/games/frontend/table/table.js").Pointers}} Advice */

const ADVICE = "advice";

/** @type {(root: HTMLElement, position: {player: string, seq: number}, advice?: Advice) => void} */
export function offerPractice(root, position, advice) {
  for (const form of findAll(".practise", root)) {
    for (const [name, value] of Object.entries(position)) {
      find(`[name=${name}]`, form).setAttribute("value", String(value));
    }
    form.onsubmit = () => remember(ADVICE, JSON.stringify(advice ?? null), "sessionStorage");
  }
}

/** @param {string} code Of a practice game. Another takes its place, at the position where it began. */
export async function startOver(code) {
  /** @type {{answer?: Api.Race, refusal?: Api.Refusal}} */
  const { answer, refusal } = await request("POST", `races/${code}/practice/again/`);
  if (answer) leaveFor(pathOf(answer.code));
  else notify(refusal?.message ?? "");
}

/** Says what a practice game is, and repeats the advice, until the first move. */
export class Welcome {
  #element = create("p", { id: "tip" });
  /** @type {Advice | null} */
  #advice = JSON.parse(recall(ADVICE, "sessionStorage") ?? "null");
  #headStart;

  /** @param {number} headStart */
  constructor(headStart) {
    this.#headStart = headStart;
    remember(ADVICE, null, "sessionStorage");
    find(".notices").prepend(this.#element);
  }

  /** @param {import("@/games/features/learning/frontend/tips.js").InPlay | null} inPlay */
  follow(inPlay) {
    if (!this.#element.isConnected) return;
    const isNew = inPlay?.choices.seq === this.#headStart && !inPlay.choices.game?.offers.dead_end;
    const words = this.#advice?.words ?? "Undo is free, and nothing counts.";
    inPlay?.table.point(isNew ? this.#advice?.pointers ?? null : null);
    if (isNew) this.#element.textContent = `This is practice. ${words}`;
    else this.#element.remove();
  }
}
