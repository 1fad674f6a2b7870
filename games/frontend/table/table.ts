/**
 * The card table, for playing, watching and replaying. It knows no rules: it draws the board that it
 * is shown, once a frame at most. It needs table.css, and fits any board into its element.
 *
 *     new Table(element).show(game.board);
 */

import { suitIcon } from "./art.js";
import { FOUNDATION_SUITS, indexOf, isFoundation, PILES } from "./board.js";
import { redeal } from "./cards.js";
import { Carrier } from "./carrier.js";
import { arrange } from "./layout.js";
import { describePile } from "./words.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Point} Point */

/**
 * @typedef {object} Marks
 * @property {import("./board.js").Grip | null} held
 * @property {string[]} targets The piles that the held cards may go to.
 */

/**
 * @typedef {object} Pointers What a hint, a tip or a review points at.
 * @property {{pile: string, depth: number}[]} cards The top card of a pile is at depth 1.
 * @property {string} [goal] A pile.
 */

/** @type {Marks} */
const UNMARKED = { held: null, targets: [] };

/** @type {(a: object, b: object | null) => boolean} */
const alike = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

export class Table {
  piles = Object.fromEntries(PILES.map((pile) => [pile, createPile(pile)]));
  element;

  /** @type {Api.Board | null} */
  #board = null;
  #marks = UNMARKED;
  /** @type {Layout | null} */
  #layout = null;
  #carrier = new Carrier();
  /** @type {HTMLElement | null} */
  #aimed = null;
  #spread = false;
  #stockLeft = false;
  /** @type {Pointers | null} */
  #pointers = null;
  /** @type {HTMLElement[]} */
  #pointedAt = [];
  #size = { width: 0, height: 0 };
  /** @type {{layout: Layout, held?: string} | null} Null if the cards are to jump, not glide. */
  #drawn = null;
  #frame = 0;

