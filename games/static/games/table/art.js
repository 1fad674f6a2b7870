/** The cards' faces, 100 by 140. Ranks are strokes, not text, so that no font can change them. */

import { RANKS } from "./board.js";

/** @type {Record<string, string>} Each in a square of 100. */
const SUITS = {
  C: "M50 2a22 22 0 0 1 16 37 22.5 22.5 0 1 1-12 30c1 14 5 22 13 29H33c8-7 12-15 13-29" +
    "a22.5 22.5 0 1 1-12-30A22 22 0 0 1 50 2z",
  D: "M50 0q18 28 41 50-23 22-41 50Q32 72 9 50 32 28 50 0z",
  H: "M50 97C38 76 3 58 3 30 3 2 41-3 50 25 59-3 97 2 97 30c0 28-35 46-47 67z",
  S: "M50 0c12 21 45 36 45 59 0 24-31 28-41 10 1 14 5 22 13 29H33c8-7 12-15 13-29C36 87 5 83 5 59" +
    " 5 36 38 21 50 0z",
};

/** @type {Record<string, string>} Each 32 high. */
const NUMERALS = {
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
};

/** @type {Record<string, string>} A cap, a tiara and a crown. */
const HEADWEAR = {
  J: "M29 76c-3-14 12-20 26-17 5-8 13-11 23-10-2 8-7 12-14 14 6 3 8 8 7 13zm0 3h42v5H29z",
  Q: "m30 76-7-18 13 9 2-14 8 12 4-16 4 16 8-12 2 14 13-9-7 18zm0 3h40v5H30z",
  K: "m28 76-5-21 16 11 9-10v-3h-4v-4h4v-4h4v4h4v4h-4v3l9 10 16-11-5 21zm0 3h44v5H28z",
};

const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");

/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} card */
export const cardName = ([rank, suit]) =>
  `${RANK_NAMES[RANKS.indexOf(rank)]} of ${SUIT_NAMES[suit]}`;

/**
 * @param {string} viewBox
 * @param {Record<string, string | undefined>} paths Outlines by class name.
 */
function drawing(viewBox, paths) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  for (const [name, outline] of Object.entries(paths)) {
    if (!outline) continue;
    const path = svg.appendChild(document.createElementNS(namespace, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", outline);
  }
  return svg;
}

/** @param {string} card */
export const cardFace = ([rank, suit]) =>
  drawing("0 0 100 140", {
    "card-rank": NUMERALS[rank],
    "card-suit": SUITS[suit],
    "card-headwear": HEADWEAR[rank],
    "card-pip": SUITS[suit],
  });

/** @param {string} suit */
export const suitIcon = (suit) => drawing("0 0 100 100", { "suit-icon": SUITS[suit] });
