/** A line that tells the player something and goes away. */

import { find } from "@/emperor_site/frontend/dom.js";

const SHOWN_MS = 4000;
let timer = 0;

/** @param {string} text */
export function notify(text) {
  const notice = find("#notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => withdraw(text), SHOWN_MS);
}

/** @param {string} text It goes, if it is still shown. */
export function withdraw(text) {
  const notice = find("#notice");
  if (notice.textContent === text) notice.replaceChildren();
}
