/** The cards' faces, 100 by 140. faces.css places the index, and adds the courts' pictures. */

import { MASKED } from "./board.ts";
import { NUMERALS } from "./numerals.ts";

/** Each in a square of 100, in relative steps from its corner. */
export const SUITS: Record<string, string> = {
  C: "m50 0a21 21 0 1 1-.1 0zm-29 39a21 21 0 1 1-.1 0zm58 0a21 21 0 1 1-.1 0z" +
    "m-37-1h16q-4 17 8 11v20l-12-6c1 17 5 27 14 35h-36c9-8 13-18 14-35l-12 6v-20q12 6 8-11z",
  D: "m50 0q18 28 41 50-23 22-41 50-18-28-41-50 23-22 41-50z",
  H: "m50 97c-12-21-47-39-47-67 0-28 38-33 47-5 9-28 47-23 47 5 0 28-35 46-47 67z",
  S: "m50 0c12 21 45 36 45 59 0 24-31 28-41 10 1 14 5 22 13 29h-34c8-7 12-15 13-29" +
    "-10 18-41 14-41-10 0-23 33-38 45-59z",
};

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
  const size = sides.length > 3 ? 20 : sides.length ? 23 : 26;
  const line = (x: number, heights: number[]): number[][] =>
    heights.map((height) => [x, 44 + size / 2 + height * (87 - size)]);
  return pips("picture", suit, size, [...line(25, sides), ...line(50, middle), ...line(75, sides)]);
}

/** An ace's pip lies in a ring of rays. */
const medal = (suit: string): string =>
  '<g class="picture"><circle class="rays" cx="50" cy="86" r="39" pathLength="48"/>' +
  `<circle class="ring" cx="50" cy="86" r="34"/>${pips("", suit, 45, [[50, 85]])}</g>`;

function picture(rank: string, suit: string, large: boolean): string {
  if ("JQK".includes(rank)) return "";
  if (!large) return path("picture pip", SUITS[suit]);
  return rank === "A" ? medal(suit) : pattern(rank, suit);
}

function drawing(viewBox: string, shapes: string): Element {
  const holder = document.createElement("div");
  holder.innerHTML =
    `<svg viewBox="${viewBox}" preserveAspectRatio="xMidYMin" aria-hidden="true">${shapes}</svg>`;
  return holder.children[0];
}

/** Under its index, a small card has one pip, and a large one has them all. */
export function cardFace(card: string, large: boolean) {
  const [rank, suit] = card;
  const index = path("rank", NUMERALS[rank]);
  if (card === MASKED) return drawing("0 0 100 140", index);
  const body = picture(rank, suit, large) + path("large-rank", NUMERALS[rank]);
  return drawing("0 0 100 140", `${index}${path("suit", SUITS[suit])}${body}`);
}

export const suitIcon = (suit: string) => drawing("0 0 100 100", path("suit-icon", SUITS[suit]));
