/** "Try from here" is a form, which names a position. */

import { findAll } from "../../site/dom.js";

/** @type {(root: HTMLElement, position: {player: string, seq: number}) => void} */
export function offerPractice(root, position) {
  for (const [name, value] of Object.entries(position)) {
    for (const field of findAll(`.practise [name=${name}]`, root)) {
      field.setAttribute("value", String(value));
    }
  }
}
