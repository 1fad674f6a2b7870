/** A race's settings in words. Each has a short phrase, and a sentence lists several of those. */

import { gettext, ngettext, npgettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { commaList } from "@/emperor_site/frontend/intl.ts";
import { duration, isSprint } from "../common/format.ts";
import { type Settings, variantName } from "../common/site.ts";
import { isPractice } from "./scene.ts";

const UNDO: Record<Api.Race["undo"], string> = {
  off: pgettext("setting", "no undo"),
  safe: pgettext("setting", "safe undo"),
  free: pgettext("setting", "free undo"),
};

const WATCH: Record<Api.Race["watch"], string> = {
  masked: pgettext("setting", "masked boards for spectators"),
  open: pgettext("setting", "open boards for spectators"),
  progress: pgettext("setting", "standings only for spectators"),
};

const goalOf = (race: Settings) =>
  isSprint(race)
    ? npgettext("setting", "first to %(count)s card", "first to %(count)s cards", race.target)
    : pgettext("setting", "all 104 cards");

export function formatName(race: Settings) {
  if (isSprint(race)) return pgettext("setting", "Sprint to %(target)s", { target: race.target });
  return race.restarts ? pgettext("setting", "Full game") : pgettext("setting", "By the book");
}

/** The label after the variant's name, for a game that is not the whole one. */
export function shortGameLabel(race: Api.Race) {
  return isPractice(race) ? gettext("Practice") : isSprint(race) && formatName(race);
}

/** Such as "round 2", for a race of an event. */
export function roundName({ round, is_final }: Api.Race) {
  if (is_final) return gettext("the final");
  return round !== null && gettext("round %(number)s", { number: round });
}

export function describeFormat(race: Settings & { seed_chosen?: boolean }) {
  const otherDeal = race.seed_chosen
    ? pgettext("setting", "on a chosen deal")
    : pgettext("setting", "on any deal");
  const settings = commaList([
    goalOf(race),
    race.winnable ? pgettext("setting", "on a deal that can be won") : otherDeal,
    race.restarts ? pgettext("setting", "with starting over") : pgettext("setting", "with one try"),
    race.time_limit
      ? pgettext("setting", "in %(time)s", { time: duration(race.time_limit) })
      : pgettext("setting", "and no clock"),
  ]);
  const format = isSprint(race) ? pgettext("setting", "Sprint") : formatName(race);
  // Translators: "Sprint: first to 20 cards, on any deal, with one try, in 5 minutes."
  return gettext("%(format)s: %(settings)s.", { format, settings });
}

/** The few labels that say what a race is, and whatever a player should know before sitting down. */
export const summaryOf = (race: Settings & { seed_chosen?: boolean; together?: boolean }) => [
  isSprint(race)
    ? ngettext("First to %(count)s card", "First to %(count)s cards", race.target)
    : gettext("All 104 cards"),
  race.variant !== "emperor" && variantName(race.variant),
  race.time_limit !== null && duration(race.time_limit),
  race.rated && gettext("Rated"),
  Boolean(race.together) && gettext("Together"),
  Boolean(race.seed_chosen) && gettext("Chosen deal"),
];

export const arrangementsOf = ({ seats, countdown, listed }: Api.Race) => [
  npgettext("setting", "%(count)s seat", "%(count)s seats", seats),
  countdown
    ? pgettext("setting", "a countdown of %(time)s", { time: duration(countdown) })
    : pgettext("setting", "no countdown"),
  listed
    ? pgettext("setting", "shown on the front page")
    : pgettext("setting", "not on the front page"),
];

const allSettingsOf = (race: Api.Race) => [
  variantName(race.variant),
  goalOf(race),
  race.restarts ? pgettext("setting", "starting over") : pgettext("setting", "no starting over"),
  race.idle_limit
    ? pgettext("setting", "an idle limit of %(time)s", { time: duration(race.idle_limit) })
    : pgettext("setting", "no idle limit"),
  race.worry_back ? pgettext("setting", "worrying back") : pgettext("setting", "no worrying back"),
  UNDO[race.undo],
  race.time_limit ? duration(race.time_limit) : pgettext("setting", "no clock"),
  WATCH[race.watch],
  race.rated ? pgettext("setting", "rated") : pgettext("setting", "not rated"),
  race.together ? pgettext("setting", "one shared board") : pgettext("setting", "a board each"),
  race.grace === null
    ? pgettext("setting", "the whole clock after a win")
    : pgettext("setting", "%(time)s after a win", { time: duration(race.grace) }),
  ...arrangementsOf(race),
];

const dealAskedFor = ({ winnable, grade, seed_chosen }: Api.Race) =>
  `${winnable} ${grade} ${seed_chosen}`;

/** Such as "Rank and File, 4 seats", or nothing. */
export function changedSettings(race: Api.Race, before: Api.Race) {
  if (race.status !== "lobby") return "";
  const old = allSettingsOf(before);
  const changed = allSettingsOf(race).filter((setting, index) => setting !== old[index]);
  // Finding the deal that was asked for is no change.
  const wasDealtAgain = before.commitment && race.commitment !== before.commitment;
  if (wasDealtAgain || dealAskedFor(race) !== dealAskedFor(before)) {
    changed.push(pgettext("setting", "another deal"));
  }
  return commaList(changed);
}
