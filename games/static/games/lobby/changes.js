/** Which of a lobby's settings have changed, in words. */

/** @typedef {import("../live/types.js").Race} Race */

/** @type {Partial<Record<keyof Race, string>>} */
const SETTINGS = {
  variant: "variant",
  worry_back: "worrying back",
  undo: "undo",
  seats: "seats",
  time_limit: "time limit",
  countdown: "countdown",
  listed: "front page listing",
  watch: "what spectators see",
  winnable: "deal",
  grade: "deal",
  seed_chosen: "deal",
  rated: "rating",
  together: "playing together",
};

/** @type {(race: Race, before: Race) => string} Such as "variant, countdown", or nothing. */
export function changesOf(race, before) {
  if (race.status !== "lobby") return "";
  const settings = /** @type {(keyof Race)[]} */ (Object.keys(SETTINGS));
  const changed = settings.filter((key) => race[key] !== before[key]).map((key) => SETTINGS[key]);
  // Finding the deal that was asked for is no change.
  if (before.commitment && race.commitment !== before.commitment) changed.push("deal");
  return [...new Set(changed)].join(", ");
}
