/** Where every pile and card lies on a table of a given size. Constants are in card widths. */

import { cardsOf, COLUMNS, FACE_DOWN, FOUNDATIONS } from "./board.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/** @typedef {Box & {cards: Point[]}} PileLayout */

/**
 * @typedef {object} Layout
 * @property {string} plan The name of one of the `PLANS`.
 * @property {boolean} large Whether the cards have room for their finer face.
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {Record<string, PileLayout>} piles
 * @property {Box} wasteButton
 */

const HEIGHT = 1.4;
const GAP = 0.07;
const PITCH = 1 + GAP;
const AISLE = 0.3;
/** Left free below a column, for its count, unless the cards need it. */
const COUNT = 0.4;
const FACE_DOWN_STEP = { roomy: 0.16, least: 0.05 };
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
 * @param {Api.Board} board
 * @param {{width: number, height: number}} size
 * @param {boolean} spread Whether the whole waste is laid out over the table, to be read.
 * @returns {Layout}
 */
export function arrange(board, { width, height }, spread) {
  /** @param {typeof PLANS[0]} plan */
  const fit = (plan) => Math.min(width / plan.width, height / plan.height);
  // The wide plan's columns are too short for anything but the large face's narrow index.
  const [plan] = PLANS
    .filter((plan) => plan.name !== "wide" || fit(plan) >= LARGE_PIXELS)
    .sort((a, b) => fit(b) - fit(a));
  const unit = Math.max(fit(plan), 1);
  const large = unit >= LARGE_PIXELS;
  const depth = height / unit;
  const step = large ? LARGE_STEP : plan.step;
  const { wasteButton, ...boxes } = plan.boxes((width / unit - plan.width) / 2, depth);

  /** @param {string} pile */
  const places = (pile) => {
    const box = boxes[pile];
    const cards = cardsOf(board, pile);
    if (COLUMNS.includes(pile)) return fanColumn(box, cards, step);
    if (pile !== "w") return cards.map(() => box);
    if (spread) return spreadOut(cards.length, width / unit, depth);
    if (plan.name === "sideways") return fanDown(box, cards.length, step);
    return fanAcross(box, cards.length, large ? 0.37 : 0.52, plan.name === "upright");
  };
  /** @param {Point} point */
  const point = ({ x, y }) => ({ x: Math.round(x * unit), y: Math.round(y * unit) });
  /** @param {Box} box */
  const scale = (box) => ({
    ...point(box),
    width: Math.round(box.width * unit),
    height: Math.round(box.height * unit),
  });

  return {
    plan: plan.name,
    large,
    cardWidth: Math.round(unit),
    cardHeight: Math.round(unit * HEIGHT),
    wasteButton: scale(wasteButton),
    piles: Object.fromEntries(
      Object.entries(boxes).map(([pile, box]) => [
        pile,
        { ...scale(box), cards: places(pile).map(point) },
      ]),
    ),
  };
}

/** @type {(x: number, y: number, height?: number, width?: number) => Box} */
const box = (x, y, height = HEIGHT, width = 1) => ({ x, y, width, height });

/** @type {(piles: string[], place: (index: number) => Box) => Record<string, Box>} */
const each = (piles, place) => Object.fromEntries(piles.map((pile, i) => [pile, place(i)]));

/**
 * Foundations above the columns, and the stock below them, under the thumb.
 * @type {(left: number, depth: number) => Record<string, Box>}
 */
function uprightBoxes(left, depth) {
  /** @param {number} slot */
  const x = (slot) => left + GAP + slot * PITCH;
  const margin = 0.2;
  const top = margin + HEIGHT + AISLE;
  const bottom = depth - margin - HEIGHT;
  return {
    ...each(FOUNDATIONS, (index) => box(x(index + 1), margin)),
    ...each(COLUMNS, (index) => box(x(index), top, bottom - top - GAP)),
    wasteButton: box(x(0.1), bottom, HEIGHT, 1.2),
    w: box(x(1.4), bottom, HEIGHT, 7 * PITCH - 0.2),
    stock: box(x(8.7), bottom),
  };
}

