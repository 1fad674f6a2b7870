/** Where every pile and card lies on a table of a given size. Constants are in card widths. */

import { cardsOf, COLUMNS, FACE_DOWN, FOUNDATIONS } from "./board.ts";
import type { Grip } from "./board.ts";

export type Point = { x: number; y: number };
export type Box = Point & { width: number; height: number };
export type PileLayout = Box & { cards: Point[]; card: { width: number; height: number } };

export interface Layout {
  /** The name of one of the `PLANS`. */
  plan: string;
  /** Whether the cards have room for their finer face. */
  large: boolean;
  /** Whether they are so much higher than usual that their ranks can be too. */
  tall: boolean;
  /** Of a column's cards. On an upright phone, the other piles' are larger. */
  cardWidth: number;
  cardHeight: number;
  piles: Record<string, PileLayout>;
  wasteButton: Box;
}

interface LayoutOptions {
  /** Whether the whole waste is laid out over the table, to be read. */
  spread: boolean;
  stockLeft: boolean;
  /** Whether the reader plays at this table, and does not just watch it. */
  played: boolean;
  /** A panel that lies on the felt. A column that would reach under it closes up. */
  panel: Box | null;
}

const HEIGHT = 1.4;
/** An upright phone has height to spare, and no width. */
const TALL = { from: 1.7, most: 2 };
const GAP = 0.07;
const PITCH = 1 + GAP;
const AISLE = 0.3;
/** Left free below a column, for its count, unless the cards need it. */
const COUNT = 0.4;
/** Columns fan out so that one of so many cards fills the height. A longer one closes up. */
const FULL_COLUMN = { down: 3, up: 4 };
/** The step from card to card that shows a whole index. */
const INDEX = { small: 0.54, large: 0.39 };
/** The widest steps, as shares of a card's height. */
const WIDEST = { up: 0.66, down: 0.5, tallDown: 0.76 };
const LEAST_STEP = 0.05;
const LARGE_PIXELS = 60;
const TARGET_PIXELS = 44;
/** The width of the stock and waste on a phone that lies on its side. */
const SIDE_STOCK = 1.25;

/** Each has the least room in which a column of sixteen can still be read. */
const UPRIGHT = { name: "upright", width: 10 * PITCH + GAP, height: 11.2, boxes: uprightBoxes };
const SIDEWAYS = { name: "sideways", width: 14.9, height: 7.8, boxes: sideBoxes };
const WIDE = { name: "wide", width: 13, height: 8.7, boxes: wideBoxes };
/** A watched board is often small, so it gives up some room for long columns to have larger cards. */
const WATCHED = { ...WIDE, height: 7.8 };

export function arrange(
  board: Api.Board,
  { width, height }: { width: number; height: number },
  { spread, stockLeft, played, panel }: LayoutOptions,
): Layout {
  const fit = (plan: typeof WIDE) => Math.min(width / plan.width, height / plan.height);
  // For play, the wide plan's columns are too short for anything but the large face's narrow index.
  const landscape = !played ? WATCHED : fit(WIDE) >= LARGE_PIXELS ? WIDE : SIDEWAYS;
  // Where the cards would be about as large, the longer columns win.
  const plan = fit(UPRIGHT) >= 1.1 * fit(landscape) ? UPRIGHT : landscape;
  const unit = Math.max(fit(plan), 1);
  const large = unit >= LARGE_PIXELS;
  const depth = height / unit;
  const spare = plan === UPRIGHT && !large ? Math.max(0, depth - plan.height) : 0;
  const high = Math.min(TALL.most, HEIGHT + spare / 3);
  const tall = high >= TALL.from;
  const left = (width / unit - plan.width) / 2;
  const target = played ? TARGET_PIXELS / Math.max(unit, TARGET_PIXELS / 2) : 0;
  const { wasteButton, ...boxes } = plan.boxes({ left, depth, high, stockLeft, target });

  const index = large ? INDEX.large : INDEX.small + (high - HEIGHT) / 4;
  const steps = stepsIn(boxes.t1.height, index, high);

  const cardOf = (pile: string) => {
    if (pile === "w" && spread) return box(0, 0);
    return COLUMNS.includes(pile) ? box(0, 0, high) : boxes[pile === "w" ? "stock" : pile];
  };

  const clearOfPanel = (column: Box) => {
    const isOver = panel && overlap(scale(column), panel) > 0;
    return isOver ? { ...column, height: panel.y / unit - column.y - GAP } : column;
  };

  const places = (pile: string) => {
    const box = boxes[pile];
    const cards = cardsOf(board, pile);
    if (COLUMNS.includes(pile)) return fanColumn(clearOfPanel(box), cards, steps, high);
    if (pile !== "w") return cards.map(() => box);
    if (spread) return spreadOut(cards.length, width / unit, depth);
    if (plan === SIDEWAYS) return fanDown(box, cards.length, index * SIDE_STOCK);
    const wide = cardOf(pile).width;
    const offsets = fan(cards.length, box.width - wide, (large ? 0.37 : 0.5) * wide);
    if (plan !== UPRIGHT) return offsets.map((offset) => ({ x: box.x + offset, y: box.y }));
    // The top card lies next to the stock.
    const [top, away] = stockLeft ? [box.x, 1] : [box.x + box.width - wide, -1];
    return offsets.map((offset) => ({
      x: top + away * (offsets[cards.length - 1] - offset),
      y: box.y,
    }));
  };
  const point = ({ x, y }: Point) => ({ x: Math.round(x * unit), y: Math.round(y * unit) });
  const scale = (box: Box) => ({
    ...point(box),
    width: Math.round(box.width * unit),
    height: Math.round(box.height * unit),
  });

  return {
    plan: plan.name,
    large,
    tall,
    cardWidth: Math.round(unit),
    cardHeight: Math.round(unit * high),
    wasteButton: scale(wasteButton),
    piles: Object.fromEntries(
      Object.entries(boxes).map(([pile, box]) => [
        pile,
        { ...scale(box), cards: places(pile).map(point), card: scale(cardOf(pile)) },
      ]),
    ),
  };
}

