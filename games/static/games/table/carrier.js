/**
 * Dragged cards ride in one element, which the browser paints once. Following the pointer then
 * changes one transform, however many cards there are.
 */

/** @typedef {import("./cards.js").Card} Card */
/** @typedef {import("./layout.js").Point} Point */

export class Carrier {
  #element = Object.assign(document.createElement("div"), { className: "carrier" });
  /** @type {Card[]} */
  #cards = [];
  /** @type {Point | null} Where the lowest card is wanted. */
  #corner = null;
  /** Where that card lies when it is not carried. */
  #home = { x: 0, y: 0 };
  #offset = { x: 0, y: 0 };

  constructor() {
    // An animation that adds nothing. Without one, Chromium works out the overlaps of all the
    // page's layers again whenever this one moves, which is a third of the cost of a frame.
    this.#element.animate({ transform: ["none", "none"] }, { composite: "add", duration: 1 })
      .pause();
  }

  /**
   * @param {Point | null} corner Null when the drag is over.
   * @returns {boolean} False if there are cards to load or unload first.
   */
  moveTo(corner) {
    this.#corner = corner;
    if (!corner || !this.#cards.length) return false;
    const { x, y } = this.#offset = { x: corner.x - this.#home.x, y: corner.y - this.#home.y };
    this.#element.style.transform = `translate(${x}px, ${y}px)`;
    return true;
  }

  /**
   * Takes up the top cards of a pile, if a drag is under way.
   * @type {(pile: HTMLElement, cards: Card[], home: Point) => void}
   */
  load(pile, cards, home) {
    if (!this.#corner) return;
    this.#cards = cards;
    this.#home = home;
    for (const card of cards) card.land();
    // First, so that the card which they uncover is styled as the top one.
    pile.prepend(this.#element);
    this.#element.append(...cards.map(({ element }) => element));
    this.moveTo(this.#corner);
  }

  /** Gives the cards back to their pile. They glide on from where they were last seen. */
  unload() {
    this.#element.parentElement?.append(...this.#element.children);
    this.#element.remove();
    for (const card of this.#cards.splice(0)) card.displace(this.#offset);
  }
}
