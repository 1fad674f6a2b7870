/** A race's settings in words, and what is new in them. */

import { count, duration, isSprint } from "../../common/format.ts";
import { page } from "../../common/page.ts";

const WATCHING: Record<string, string> = {
  masked: "masked boards",
  open: "open boards",
  progress: "standings only",
};

const goalOf = (race: Api.Race) =>
  isSprint(race) ? `first to ${count(race.target, "card")}` : "all 104 cards";

/** @param race In a word or two. */
export const formatOf = (race: Api.Race) =>
  isSprint(race) ? `Sprint to ${race.target}` : race.restarts ? "Full game" : "By the book";

/** @param race Its format, in a sentence. */
export function sentenceOf(race: Api.Race) {
  const otherwise = race.seed_chosen ? "a chosen deal" : "any deal";
  const deal = race.winnable ? "a deal that can be won" : otherwise;
  const tries = race.restarts ? "starting over" : "one try";
  const clock = race.time_limit ? `in ${duration(race.time_limit)}` : "and no clock";
  const name = isSprint(race) ? "Sprint" : formatOf(race);
  return `${name}: ${goalOf(race)}, on ${deal}, with ${tries}, ${clock}.`;
}

export const arrangementsOf = ({ seats, countdown, listed }: Api.Race) => [
  count(seats, "seat"),
  countdown ? `a countdown of ${duration(countdown)}` : "no countdown",
  listed ? "shown on the front page" : "not on the front page",
];

const termsOf = (race: Api.Race) => [
  page.variants[race.variant],
  goalOf(race),
  race.restarts ? "starting over" : "no starting over",
  race.idle_limit ? `an idle limit of ${duration(race.idle_limit)}` : "no idle limit",
  race.worry_back ? "worrying back" : "no worrying back",
  `${race.undo === "off" ? "no" : race.undo} undo`,
  race.time_limit ? duration(race.time_limit) : "no clock",
  `${WATCHING[race.watch]} for spectators`,
  race.rated ? "rated" : "not rated",
  race.together ? "one shared board" : "a board each",
  ...arrangementsOf(race),
];

const dealAskedFor = ({ winnable, grade, seed_chosen }: Api.Race) =>
  `${winnable} ${grade} ${seed_chosen}`;

/** Such as "Rank and File, 4 seats", or nothing. */
export function changesOf(race: Api.Race, before: Api.Race): string {
  if (race.status !== "lobby") return "";
  const old = termsOf(before);
  const changed = termsOf(race).filter((term, index) => term !== old[index]);
  // Finding the deal that was asked for is no change.
  const dealtAnew = before.commitment && race.commitment !== before.commitment;
  if (dealtAnew || dealAskedFor(race) !== dealAskedFor(before)) changed.push("another deal");
  return changed.join(", ");
}