const box = (x: number, y: number, height: number = HEIGHT, width: number = 1): Box => ({
  x,
  y,
  width,
  height,
});

const each = (piles: string[], place: (index: number) => Box): Record<string, Box> =>
  Object.fromEntries(piles.map((pile, i) => [pile, place(i)]));

/** A plan places the piles from the `left` edge on, for cards that are so `high`. */
interface Room {
  left: number;
  depth: number;
  high: number;
  stockLeft: boolean;
  /** The least that a finger is asked to hit. */
  target: number;
}

/** Foundations above the columns, and the stock below them, under the thumb. */
function uprightBoxes({ left, depth, high, stockLeft, target }: Room): Record<string, Box> {
  const x = (slot: number) => left + GAP + slot * PITCH;
  const margin = 0.2;
  // Height that the columns can spare goes to the other piles, and brings play nearer the thumb.
  const spare = Math.max(0, Math.min(1, (depth - 14.5) / 4));
  const home = 1 + Math.min(0.24, spare / 2);
  const homeTop = margin + spare * 0.3;
  const top = homeTop + home * high + AISLE + spare * 0.5;
  const stock = high / HEIGHT + spare * 0.3;
  const bottom = depth - margin - stock * HEIGHT;
  const [row, button] = [10 * PITCH - GAP - 2 * margin, Math.max(1.2, target)];
  const inRow = (fromThumb: number, width: number): Box => {
    const along = stockLeft ? fromThumb : row - fromThumb - width;
    return box(x(0) + margin + along, bottom, stock * HEIGHT, width);
  };
  return {
    ...each(
      FOUNDATIONS,
      (index) => box(x(5) + (index - 4) * (home + GAP), homeTop, home * high, home),
    ),
    ...each(COLUMNS, (index) => box(x(index), top, bottom - top - GAP)),
    wasteButton: inRow(row - button, button),
    w: inRow(stock + AISLE, row - stock - button - AISLE - margin),
    stock: inRow(0, stock),
  };
}

/** Stock and foundations on either side, which leaves the columns the whole height. */
function sideBoxes({ left, depth, stockLeft, target }: Room): Record<string, Box> {
  const margin = 0.19;
  const aisle = 0.28;
  const edge = left + margin;
  const columns = edge + (stockLeft ? SIDE_STOCK : PITCH + 1) + aisle;
  const beyond = columns + 10 * PITCH - GAP + aisle;
  const [thumb, foundations] = stockLeft ? [edge, beyond] : [beyond, edge];
  const stock = box(thumb, depth - margin - SIDE_STOCK * HEIGHT, SIDE_STOCK * HEIGHT, SIDE_STOCK);
  const button = Math.max(SIDE_STOCK, target);
  const fanned = Math.min(stock.y - button - margin - 4 * GAP, 6.3);
  const waste = box(thumb, stock.y - 2 * GAP - fanned, fanned, SIDE_STOCK);
  return {
    stock,
    w: waste,
    wasteButton: box(thumb - (button - SIDE_STOCK) / 2, waste.y - 2 * GAP - button, button, button),
    ...each(COLUMNS, (index) => box(columns + index * PITCH, margin, depth - margin - GAP)),
    ...each(
      FOUNDATIONS,
      (index) => box(foundations + (index % 2) * PITCH, margin + (index >> 1) * (HEIGHT + GAP)),
    ),
  };
}

