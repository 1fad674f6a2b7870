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
  /** Of a column's cards. Beside tall ones, the stock and waste are wider. */
  cardWidth: number;
  cardHeight: number;
  piles: Record<string, PileLayout>;
  wasteButton: Box;
}

const HEIGHT = 1.4;
/** An upright phone has height to spare, and no width. */
const TALL = { from: 1.7, most: 2 };
const GAP = 0.07;
const PITCH = 1 + GAP;
const AISLE = 0.3;
/** Left free below a column, for its count, unless the cards need it. */
const COUNT = 0.4;
const FACE_DOWN_STEP = { roomy: 0.16, tall: 0.28, least: 0.05 };
const LARGE_PIXELS = 60;
const LARGE_STEP = 0.39;

/**
 * Each has the least room in which a column of sixteen can still be read, and the step from card
 * to card in a column that has room.
 */
const PLANS = [
  { name: "upright", width: 10 * PITCH + GAP, height: 11.2, step: 0.59, boxes: uprightBoxes },
  { name: "sideways", width: 13 * PITCH + 3 * AISLE, height: 7.8, step: 0.54, boxes: sideBoxes },
  { name: "wide", width: 13.4, height: 8.7, step: LARGE_STEP, boxes: wideBoxes },
];

/**
 * @param choices With `spread`, the whole waste is laid
 * out over the table, to be read.
 */
export function arrange(
  board: Api.Board,
  { width, height }: { width: number; height: number },
  { spread, stockLeft }: { spread: boolean; stockLeft: boolean },
): Layout {
  const fit = (plan: typeof PLANS[0]) => Math.min(width / plan.width, height / plan.height);
  // The wide plan's columns are too short for anything but the large face's narrow index.
  const [plan] = PLANS
    .filter((plan) => plan.name !== "wide" || fit(plan) >= LARGE_PIXELS)
    .sort((a, b) => fit(b) - fit(a));
  const unit = Math.max(fit(plan), 1);
  const large = unit >= LARGE_PIXELS;
  const depth = height / unit;
  const spare = plan.name === "upright" && !large ? Math.max(0, depth - plan.height) : 0;
  const high = Math.min(TALL.most, HEIGHT + spare / 4);
  const tall = high >= TALL.from;
  const step = large ? LARGE_STEP : plan.step + (high - HEIGHT) / 2;
  const left = (width / unit - plan.width) / 2;
  const { wasteButton, ...boxes } = plan.boxes({ left, depth, high, stockLeft });

  const cardOf = (pile: string) => {
    if (pile === "w" && spread) return box(0, 0);
    return box(0, 0, high, pile === "w" || pile === "stock" ? high / HEIGHT : 1);
  };

  const places = (pile: string) => {
    const box = boxes[pile];
    const cards = cardsOf(board, pile);
    if (COLUMNS.includes(pile)) return fanColumn(box, cards, step, high);
    if (pile !== "w") return cards.map(() => box);
    if (spread) return spreadOut(cards.length, width / unit, depth);
    if (plan.name === "sideways") return fanDown(box, cards.length, step);
    const wide = cardOf(pile).width;
    const offsets = fan(cards.length, box.width - wide, (large ? 0.37 : 0.5) * wide);
    if (plan.name === "wide") return offsets.map((offset) => ({ x: box.x + offset, y: box.y }));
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
}

/** Foundations above the columns, and the stock below them, under the thumb. */
function uprightBoxes({ left, depth, high, stockLeft }: Room): Record<string, Box> {
  const x = (slot: number) => left + GAP + slot * PITCH;
  const margin = 0.2;
  const top = margin + high + AISLE;
  const bottom = depth - margin - high;
  const [row, stock, button] = [10 * PITCH - GAP - 2 * margin, high / HEIGHT, 1.2];
  const inRow = (fromThumb: number, width: number): Box =>
    box(x(0) + margin + (stockLeft ? fromThumb : row - fromThumb - width), bottom, high, width);
  return {
    ...each(FOUNDATIONS, (index) => box(x(index + 1), margin, high)),
    ...each(COLUMNS, (index) => box(x(index), top, bottom - top - GAP)),
    wasteButton: inRow(row - button, button),
    w: inRow(stock + AISLE, row - stock - button - AISLE - margin),
    stock: inRow(0, stock),
  };
}

/** Stock and foundations on either side, which leaves the columns the whole height. */
function sideBoxes({ left, depth, stockLeft }: Room): Record<string, Box> {
  const margin = (AISLE + GAP) / 2;
  const edge = left + margin;
  const columns = edge + (stockLeft ? 1 : 2) * PITCH + AISLE;
  const beyond = columns + 10 * PITCH + AISLE;
  const [thumb, foundations] = stockLeft ? [edge, beyond] : [beyond, edge];
  const stock = box(thumb, depth - margin - HEIGHT);
  const fanned = Math.min(depth - 3.1, 6.3);
  const waste = box(thumb, stock.y - 2 * GAP - fanned, fanned);
  return {
    stock,
    w: waste,
    wasteButton: box(thumb, waste.y - 2 * GAP - 1, 1),
    ...each(COLUMNS, (index) => box(columns + index * PITCH, margin, depth - margin - GAP)),
    ...each(
      FOUNDATIONS,
      (index) => box(foundations + (index % 2) * PITCH, margin + (index >> 1) * (HEIGHT + GAP)),
    ),
  };
}

/** As on a real table: stock, waste and foundations in a row above the columns. */
function wideBoxes({ left, depth }: Room): Record<string, Box> {
  const margin = 0.18;
  const edge = left + 0.25;
  const top = margin + HEIGHT + 0.45;
  return {
    stock: box(edge, margin),
    w: box(edge + 1.2, margin, HEIGHT, 2.86),
    wasteButton: box(edge + 1.2, margin + HEIGHT + GAP, 0.31),
    ...each(FOUNDATIONS, (index) => box(edge + 11.9 - (7 - index) * PITCH, margin)),
    ...each(COLUMNS, (index) => box(edge + index * 11.9 / 9, top, depth - top - GAP)),
  };
}

/** A long column closes up its face-down cards first. */
function fanColumn({ x, y, height }: Box, cards: string[], step: number, high: number): Point[] {
  const covered = cards.slice(0, -1);
  const down = covered.filter((card) => card === FACE_DOWN).length;
  const up = covered.length - down;
  const room = height - high;
  const { least, [high >= TALL.from ? "tall" : "roomy"]: roomy } = FACE_DOWN_STEP;
  const downStep = Math.max(least, Math.min(roomy, (room - COUNT - up * step) / (down || 1)));
  const upStep = Math.min(step, (room - down * downStep) / (up || 1));
  return cards.map((_, index) => ({
    x,
    y: y + Math.min(index, down) * downStep + Math.max(0, index - down) * upStep,
  }));
}

/** The newest cards fill the room. */
function fan(count: number, room: number, step: number): number[] {
  const buried = Math.max(0, count - 1 - Math.floor(room / step));
  return Array.from({ length: count }, (_, index) => Math.max(0, index - buried) * step);
}

/** It ends at the bottom of its box. */
function fanDown({ x, y, height }: Box, count: number, step: number): Point[] {
  const offsets = fan(count, height - HEIGHT, step);
  return offsets.map((offset) => ({ x, y: y + height - HEIGHT - offsets[count - 1] + offset }));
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
