/** What is new in a lobby's settings, in words. */

import { count, duration } from "../../common/format.js";
import { page } from "../../common/page.js";

/** @type {Record<string, string>} */
const WATCHING = { masked: "masked boards", open: "open boards", progress: "standings only" };

/** @param {Api.Race} race */
export const arrangementsOf = ({ seats, countdown, listed }) => [
  count(seats, "seat"),
  countdown ? `a countdown of ${duration(countdown)}` : "no countdown",
  listed ? "shown on the front page" : "not on the front page",
];

/** @param {Api.Race} race */
const termsOf = (race) => [
  page.variants[race.variant],
  race.worry_back ? "worrying back" : "no worrying back",
  `${race.undo === "off" ? "no" : race.undo} undo`,
  race.time_limit ? duration(race.time_limit) : "no clock",
  `${WATCHING[race.watch]} for spectators`,
  race.rated ? "rated" : "not rated",
  race.together ? "one shared board" : "a board each",
  ...arrangementsOf(race),
];

/** @param {Api.Race} race */
const dealAskedFor = ({ winnable, grade, seed_chosen }) => `${winnable} ${grade} ${seed_chosen}`;

/** @type {(race: Api.Race, before: Api.Race) => string} Such as "Rank and File, 4 seats", or nothing. */
export function changesOf(race, before) {
  if (race.status !== "lobby") return "";
  const old = termsOf(before);
  const changed = termsOf(race).filter((term, index) => term !== old[index]);
  // Finding the deal that was asked for is no change.
  const dealtAnew = before.commitment && race.commitment !== before.commitment;
  if (dealtAnew || dealAskedFor(race) !== dealAskedFor(before)) changed.push("another deal");
  return changed.join(", ");
}