/**
 * Stock and foundations on either side, which leaves the columns the whole height.
 * @type {(left: number, depth: number) => Record<string, Box>}
 */
function sideBoxes(left, depth) {
  const margin = (AISLE + GAP) / 2;
  const edge = left + margin;
  const columns = edge + PITCH + AISLE;
  const foundations = columns + 10 * PITCH + AISLE;
  const waste = box(edge, margin + HEIGHT + 2 * GAP, Math.min(depth - 3.1, 6.3));
  return {
    stock: box(edge, margin),
    w: waste,
    wasteButton: box(edge, waste.y + waste.height + 2 * GAP, 1),
    ...each(COLUMNS, (index) => box(columns + index * PITCH, margin, depth - margin - GAP)),
    ...each(
      FOUNDATIONS,
      (index) => box(foundations + (index % 2) * PITCH, margin + (index >> 1) * (HEIGHT + GAP)),
    ),
  };
}

/**
 * As on a real table: stock, waste and foundations in a row above the columns.
 * @type {(left: number, depth: number) => Record<string, Box>}
 */
function wideBoxes(left, depth) {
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

/**
 * A long column closes up its face-down cards first.
 * @type {(box: Box, cards: string[], step: number) => Point[]}
 */
function fanColumn({ x, y, height }, cards, step) {
  const covered = cards.slice(0, -1);
  const down = covered.filter((card) => card === FACE_DOWN).length;
  const up = covered.length - down;
  const room = height - HEIGHT;
  const { roomy, least } = FACE_DOWN_STEP;
  const downStep = Math.max(least, Math.min(roomy, (room - COUNT - up * step) / (down || 1)));
  const upStep = Math.min(step, (room - down * downStep) / (up || 1));
  return cards.map((_, index) => ({
    x,
    y: y + Math.min(index, down) * downStep + Math.max(0, index - down) * upStep,
  }));
}

/** @type {(count: number, room: number, step: number) => number[]} The newest cards fill the room. */
function fan(count, room, step) {
  const buried = Math.max(0, count - 1 - Math.floor(room / step));
  return Array.from({ length: count }, (_, index) => Math.max(0, index - buried) * step);
}

/** @type {(box: Box, count: number, step: number) => Point[]} */
const fanDown = ({ x, y, height }, count, step) =>
  fan(count, height - HEIGHT, step).map((offset) => ({ x, y: y + offset }));

/** @type {(box: Box, count: number, step: number, endsAtRight: boolean) => Point[]} */
function fanAcross({ x, y, width }, count, step, endsAtRight) {
  const offsets = fan(count, width - 1, step);
  const start = endsAtRight ? x + width - 1 - offsets[count - 1] : x;
  return offsets.map((offset) => ({ x: start + offset, y }));
}

/** @type {(count: number, width: number, depth: number) => Point[]} */
function spreadOut(count, width, depth) {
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

/** @type {(a: Box, b: Box) => number} */
function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/**
 * The piles that a box overlaps, most overlapped first.
 * @param {Layout} layout
 * @param {Box} area
 */
export function pilesUnder({ piles }, area) {
  return Object.keys(piles)
    .filter((pile) => overlap(piles[pile], area) > 0)
    .sort((a, b) => overlap(piles[b], area) - overlap(piles[a], area));
}

/**
 * The pile at or very near a point, and how many cards there are from that point to its top.
 * @param {Layout} layout
 * @param {Point} point
 * @returns {import("./board.js").Grip | null}
 */
export function pileAt(layout, { x, y }) {
  const reach = layout.cardWidth * AISLE;
  const [pile] = pilesUnder(layout, box(x - reach, y - reach, 2 * reach, 2 * reach));
  if (!pile) return null;
  const { cards } = layout.piles[pile];
  const across = cards[0]?.x !== cards.at(-1)?.x;
  const over = cards.filter((at) => across ? at.x > x : at.y > y).length;
  if (over < cards.length) return { pile, count: over + 1 };
  // Short of the first card. The felt beside the waste's cards stands for its top one.
  return { pile, count: COLUMNS.includes(pile) ? Math.max(1, over) : 1 };
}