  #wasteButton = document.createElement("button");
  #listeners = new AbortController();
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    this.#layout = this.#drawn = null;
    this.#draw();
    this.element.dispatchEvent(new Event("resize"));
  });

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.#wasteButton.type = "button";
    this.#wasteButton.className = "waste-button";
    this.#wasteButton.title = "Look through the waste";
    element.classList.add("card-table");
    element.replaceChildren(...PILES.map((pile) => this.piles[pile].element), this.#wasteButton);
    element.addEventListener("click", ({ target }) => {
      this.spread = target === this.#wasteButton && !this.#spread;
    }, { signal: this.signal });
    this.#resizes.observe(element);
  }

  /** Aborts when the table is destroyed. */
  get signal() {
    return this.#listeners.signal;
  }

  /** Where the cards lie, or will in the next frame. */
  get layout() {
    const choices = { spread: this.#spread, stockLeft: this.#stockLeft };
    return this.#layout ??= this.#board && arrange(this.#board, this.#size, choices);
  }

  /** @param {boolean} left Under which thumb a phone has the stock. */
  set stockLeft(left) {
    if (left === this.#stockLeft) return;
    this.#stockLeft = left;
    this.#layout = this.#drawn = null;
    this.#redraw();
  }

  /** @param {Pointers | null} pointers */
  point(pointers) {
    if (pointers === this.#pointers) return;
    this.#pointers = pointers;
    this.#redraw();
  }

  /** Whether the whole waste is laid out over the table. */
  get spread() {
    return this.#spread;
  }

  set spread(spread) {
    if (spread === this.#spread) return;
    this.#spread = spread;
    this.#layout = null;
    if (!spread) this.#drawn = null;
    this.#redraw();
  }

  /**
   * @param {Api.Board} board
   * @param {Marks} marks
   */
  show(board, marks = UNMARKED) {
    // The server's answer to a move mostly brings the board that is shown already.
    const moved = !alike(board, this.#board);
    if (!moved && alike(marks, this.#marks)) return;
    if (moved) this.#layout = null;
    this.#board = board;
    this.#marks = marks;
    this.#spread &&= board.waste.length > 0;
    this.#redraw();
  }

  /** @param {Point | null} corner Of the lowest held card, or null to let them all go back. */
  carry(corner) {
    if (!this.#carrier.moveTo(corner) && this.#marks.held) this.#redraw();
  }

  /** @param {string | null} [pile] The one that would get the carried cards now. */
  aim(pile) {
    const aimed = pile ? this.piles[pile].element : null;
    if (aimed === this.#aimed) return;
    this.#aimed?.classList.remove("aimed");
    aimed?.classList.add("aimed");
    this.#aimed = aimed;
  }

  /** @param {import("./board.js").Grip} grip Its lowest card shakes, as a refusal. */
  shake({ pile, count }) {
    this.piles[pile].cards.at(-count)?.shake();
  }

  /** Empties the element and lets go of it. */
  destroy() {
    cancelAnimationFrame(this.#frame);
    this.#listeners.abort();
    this.#resizes.disconnect();
    this.element.replaceChildren();
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  /** When only the marks have changed, as in picking cards up, most piles are left alone. */
  #draw() {
    if (!this.#size.width) return; // It is drawn once it is shown and has been measured.
    const board = this.#board;
    const { layout } = this;
    if (!board || !layout) return;
    const { held } = this.#marks;
    const before = this.#drawn;
    const moved = layout !== before?.layout;
    this.#carrier.unload();
    if (moved) this.#drawPiles(board, layout);
    for (const pile of PILES) {
      if (moved || pile === held?.pile || pile === before?.held) this.#drawCards(pile, layout);
    }
    this.#drawn = { layout, held: held?.pile };
    this.#drawPointers();
    // The frame that lifts cards has enough to do.
    if (this.#carrier.busy) requestAnimationFrame(() => this.#drawTargets());
    else this.#drawTargets();
  }

  #drawPointers() {
    for (const element of this.#pointedAt) element.classList.remove("hint-from", "hint-to");
    const { cards = [], goal } = this.#pointers ?? {};
    this.#pointedAt = cards.flatMap(({ pile, depth }) =>
      this.piles[pile].cards.at(-depth)?.element ?? []
    );
    for (const card of this.#pointedAt) card.classList.add("hint-from");
    if (!goal) return;
    this.piles[goal].element.classList.add("hint-to");
    this.#pointedAt.push(this.piles[goal].element);
  }

  #drawTargets() {
    for (const pile of PILES) {
      this.piles[pile].element.classList.toggle("target", this.#marks.targets.includes(pile));
    }
  }

  /** @type {(board: Api.Board, layout: Layout) => void} */
  #drawPiles(board, layout) {
    const { classList, dataset } = this.element;
    dataset.plan = layout.plan;
    classList.toggle("large", layout.large);
    classList.toggle("tall", layout.tall);
    classList.toggle("stock-left", this.#stockLeft);
    classList.toggle("spread", this.#spread);
    this.element.toggleAttribute("data-one-tap", this.#spread);
    setCardSize(this.element, { width: layout.cardWidth, height: layout.cardHeight });
    for (const pile of ["stock", "w"]) {
      setCardSize(this.piles[pile].element, layout.piles[pile].card);
    }

    redeal(this.piles, board, this.#drawn !== null);
    for (const pile of PILES) {
      const { element, cards, counter, halo } = this.piles[pile];
      const box = layout.piles[pile];
      const label = describePile(board, pile);
      setBox(element, box);
      // A screen reader would say the same label again.
      if (element.ariaLabel !== label) element.ariaLabel = label;
      element.dataset.count = counter.dataset.count = String(cards.length);
      counter.style.top = halo.style.top = `${(box.cards.at(-1) ?? box).y - box.y}px`;
    }

    const button = this.#wasteButton;
    setBox(button, layout.wasteButton);
    button.hidden = !board.waste.length;
    button.textContent = String(board.waste.length);
    button.ariaLabel = `Look through the waste: ${board.waste.length}`;
    button.ariaExpanded = String(this.#spread);
  }

  /** @type {(pile: string, layout: Layout) => void} */
  #drawCards(pile, layout) {
    const { element, cards } = this.piles[pile];
    const box = layout.piles[pile];
    const { held } = this.#marks;
    const firstHeld = cards.length - (held?.pile === pile ? held.count : 0);
    const carries = firstHeld < cards.length && this.#carrier.busy;
    const top = (carries ? firstHeld : cards.length) - 1;
    cards.forEach((card, index) => {
      const at = box.cards[index];
      const above = box.cards[index + 2];
      card.paint(layout.large, at.x === above?.x && at.y === above.y);
      const { classList } = card.element;
      classList.toggle("fanned", pile === "w" && index < top);
      classList.toggle("held", index >= firstHeld && !carries);
      classList.toggle("aloft", carries && index === cards.length - 1);
      card.place(at, box, pile, this.#drawn !== null);
    });
    element.classList.toggle("lifted", carries);
    if (carries) this.#carrier.load(cards.slice(firstHeld), box.cards[firstHeld]);
  }
}

/** @param {string} pile */
function createPile(pile) {
  const element = document.createElement("div");
  const counter = element.appendChild(document.createElement("span"));
  const halo = element.appendChild(document.createElement("span"));
  element.className = "pile";
  element.dataset.pile = pile;
  element.role = "img";
  counter.className = "counter";
  halo.className = "halo";
  if (isFoundation(pile)) element.append(suitIcon(FOUNDATION_SUITS[indexOf(pile)]));
  return { element, counter, halo, cards: /** @type {import("./cards.js").Card[]} */ ([]) };
}

/** @type {(element: HTMLElement, size: {width: number, height: number}) => void} */
function setCardSize({ style }, { width, height }) {
  style.setProperty("--card-width", `${width}px`);
  style.setProperty("--card-height", `${height}px`);
}

/** @type {(element: HTMLElement, box: import("./layout.js").Box) => void} */
function setBox({ style }, { x, y, width, height }) {
  style.left = `${x}px`;
  style.top = `${y}px`;
  style.width = `${width}px`;
  style.height = `${height}px`;
}
