/**
 * The card table, for playing, watching and replaying. It knows no rules: it draws the board that it
 * is shown, once a frame at most. It needs table.css, and fits any board into its element.
 *
 *     new Table(element).show(game.board);
 */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { suitIcon } from "./art.ts";
import { COLUMNS, FOUNDATION_SUITS, indexOf, isFoundation, PILES } from "./board.ts";
import { redeal } from "./cards.ts";
import { Carrier } from "./carrier.ts";
import { arrange } from "./layout.ts";
import { sound, soundMove } from "./sounds.ts";
import { describePile } from "./words.ts";
import type { Box, Layout, Point } from "./layout.ts";
import type { Grip } from "./board.ts";
import type { Card } from "./cards.ts";

export interface Marks {
  held: Grip | null;
  /** The piles that the held cards may go to. */
  targets: string[];
  /** For each pile, how many of its lowest cards are shown although the player cannot see them. */
  revealed?: Record<string, number>;
}

/** What a hint, a tip or a review points at. */
export interface Pointers {
  /** The top card of a pile is at depth 1. */
  cards: { pile: string; depth: number }[];
  /** A pile. */
  goal?: string;
}

/** From one dealt card to the next. A race's clock is running, so all forty take half a second. */
const DEAL_BEAT_MS = 7;
const UNMARKED: Marks = { held: null, targets: [] };

const alike = (a: object, b: object | null): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

export class Table {
  piles = Object.fromEntries(PILES.map((pile) => [pile, createPile(pile)]));
  element;
  /** Whether the reader plays at it. It is set before the first board is shown. */
  played = false;
  /** Whether the first board is dealt from the stock, or is simply there. */
  deals = false;

  #board: Api.Board | null = null;
  #marks = UNMARKED;
  #layout: Layout | null = null;
  #carrier = new Carrier();
  #aimed: HTMLElement | null = null;
  #spread = false;
  #stockLeft = false;
  #panel: Box | null = null;
  #pointers: Pointers | null = null;
  #pointedAt: HTMLElement[] = [];
  #size = { width: 0, height: 0 };
  /** Null if the cards are to jump, not glide. */
  #drawn: { layout: Layout; held?: string } | null = null;
  #frame = 0;

