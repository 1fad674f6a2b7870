/** Where every pile and card lies on a table of a given size. Constants are in card widths. */

import { cardsOf, COLUMNS, FACE_DOWN, FOUNDATIONS } from "./board.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/** @typedef {Box & {cards: Point[]}} PileLayout */

/**
 * @typedef {object} Layout
 * @property {boolean} upright Foundations above and stock below the columns, not beside them.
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
const FACE_DOWN_STEP = 0.16;
/** A longer fan downwards would take the card in play far from the stock. */
const WASTE_SHOWN = { upright: 12, sideways: 5 };
const LARGE_PIXELS = 60;

/** The least room, in which a column of sixteen can still be read. */
const UPRIGHT = { width: 10 * PITCH + GAP, height: 10.8 };
const SIDEWAYS = { width: 13 * PITCH + 3 * AISLE, height: 7.8 };

/**
 * @param {import("./board.js").Board} board
 * @param {{width: number, height: number}} size
 * @param {boolean} spread Whether the whole waste is laid out over the table, to be read.
 * @returns {Layout}
 */
export function arrange(board, { width, height }, spread) {
  /** @param {typeof UPRIGHT} room */
  const fit = (room) => Math.min(width / room.width, height / room.height);
  const upright = fit(UPRIGHT) > fit(SIDEWAYS);
  const room = upright ? UPRIGHT : SIDEWAYS;
  const unit = Math.max(fit(room), 1);
  const large = unit >= LARGE_PIXELS;
  const left = (width / unit - room.width) / 2;
  const depth = height / unit;
  const step = large ? 0.44 : upright ? 0.62 : 0.54;
  const boxes = upright ? uprightBoxes(left, depth) : sidewaysBoxes(left, depth, step);

  /** @param {string} pile */
  const places = (pile) => {
    const box = boxes[pile];
    const cards = cardsOf(board, pile);
    if (COLUMNS.includes(pile)) return fanColumn(box, cards, step);
    if (pile !== "w") return cards.map(() => box);
    if (spread) return spreadOut(cards.length, width / unit, depth);
    return upright ? fanLeft(box, cards.length) : fanDown(box, cards.length, step);
  };
  /** @param {Point} point */
  const point = ({ x, y }) => ({ x: Math.round(x * unit), y: Math.round(y * unit) });
  /** @param {Box} box */
  const scale = (box) => ({
    ...point(box),
    width: Math.round(box.width * unit),
    height: Math.round(box.height * unit),
  });

  const { wasteButton, ...piles } = boxes;
  return {
    upright,
    large,
    cardWidth: Math.round(unit),
    cardHeight: Math.round(unit * HEIGHT),
    wasteButton: scale(wasteButton),
    piles: Object.fromEntries(
      Object.entries(piles).map(([pile, box]) => [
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

/** @type {(left: number, depth: number) => Record<string, Box>} */
function uprightBoxes(left, depth) {
  /** @param {number} slot */
  const x = (slot) => left + GAP + slot * PITCH;
  const margin = 0.2;
  const top = margin + HEIGHT + AISLE;
  const bottom = depth - margin - HEIGHT;
  return {
    ...each(FOUNDATIONS, (index) => box(x(index + 1), margin)),
    ...each(COLUMNS, (index) => box(x(index), top, bottom - top - margin)),
    wasteButton: box(x(0), bottom, HEIGHT, 1.2),
    w: box(x(1.4), bottom, HEIGHT, 7 * PITCH),
    stock: box(x(8.8), bottom),
  };
}

/** @type {(left: number, depth: number, step: number) => Record<string, Box>} */
function sidewaysBoxes(left, depth, step) {
  const margin = (AISLE + GAP) / 2;
  const edge = left + margin;
  const columns = edge + PITCH + AISLE;
  const foundations = columns + 10 * PITCH + AISLE;
  const waste = box(edge, margin + HEIGHT + 2 * GAP, HEIGHT + (WASTE_SHOWN.sideways - 1) * step);
  return {
    stock: box(edge, margin),
    w: waste,
    wasteButton: box(edge, waste.y + waste.height + 2 * GAP, 0.66),
    ...each(COLUMNS, (index) => box(columns + index * PITCH, margin, depth - 2 * margin)),
    ...each(
      FOUNDATIONS,
      (index) => box(foundations + (index % 2) * PITCH, margin + (index >> 1) * (HEIGHT + GAP)),
    ),
  };
}

/** @type {(box: Box, cards: string[], step: number) => Point[]} */
function fanColumn({ x, y, height }, cards, step) {
  const steps = cards.map((card) => card === FACE_DOWN ? FACE_DOWN_STEP : step);
  const length = steps.slice(0, -1).reduce((sum, next) => sum + next, 0);
  const squeeze = Math.min(1, (height - HEIGHT) / (length || 1));
  return steps.map((next) => {
    const place = { x, y };
    y += next * squeeze;
    return place;
  });
}

/** @type {(box: Box, count: number, step: number) => Point[]} */
function fanDown({ x, y }, count, step) {
  const buried = Math.max(0, count - WASTE_SHOWN.sideways);
  return Array.from({ length: count }, (_, i) => ({ x, y: y + Math.max(0, i - buried) * step }));
}

/** @type {(box: Box, count: number) => Point[]} The top card stays by the stock, under the thumb. */
function fanLeft({ x, y, width }, count) {
  const step = (width - 1) / (WASTE_SHOWN.upright - 1);
  return Array.from(
    { length: count },
    (_, i) => ({ x: x + Math.max(0, WASTE_SHOWN.upright - count + i) * step, y }),
  );
}

/** @type {(count: number, width: number, depth: number) => Point[]} */
function spreadOut(count, width, depth) {
  const across = Math.floor(width / PITCH);
  const rows = Math.ceil(count / across);
  const step = Math.min(HEIGHT + GAP, (depth - HEIGHT - AISLE) / Math.max(1, rows - 1));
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
 * @returns {{pile: string, count: number} | null}
 */
export function pileAt(layout, { x, y }) {
  const reach = layout.cardWidth * AISLE;
  const [pile] = pilesUnder(layout, box(x - reach, y - reach, 2 * reach, 2 * reach));
  if (!pile) return null;
  const below = COLUMNS.includes(pile) ? layout.piles[pile].cards.filter((at) => at.y > y) : [];
  return { pile, count: below.length + 1 };
}
