/** The cards' elements, which are kept from board to board so that they can be seen to move. */

import { cardFace, cardName } from "./art.js";
import { cardsOf, FACE_DOWN, isColumn, MASKED, PILES } from "./board.js";

/** @typedef {import("./layout.js").Point} Point */

const GLIDE = { duration: 150, easing: "cubic-bezier(.2, .7, .3, 1)" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} face */
const isKnown = (face) => face !== FACE_DOWN && face !== MASKED;

export class Card {
  element = document.createElement("div");
  face = FACE_DOWN;
  /** @type {Point | null} */
  #at = null;
  /** @type {Animation | null} */
  #glide = null;

  constructor() {
    this.element.className = "card face-down";
  }

  /** @type {(face: string, animate: boolean) => void} */
  turn(face, animate) {
    if (face === this.face) return;
    const { element } = this;
    const known = isKnown(face);
    this.face = face;
    element.classList.toggle("face-down", face === FACE_DOWN);
    element.classList.toggle("masked", face === MASKED);
    element.replaceChildren(...known ? [cardFace(face)] : []);
    element.role = face === FACE_DOWN ? null : "img";
    element.ariaLabel = known ? cardName(face) : face === MASKED ? "masked card" : null;
    if (known) element.dataset.card = face;
    else delete element.dataset.card;
    if (animate && known && !reducedMotion.matches) {
      element.animate({ scale: ["0.2 1", "1"] }, GLIDE);
    }
  }

  /**
   * @param {Point} at On the table.
   * @param {Point} origin Of the card's pile.
   * @param {boolean} animate
   */
  place(at, origin, animate) {
    /** @param {Point} point */
    const offset = ({ x, y }) => `${x - origin.x}px ${y - origin.y}px`;
    const { element } = this;
    const from = this.#at;
    this.#at = at;
    element.style.translate = offset(at);
    if (!from || (from.x === at.x && from.y === at.y)) return;
    this.#glide?.cancel();
    const glides = animate && !reducedMotion.matches;
    // Only a card that leaves its place in the fan passes over the others.
    element.classList.toggle("flying", glides && from.x !== at.x && from.y !== at.y);
    if (!glides) return;
    this.#glide = element.animate({ translate: [offset(from), offset(at)] }, GLIDE);
    this.#glide.onfinish = () => element.classList.remove("flying");
  }
}

/**
 * Moves cards between piles until they show `board`, disturbing as few as possible.
 * @param {Record<string, {element: HTMLElement, cards: Card[]}>} piles
 * @param {import("./board.js").Board} board
 * @param {boolean} animate
 */
export function redeal(piles, board, animate) {
  /** @type {Card[]} */
  const loose = [];
  for (const pile of PILES) {
    const faces = cardsOf(board, pile);
    const { cards } = piles[pile];
    const firstChange = cards.findIndex(({ face }, index) => {
      if (index >= faces.length) return true;
      const turns = (isColumn(pile) || pile === "w") && !(isKnown(face) && isKnown(faces[index]));
      return face !== faces[index] && !turns;
    });
    if (firstChange >= 0) loose.push(...cards.splice(firstChange));
  }

  const missing = PILES.flatMap((pile) =>
    cardsOf(board, pile).slice(piles[pile].cards.length).map((face) => ({ pile, face }))
  );
  const twins = missing.map(({ face }) => {
    const index = loose.findIndex((card) => card.face === face);
    return index < 0 ? null : loose.splice(index, 1)[0];
  });
  missing.forEach(({ pile }, index) => {
    const card = twins[index] ?? loose.pop() ?? new Card();
    piles[pile].cards.push(card);
    piles[pile].element.append(card.element);
  });
  for (const card of loose) card.element.remove();

  for (const pile of PILES) {
    cardsOf(board, pile).forEach((face, index) => piles[pile].cards[index].turn(face, animate));
  }
}
