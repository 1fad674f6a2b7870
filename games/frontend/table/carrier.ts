/**
 * Dragged cards ride in the sleeve of the lowest one, which the browser paints once. Following the
 * pointer then changes one transform, however many cards there are.
 */

import type { Card } from "./cards.ts";
import type { Point } from "./layout.ts";

export class Carrier {
  #load: { cards: Card[]; home: Point; stillness: Animation } | null = null;
  /** Where the lowest card is wanted. */
  #corner: Point | null = null;
  #offset = { x: 0, y: 0 };

  /** Whether a drag is under way. */
  get busy() {
    return this.#corner !== null;
  }

  /**
   * @param corner Null when the drag is over.
   * @returns False if there are cards to load or unload first.
   */
  moveTo(corner: Point | null): boolean {
    this.#corner = corner;
    if (!corner || !this.#load) return false;
    const { cards, home } = this.#load;
    const { x, y } = this.#offset = { x: corner.x - home.x, y: corner.y - home.y };
    cards[0].sleeve.style.transform = `translate(${x}px, ${y}px)`;
    return true;
  }

  /**
   * @param cards The top ones of a pile.
   * @param home Where the lowest lies when it is not carried.
   */
  load(cards: Card[], home: Point) {
    const [{ sleeve }] = cards;
    // An animation that adds nothing. Without one, Chromium works out the overlaps of all the
    // page's layers again whenever this one moves, which is a third of the cost of a frame.
    const stillness = sleeve.animate({ transform: ["none", "none"] }, {
      composite: "add",
      duration: 1,
    });
    stillness.pause();
    sleeve.classList.add("carried");
    for (const card of cards) card.land();
    this.#load = { cards, home, stillness };
    this.moveTo(this.#corner);
  }

  /** Lets the cards go. They glide on from where they were last seen. */
  unload() {
    if (!this.#load) return;
    const { cards, stillness } = this.#load;
    this.#load = null;
    stillness.cancel();
    cards[0].sleeve.classList.remove("carried");
    cards[0].sleeve.style.transform = "";
    for (const card of cards) card.displace(this.#offset);
  }
}
