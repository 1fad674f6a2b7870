/** "Try from here" is a form, which names a position. A review's advice goes along to the table. */

import { create, find, findAll } from "@/emperor_site/frontend/dom.ts";
import { leaveFor } from "@/games/frontend/common/leave.ts";
import { notify } from "@/games/frontend/common/notice.ts";
import { recall, remember } from "@/games/frontend/common/storage.ts";
import { pathOf } from "@/games/frontend/common/page.ts";
import { request } from "@/games/frontend/live/api.ts";
import type { Pointers } from "@/games/frontend/table/table.ts";
import type { InPlay } from "@/games/features/learning/frontend/tips.ts";

export type Advice = { words: string; pointers: Pointers };

const ADVICE = "advice";

export function offerPractice(
  root: HTMLElement,
  position: { player: string; seq: number },
  advice?: Advice,
) {
  for (const form of findAll(".practise", root)) {
    for (const [name, value] of Object.entries(position)) {
      find(`[name=${name}]`, form).setAttribute("value", String(value));
    }
    form.onsubmit = () => remember(ADVICE, JSON.stringify(advice ?? null), "sessionStorage");
  }
}

/** @param code Of a practice game. Another takes its place, at the position where it began. */
export async function startOver(code: string) {
  const { answer, refusal }: { answer?: Api.Race; refusal?: Api.Refusal } = await request(
    "POST",
    `races/${code}/practice/again/`,
  );
  if (answer) leaveFor(pathOf(answer.code));
  else notify(refusal?.message ?? "");
}

/** Says what a practice game is, and repeats the advice, until the first move. */
export class Welcome {
  #element = create("p", { id: "tip" });
  #advice: Advice | null = JSON.parse(recall(ADVICE, "sessionStorage") ?? "null");
  #headStart;

  constructor(headStart: number) {
    this.#headStart = headStart;
    remember(ADVICE, null, "sessionStorage");
    find(".notices").prepend(this.#element);
  }

  follow(inPlay: InPlay | null) {
    if (!this.#element.isConnected) return;
    const isNew = inPlay?.choices.seq === this.#headStart && !inPlay.choices.game?.offers.dead_end;
    const words = this.#advice?.words ?? "Undo is free, and nothing counts.";
    inPlay?.table.point(isNew ? this.#advice?.pointers ?? null : null);
    if (isNew) this.#element.textContent = `This is practice. ${words}`;
    else this.#element.remove();
  }
}
