/**
 * The card table, for playing, watching and replaying. It knows no rules: it is shown a board and
 * the legal moves, and reports the moves that the player makes. It needs table.css, and fits any
 * board into its element.
 *
 *     const table = new Table(element, { onMove: (move) => send(move) });
 *     table.show(game.board, game.legal);
 */

import { SUIT_NAMES, suitIcon } from "./art.js";
import { FOUNDATION_SUITS, indexOf, isColumn, isFoundation, PILES } from "./board.js";
import { redeal } from "./cards.js";
import { watchGestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { arrange, pileAt, pilesUnder } from "./layout.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Point} Point */

export class Table {
  /** @type {Board | null} */
  #board = null;
  /** @type {Hand | null} */
  #hand = null;
  /** @type {{grabbed: Point, at: Point} | null} The pointer on the lifted card, and on the table. */
  #drag = null;
  #spread = false;
  #size = { width: 0, height: 0 };
  #settled = false;
  #frame = 0;

  #element;
  #piles = Object.fromEntries(PILES.map((pile) => [pile, createPile(pile)]));
  #wasteButton = document.createElement("button");
  #listeners = new AbortController();
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    this.#settled = false;
    this.#draw();
  });

  /**
   * @param {HTMLElement} element
   * @param {{onMove?: (move: string) => void}} options Without `onMove` the table is read-only.
   */
  constructor(element, { onMove } = {}) {
    const { signal } = this.#listeners;
    this.#element = element;
    this.#wasteButton.type = "button";
    this.#wasteButton.className = "waste-button";
    this.#wasteButton.title = "Look through the waste";
    element.classList.add("card-table");
    element.classList.toggle("playable", Boolean(onMove));
    element.replaceChildren(...PILES.map((pile) => this.#piles[pile].element), this.#wasteButton);
    element.addEventListener("click", ({ target }) => {
      this.#spread = target === this.#wasteButton && !this.#spread;
      this.#redraw();
    }, { signal });
    this.#resizes.observe(element);
    if (onMove) {
      this.#hand = new Hand(onMove);
      watchGestures(element, this.#gestures(this.#hand), signal);
    }
  }

  /**
   * @param {Board} board
   * @param {string[] | null} legal Null while the legal moves of this board are not known.
   */
  show(board, legal = null) {
    this.#board = board;
    this.#hand?.see(board, legal);
    this.#redraw();
  }

  /** Empties the element and lets go of it. */
  destroy() {
    cancelAnimationFrame(this.#frame);
    this.#listeners.abort();
    this.#resizes.disconnect();
    this.#element.replaceChildren();
  }

  get #layout() {
    return this.#board && arrange(this.#board, this.#size, this.#spread);
  }

  /** @type {(hand: Hand) => import("./gestures.js").GestureHandlers} */
  #gestures(hand) {
    const letGo = () => {
      this.#drag = null;
      this.#redraw();
    };
    return {
      tap: (at, quick) => {
        const layout = this.#layout;
        if (layout && !this.#spread) hand.tap(pileAt(layout, at), quick);
        this.#redraw();
      },
      lift: (at) => {
        const layout = this.#layout;
        const grip = layout && !this.#spread && pileAt(layout, at);
        if (!grip) return false;
        const before = hand.held;
        hand.pick(grip);
        const card = hand.held && layout.piles[grip.pile].cards.at(-hand.held.count);
        if (!card) hand.held = before;
        else this.#drag = { at, grabbed: gripPoint(layout, card, at) };
        return Boolean(card);
      },
      drag: (at) => {
        if (this.#drag) this.#drag.at = at;
        this.#redraw();
      },
      drop: () => {
        const layout = this.#layout;
        if (layout && this.#drag) {
          const { at, grabbed } = this.#drag;
          const size = { width: layout.cardWidth, height: layout.cardHeight };
          hand.drop(pilesUnder(layout, { x: at.x - grabbed.x, y: at.y - grabbed.y, ...size }));
        }
        letGo();
      },
      cancel: () => {
        hand.held = null;
        letGo();
      },
    };
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const board = this.#board;
    const layout = this.#layout;
    if (!board || !layout) return;
    const { classList, style } = this.#element;
    classList.toggle("upright", layout.upright);
    classList.toggle("large", layout.large);
    classList.toggle("spread", this.#spread);
    style.setProperty("--card-width", `${layout.cardWidth}px`);
    style.setProperty("--card-height", `${layout.cardHeight}px`);

    redeal(this.#piles, board, this.#settled);
    const targets = this.#hand?.targets ?? [];
    for (const pile of PILES) this.#drawPile(pile, layout, targets.includes(pile));

    const button = this.#wasteButton;
    setBox(button, layout.wasteButton);
    button.hidden = !board.waste.length;
    button.textContent = String(board.waste.length);
    button.ariaLabel = `Look through the waste: ${board.waste.length}`;
    button.ariaExpanded = String(this.#spread);
    this.#settled = true;
  }

  /** @type {(pile: string, layout: Layout, isTarget: boolean) => void} */
  #drawPile(pile, layout, isTarget) {
    const { element, cards } = this.#piles[pile];
    const box = layout.piles[pile];
    setBox(element, box);
    element.dataset.count = String(cards.length);
    element.classList.toggle("target", isTarget);

    const held = this.#hand?.held;
    const firstHeld = cards.length - (held?.pile === pile ? held.count : 0);
    cards.forEach((card, index) => {
      const drag = index >= firstHeld && this.#drag;
      let at = box.cards[index];
      const above = box.cards[index + 2];
      const { classList } = card.element;
      classList.toggle("buried", at.x === above?.x && at.y === above.y);
      classList.toggle("held", index >= firstHeld);
      classList.toggle("dragged", Boolean(drag));
      if (drag) {
        const below = at.y - box.cards[firstHeld].y;
        at = { x: drag.at.x - drag.grabbed.x, y: drag.at.y - drag.grabbed.y + below };
      }
      card.place(at, box, this.#settled && !drag);
    });
  }
}

/**
 * Where on a card the pointer holds it: a card picked from beside its face comes to the pointer.
 * @type {(layout: Layout, card: Point, pointer: Point) => Point}
 */
function gripPoint({ cardWidth, cardHeight }, card, pointer) {
  const [x, y] = [pointer.x - card.x, pointer.y - card.y];
  const onCard = x >= 0 && x <= cardWidth && y >= 0 && y <= cardHeight;
  return onCard ? { x, y } : { x: cardWidth / 2, y: cardHeight / 2 };
}

/** @type {(pile: string) => {element: HTMLElement, cards: import("./cards.js").Card[]}} */
function createPile(pile) {
  const element = document.createElement("div");
  element.className = "pile";
  element.dataset.pile = pile;
  element.role = "group";
  if (isFoundation(pile)) {
    const suit = FOUNDATION_SUITS[indexOf(pile)];
    element.ariaLabel = `Foundation ${indexOf(pile) + 1}, ${SUIT_NAMES[suit]}`;
    element.append(suitIcon(suit));
  } else if (isColumn(pile)) {
    element.ariaLabel = `Column ${indexOf(pile) + 1}`;
  } else {
    element.ariaLabel = pile === "w" ? "Waste" : "Stock";
  }
  return { element, cards: [] };
}

/** @type {(element: HTMLElement, box: import("./layout.js").Box) => void} */
function setBox({ style }, { x, y, width, height }) {
  style.left = `${x}px`;
  style.top = `${y}px`;
  style.width = `${width}px`;
  style.height = `${height}px`;
}