  #wasteButton = document.createElement("button");
  #listeners = new AbortController();
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    this.#layout = this.#drawn = null;
    this.#draw();
    this.element.dispatchEvent(new Event("resize"));
  });

  constructor(element: HTMLElement) {
    this.element = element;
    this.#wasteButton.type = "button";
    this.#wasteButton.className = "waste-button";
    this.#wasteButton.title = gettext("Look through the waste");
    // The styles show it over the spread waste.
    element.dataset.wasteCaption = gettext("The waste, oldest card first. Tap to close.");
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
    const { spread, played } = this;
    const options = { spread, played, stockLeft: this.#stockLeft, panel: this.#panel };
    return this.#layout ??= this.#board && arrange(this.#board, this.#size, options);
  }

  /** @param left Under which thumb a phone has the stock. */
  set stockLeft(left: boolean) {
    if (left === this.#stockLeft) return;
    this.#stockLeft = left;
    this.#layout = this.#drawn = null;
    this.#redraw();
  }

  /** @param panel Where one lies on the felt, for the columns to keep clear of. */
  set panel(panel: Box | null) {
    if (panel ? alike(panel, this.#panel) : !this.#panel) return;
    this.#panel = panel;
    this.#layout = null;
    this.#redraw();
  }

  point(pointers: Pointers | null) {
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

  show(board: Api.Board, marks: Marks = UNMARKED) {
    // The server's answer to a move mostly brings the board that is shown already.
    const moved = !alike(board, this.#board);
    if (!moved && alike(marks, this.#marks)) return;
    if (moved) this.#layout = null;
    if (moved && this.played && this.#board) soundMove(this.#board, board);
    this.#board = board;
    this.#marks = marks;
    this.#spread &&= board.waste.length > 0;
    this.#redraw();
  }

  /** @param corner Of the lowest held card, or null to let them all go back. */
  carry(corner: Point | null) {
    if (!this.#carrier.moveTo(corner) && this.#marks.held) this.#redraw();
  }

  /** @param pile The one that would get the carried cards now. */
  aim(pile?: string | null) {
    const aimed = pile ? this.piles[pile].element : null;
    if (aimed === this.#aimed) return;
    this.#aimed?.classList.remove("aimed");
    aimed?.classList.add("aimed");
    this.#aimed = aimed;
  }

  /** @param grip Its lowest card shakes, as a refusal. */
  shake({ pile, count }: Grip) {
    this.piles[pile].cards.at(-count)?.shake();
    sound("refuse");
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
    if (this.deals) this.#deal(layout);
    this.#drawPointers();
    // The frame that lifts cards has enough to do.
    if (this.#carrier.busy) requestAnimationFrame(() => this.#drawTargets());
    else this.#drawTargets();
  }

  #deal({ piles: { stock } }: Layout) {
    this.deals = false;
    COLUMNS.forEach((pile, column) =>
      this.piles[pile].cards.forEach((card, row) =>
        card.deal(stock, (row * COLUMNS.length + column) * DEAL_BEAT_MS)
      )
    );
    sound("deal");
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

  #drawPiles(board: Api.Board, layout: Layout) {
    const { classList, dataset } = this.element;
    dataset.plan = layout.plan;
    classList.toggle("large", layout.large);
    classList.toggle("tall", layout.tall);
    classList.toggle("stock-left", this.#stockLeft);
    classList.toggle("spread", this.#spread);
    this.element.toggleAttribute("data-one-tap", this.#spread);
    setCardSize(this.element, { width: layout.cardWidth, height: layout.cardHeight });
    for (const pile of ["stock", "w", ...PILES.filter(isFoundation)]) {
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
    button.ariaLabel = gettext("Look through the waste: %(cards)s", { cards: board.waste.length });
    button.ariaExpanded = String(this.#spread);
  }

  #drawCards(pile: string, layout: Layout) {
    const { element, cards } = this.piles[pile];
    const box = layout.piles[pile];
    const { held, revealed } = this.#marks;
    const firstHeld = cards.length - (held?.pile === pile ? held.count : 0);
    const carries = firstHeld < cards.length && this.#carrier.busy;
    const top = (carries ? firstHeld : cards.length) - 1;
    cards.forEach((card, index) => {
      const at = box.cards[index];
      const above = box.cards[index + 2];
      card.paint(layout.large, at.x === above?.x && at.y === above.y);
      const { classList } = card.element;
      classList.toggle("fanned", pile === "w" && index < top);
      classList.toggle("revealed", index < (revealed?.[pile] ?? 0));
      classList.toggle("held", index >= firstHeld && !carries);
      classList.toggle("aloft", carries && index === cards.length - 1);
      card.place(at, box, pile, this.#drawn !== null);
    });
    element.classList.toggle("lifted", carries);
    if (carries) this.#carrier.load(cards.slice(firstHeld), box.cards[firstHeld]);
  }
}

function createPile(pile: string) {
  const element = document.createElement("div");
  const counter = element.appendChild(document.createElement("span"));
  const halo = element.appendChild(document.createElement("span"));
  element.className = "pile";
  element.dataset.pile = pile;
  element.role = "img";
  counter.className = "counter";
  halo.className = "halo";
  if (isFoundation(pile)) element.append(suitIcon(FOUNDATION_SUITS[indexOf(pile)]));
  return { element, counter, halo, cards: [] as Card[] };
}

function setCardSize({ style }: HTMLElement, { width, height }: { width: number; height: number }) {
  style.setProperty("--card-width", `${width}px`);
  style.setProperty("--card-height", `${height}px`);
}

function setBox({ style }: HTMLElement, { x, y, width, height }: Box) {
  style.left = `${x}px`;
  style.top = `${y}px`;
  style.width = `${width}px`;
  style.height = `${height}px`;
}
