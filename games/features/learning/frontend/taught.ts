/** Which tips this browser's reader has had, from the lesson or in a game. */

import { recall, remember } from "@/games/frontend/common/storage.js";

const KEY = "taught";
/** @type {Record<string, string[]>} The tips that each lesson makes needless. */
const COVERED = {
  emperor: ["build", "buried", "one at a time"],
  "rank-and-file": ["runs"],
  "forty-thieves": ["build in suit"],
};

/** @returns {string[]} */
export const taught = () => recall(KEY)?.split(",") ?? [];

/** @param {string[]} tips */
export const noteAsTold = (...tips) => remember(KEY, [...new Set([...taught(), ...tips])].join());

/** @param {string} variant */
export const noteAsTaught = (variant) => noteAsTold(...COVERED[variant]);

export const hasHadTheLesson = () => COVERED.emperor.every((tip) => taught().includes(tip));