/** As on a real table: stock, waste and foundations in a row above the columns. */
function wideBoxes({ left, depth, target }: Room): Record<string, Box> {
  const margin = 0.2;
  const edge = left + margin;
  const last = 12 - 2 * margin;
  const top = margin + HEIGHT + AISLE;
  const foundations = edge + last - 7 * PITCH;
  const button = Math.max(0.55, target);
  const waste = box(edge + 1.12, margin, HEIGHT, foundations - edge - 1.12 - button - AISLE);
  return {
    stock: box(edge, margin),
    w: waste,
    wasteButton: box(waste.x + waste.width + GAP, margin + (HEIGHT - 0.8) / 2, 0.8, button),
    ...each(FOUNDATIONS, (index) => box(foundations + index * PITCH, margin)),
    ...each(COLUMNS, (index) => box(edge + index * last / 9, top, depth - top - GAP)),
  };
}

function stepsIn(height: number, index: number, high: number) {
  const room = height - high - COUNT;
  const { down, up } = FULL_COLUMN;
  const roomy = Math.max(index, Math.min(room / (down + up - 1), high * WIDEST.up));
  const widestDown = high * (high >= TALL.from ? WIDEST.tallDown : WIDEST.down);
  const faceDown = Math.max(index / 2, Math.min((room - (up - 1) * roomy) / down, widestDown));
  return { index, roomy, faceDown };
}

/** A long column closes up its face-down cards first, so its top card stays where it was. */
function fanColumn(
  { x, y, height }: Box,
  cards: string[],
  { index, roomy, faceDown }: ReturnType<typeof stepsIn>,
  high: number,
): Point[] {
  const covered = cards.slice(0, -1);
  const down = covered.filter((card) => card === FACE_DOWN).length;
  const up = covered.length - down;
  const room = Math.max(0, height - high);
  const downStep = Math.max(
    LEAST_STEP,
    Math.min(faceDown, (room - COUNT - up * roomy) / (down || 1)),
  );
  const stepIn = (length: number) => Math.max(0, length - down * downStep) / (up || 1);
  const upStep = Math.min(roomy, Math.max(stepIn(room - COUNT), Math.min(index, stepIn(room))));
  return cards.map((_, at) => ({
    x,
    y: y + Math.min(at, down) * downStep + Math.max(0, at - down) * upStep,
  }));
}

/** The newest cards fill the room. */
function fan(count: number, room: number, step: number): number[] {
  const buried = Math.max(0, count - 1 - Math.floor(room / step));
  return Array.from({ length: count }, (_, index) => Math.max(0, index - buried) * step);
}

/** It ends at the bottom of its box. */
function fanDown({ x, y, width, height }: Box, count: number, step: number): Point[] {
  const room = height - width * HEIGHT;
  const offsets = fan(count, room, step);
  return offsets.map((offset) => ({ x, y: y + room - offsets[count - 1] + offset }));
}

function spreadOut(count: number, width: number, depth: number): Point[] {
  const across = Math.min(13, Math.floor(width / PITCH));
  const rows = Math.ceil(count / across);
  const step = Math.min(HEIGHT + GAP, (depth - HEIGHT - 2) / Math.max(1, rows - 1));
  const left = (width - Math.min(count, across) * PITCH + GAP) / 2;
  const top = (depth - HEIGHT - (rows - 1) * step) / 2;
  return Array.from(
    { length: count },
    (_, i) => ({ x: left + (i % across) * PITCH, y: top + Math.floor(i / across) * step }),
  );
}

function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** The piles that a box overlaps, most overlapped first. */
export function pilesUnder({ piles }: Layout, area: Box) {
  return Object.keys(piles)
    .filter((pile) => overlap(piles[pile], area) > 0)
    .sort((a, b) => overlap(piles[b], area) - overlap(piles[a], area));
}

/**
 * The pile at or very near a point, and how many cards there are from that point to its top.
 */
export function pileAt(layout: Layout, { x, y }: Point): Grip | null {
  const reach = layout.cardWidth * AISLE;
  const [pile] = pilesUnder(layout, box(x - reach, y - reach, 2 * reach, 2 * reach));
  if (!pile) return null;
  const { cards, card } = layout.piles[pile];
  const across = (cards.at(-1)?.x ?? 0) - (cards[0]?.x ?? 0);
  const isPast = (at: Point) =>
    across > 0 ? at.x > x : across < 0 ? at.x + card.width < x : at.y > y;
  const over = cards.filter(isPast).length;
  if (over < cards.length) return { pile, count: over + 1 };
  // Short of the first card. The felt beside the waste's cards stands for its top one.
  return { pile, count: COLUMNS.includes(pile) ? Math.max(1, over) : 1 };
}
