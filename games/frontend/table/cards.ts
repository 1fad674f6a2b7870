/** The cards' elements, which are kept from board to board so that they can be seen to move. */

import { cardFace } from "./art.ts";
import { cardsOf, FACE_DOWN, isColumn, isFoundation, isKnown, MASKED, PILES } from "./board.ts";
import type { Point } from "./layout.ts";

const EASING = "cubic-bezier(.2, .7, .3, 1)";
const FLIP = { duration: 170, easing: "ease-out" };
const ARRIVAL = ["scale(1)", "scale(1.14)", "scale(1)"];
const DEAL_MS = 240;
const SHAKE = [0, -4, 4, -2, 0].map((degrees) => `rotate(${degrees}deg)`);

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param pixels A long way takes a little longer, so that the eye can follow. */
const glideTime = (pixels: number) => Math.min(260, 120 + pixels / 4);

export class Card {
  element = document.createElement("div");
  /** Holds this card and the sleeve of the next, so that any run can be moved as one element. */
  sleeve = document.createElement("div");
  face = FACE_DOWN;
  #painted = "";
  #place: { at: Point; origin: Point; pile: string } | null = null;
  #glide: { from: Point; animation: Animation } | null = null;

  constructor() {
    this.element.className = "card face-down";
    this.sleeve.className = "sleeve";
    this.sleeve.append(this.element);
  }

  turn(face: string, animate: boolean) {
    if (face === this.face) return;
    const { element } = this;
    this.face = face;
    element.classList.toggle("face-down", face === FACE_DOWN);
    element.classList.toggle("masked", face === MASKED);
    if (isKnown(face)) element.dataset.card = face;
    else delete element.dataset.card;
    if (animate) this.#stir(["scale(0.1, 1.06)", "scale(1)"], FLIP);
  }

  /** @param buried Such a card gets no picture until it shows. */
  paint(large: boolean, buried: boolean) {
    const { element, face } = this;
    const wanted = face && `${face} ${large}`;
    element.classList.toggle("buried", buried);
    if (wanted === this.#painted) return;
    this.#painted = buried ? "" : wanted;
    element.replaceChildren(...this.#painted ? [cardFace(face, large)] : []);
  }

  /**
   * @param at On the table.
   * @param origin Of the element that holds the card.
   * @param pile Where it counts as being. Between piles it passes over the other cards.
   */
  place(at: Point, origin: Point, pile: string, animate: boolean) {
    const before = this.#place;
    const stays = before && same(before.at, at) && same(before.origin, origin);
    const from = stays ? at : this.#seenAt;
    this.#place = { at, origin, pile };
    if (stays) return;

    const { element } = this;
    const flying = before?.pile !== pile || element.classList.contains("flying");
    const glides = from && animate && !reducedMotion.matches;
    element.style.transform = offset(at, origin);
    this.land();
    if (!glides) return;
    element.classList.toggle("flying", flying);
    const duration = glideTime(Math.hypot(at.x - from.x, at.y - from.y));
    this.#glideFrom(from, { transform: [offset(from, origin), offset(at, origin)] }, { duration });
    if (before?.pile !== pile && isFoundation(pile)) {
      this.#stir(ARRIVAL, { delay: 0.7 * duration, duration: 220, easing: "ease-out" });
    }
  }

  /** Brings a card that has its place from the stock. It can be played meanwhile. */
  deal(from: Point, delay: number) {
    if (!this.#place || reducedMotion.matches) return;
    const { at, origin } = this.#place;
    const transform = [offset(from, origin), offset(at, origin)];
    const timing = { delay, duration: DEAL_MS, fill: "backwards" } as const;
    this.#glideFrom(from, { transform, opacity: [0, 1, 1, 1] }, timing);
  }

  #glideFrom(from: Point, frames: PropertyIndexedKeyframes, timing: KeyframeAnimationOptions) {
    const animation = this.element.animate(frames, { ...timing, easing: EASING });
    animation.onfinish = () => this.#glide?.animation === animation && this.land();
    this.#glide = { from, animation };
  }

  /** Ends a glide at once. */
  land() {
    if (!this.#glide) return;
    this.element.classList.remove("flying");
    this.#glide.animation.cancel();
    this.#glide = null;
  }

  /** @param offset How far a hand has taken it. Its next `place` starts from there. */
  displace({ x, y }: Point) {
    if (!this.#place) return;
    const { at, origin } = this.#place;
    this.#place = { at: { x: at.x + x, y: at.y + y }, origin, pile: "hand" };
  }

  shake() {
    this.#stir(SHAKE, { duration: 240 });
  }

  /** It adds to the card's place, which may be changing meanwhile. */
  #stir(transform: string[], timing: KeyframeAnimationOptions) {
    if (!reducedMotion.matches) {
      this.element.animate({ transform }, { ...timing, composite: "add" });
    }
  }

  /** A card that is sent on in mid-glide goes on from where it is. */
  get #seenAt() {
    const at = this.#place?.at;
    if (!at || !this.#glide) return at;
    const { from, animation } = this.#glide;
    const done = animation.effect?.getComputedTiming().progress ?? 1;
    return { x: from.x + (at.x - from.x) * done, y: from.y + (at.y - from.y) * done };
  }
}

const offset = ({ x, y }: Point, origin: Point) =>
  `translate(${x - origin.x}px, ${y - origin.y}px)`;

const same = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

/** Moves cards between piles until they show `board`, disturbing as few as possible. */
export function redeal(
  piles: Record<string, { element: HTMLElement; cards: Card[] }>,
  board: Api.Board,
  animate: boolean,
) {
  const loose: Card[] = [];
  for (const pile of PILES) {
    const faces = cardsOf(board, pile);
    const { cards } = piles[pile];
    const firstChange = cards.findIndex(({ face }, index) => {
      if (index >= faces.length) return true;
      const turnsDown = isColumn(pile) && !isKnown(faces[index]);
      const turns = turnsDown || !isKnown(face);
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
    const { cards, element } = piles[pile];
    (cards.at(-1)?.sleeve ?? element).append(card.sleeve);
    cards.push(card);
  });
  for (const card of loose) card.sleeve.remove();

  for (const pile of PILES) {
    cardsOf(board, pile).forEach((face, index) => piles[pile].cards[index].turn(face, animate));
  }
}
