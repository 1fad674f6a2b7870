/** A line that tells the player something and goes away. */

import { find } from "@/emperor_site/frontend/dom.ts";

const SHOWN_MS = 4000;
let timer = 0;

export function notify(text: string) {
  const notice = find("#notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => withdraw(text), SHOWN_MS);
}

/** @param text It goes, if it is still shown. */
export function withdraw(text: string) {
  const notice = find("#notice");
  if (notice.textContent === text) notice.replaceChildren();
}
