/** The cards' faces, 100 by 140. Ranks are strokes, not text, so that no font can change them. */

import { MASKED } from "./board.ts";

/** Each in a square of 100, in relative steps from its corner. */
export const SUITS: Record<string, string> = {
  C: "m50 0a21 21 0 1 1-.1 0zm-29 39a21 21 0 1 1-.1 0zm58 0a21 21 0 1 1-.1 0z" +
    "m-37-1h16q-4 17 8 11v20l-12-6c1 17 5 27 14 35h-36c9-8 13-18 14-35l-12 6v-20q12 6 8-11z",
  D: "m50 0q18 28 41 50-23 22-41 50-18-28-41-50 23-22 41-50z",
  H: "m50 97c-12-21-47-39-47-67 0-28 38-33 47-5 9-28 47-23 47 5 0 28-35 46-47 67z",
  S: "m50 0c12 21 45 36 45 59 0 24-31 28-41 10 1 14 5 22 13 29h-34c8-7 12-15 13-29" +
    "-10 18-41 14-41-10 0-23 33-38 45-59z",
};

/** Each 32 high. */
const NUMERALS: Record<string, string> = {
  A: "M0 32 13 0l13 32M5 23h16",
  2: "M2 8C3-3 22-3 22 9c0 8-14 14-20 23h21",
  3: "M3 0h18L10 12c16-1 16 20 1 20-4 0-8-2-9-5",
  4: "M18 32V0L0 23h25",
  5: "M21 0H5L3 14c8-5 19-2 19 8 0 12-16 13-20 5",
  6: "M18 0C8 2 2 11 2 22a10 10 0 0 0 20 0 10 10 0 0 0-20 0",
  7: "M1 0h22L8 32",
  8: "M12 14a8.5 7 0 0 1 0-14 8.5 7 0 0 1 0 14 10 9 0 0 0 0 18 10 9 0 0 0 0-18",
  9: "M6 32c10-2 16-11 16-22a10 10 0 0 0-20 0 10 10 0 0 0 20 0",
  T: "m-2 4 5-4v32M23 0c-12 0-12 32 0 32s12-32 0-32",
  J: "M19 0v22c0 13-17 13-17 1",
  Q: "M13 0c-17 0-17 31 0 31s17-31 0-31m2 22 11 12",
  K: "M3 0v32M22 0 3 20m7-7 13 19",
  "?": "M3 7C4-3 21-3 21 8c0 7-9 7-9 14m0 10v0",
};

/** A cap, a tiara and a crown. */
const HEADWEAR: Record<string, string> = {
  J: "M29 76c-3-14 12-20 26-17 5-8 13-11 23-10-2 8-7 12-14 14 6 3 8 8 7 13zm0 3h42v5H29z",
  Q: "m30 76-7-18 13 9 2-14 8 12 4-16 4 16 8-12 2 14 13-9-7 18zm0 3h40v5H30z",
  K: "m28 76-5-21 16 11 9-10v-3h-4v-4h4v-4h4v4h4v4h-4v3l9 10 16-11-5 21zm0 3h44v5H28z",
};

const HAIR: Record<string, string> = {
  J: "M37 68h26c4 7 5 14 4 21H33c-1-7 0-14 4-21z",
  Q: "M37 68h26c8 10 3 20 10 31-8 6-38 6-46 0 7-11 2-21 10-31z",
  K: "M37 68h26c5 8 7 18 5 26H32c-2-8 0-18 5-26z",
};
const BEARD = "M38 82c3 5 7 2 12 2s9 3 12-2c1 12-5 19-12 24-7-5-13-12-12-24z";

/** The heights of the pips at both sides, and in the middle. */
const PIPS: Record<string, number[][]> = {
  2: [[], [0, 1]],
  3: [[], [0, 1 / 2, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [1 / 2]],
  6: [[0, 1 / 2, 1], []],
  7: [[0, 1 / 2, 1], [1 / 4]],
  8: [[0, 1 / 2, 1], [1 / 4, 3 / 4]],
  9: [[0, 1 / 3, 2 / 3, 1], [1 / 2]],
  T: [[0, 1 / 3, 2 / 3, 1], [1 / 6, 5 / 6]],
};

const path = (name: string, outline: string, transform: string = ""): string =>
  `<path class="${name}" d="${outline}" transform="${transform}"/>`;

/** All in one path, because every element of a card adds to the cost of moving it. */
function pips(name: string, suit: string, size: number, centres: number[][]): string {
  const scale = size / 100;
  const outlines = centres.map(([x, y]) => `M${x / scale - 50} ${y / scale - 50}${SUITS[suit]}`);
  return path(name, outlines.join(""), `scale(${scale})`);
}

function pattern(rank: string, suit: string): string {
  const [sides, middle] = PIPS[rank];
  const size = sides.length > 3 ? 19 : sides.length ? 22 : 25;
  const line = (x: number, heights: number[]): number[][] =>
    heights.map((height) => [x, 44 + size / 2 + height * (87 - size)]);
  return pips("picture", suit, size, [...line(25, sides), ...line(50, middle), ...line(75, sides)]);
}

const portrait = (rank: string, suit: string): string =>
  path("frame", "M13 41h74q4 0 4 4v82q0 4-4 4H13q-4 0-4-4V45q0-4 4-4z") +
  path("robe", "M15 131c0-22 12-31 35-35 23 4 35 13 35 35z") +
  path("gilt", "m31 101 8-3c-3 10-4 21-3 33h-7c-1-11-1-21 2-30zm38 0-8-3c3 10 4 21 3 33h7z") +
  path(`hair-${rank}`, HAIR[rank]) +
  path("skin", "M39 69h22v12c0 6-3 10-6 12v5c-2 5-8 5-10 0v-5c-3-2-6-6-6-12z") +
  (rank === "K" ? path("hair-K", BEARD) : "") +
  path("features", "M43 77q2 2 4 0m6 0q2 2 4 0M47.5 88q2.5 1.5 5 0") +
  path(rank === "J" ? "robe" : "gilt", HEADWEAR[rank], "translate(16 13.5) scale(.68)") +
  pips("emblem", suit, 17, [[50, 118]]);

function picture(rank: string, suit: string): string {
  if (rank in PIPS) return pattern(rank, suit);
  const medal = '<circle class="frame" cx="50" cy="86" r="38"/>' + pips("", suit, 48, [[50, 86]]);
  return `<g class="picture">${rank === "A" ? medal : portrait(rank, suit)}</g>`;
}

function drawing(viewBox: string, shapes: string): Element {
  const holder = document.createElement("div");
  holder.innerHTML =
    `<svg viewBox="${viewBox}" preserveAspectRatio="xMidYMin" aria-hidden="true">${shapes}</svg>`;
  return holder.children[0];
}

/**
 * A small card has its rank and suit as large as they go, over one pip. A large one has a picture.
 */
export function cardFace(card: string, large: boolean) {
  const [rank, suit] = card;
  const index = path("rank", NUMERALS[rank]);
  if (card === MASKED) return drawing("0 0 100 140", index);
  const body = large ? picture(rank, suit) : path("picture pip", SUITS[suit]);
  return drawing("0 0 100 140", `${index}${path("suit", SUITS[suit])}${body}`);
}

export const suitIcon = (suit: string) => drawing("0 0 100 100", path("suit-icon", SUITS[suit]));
