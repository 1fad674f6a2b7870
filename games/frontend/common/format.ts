/** Times, amounts and outcomes in words. */

import { isolate } from "@/emperor_site/frontend/bidi.ts";
import {
  formatNumber,
  gettext,
  ngettext,
  npgettext,
  pgettext,
} from "@/emperor_site/frontend/i18n.ts";
import { formatTenths, ordinal } from "@/emperor_site/frontend/intl.ts";
import { listOf, type Named, nameOf } from "./players.ts";

const ALL_CARDS = 104;
/** The last minute, which the clock and a highlight both mark. */
export const LAST_SECONDS = 60;
/** More people than this are counted, and not named. */
export const MOST_NAMED = 3;

const ENDINGS: Partial<Record<Api.Standing["status"], string>> = {
  won: gettext("Won"),
  lost: gettext("Out of moves"),
  resigned: gettext("Stopped"),
  timed_out: gettext("Out of time"),
  voided: gettext("Voided"),
  cancelled: gettext("Cancelled"),
};

const STOP_REASONS: Record<NonNullable<Api.Standing["stop_reason"]>, string> = {
  idle: gettext("Stopped for making no move"),
  away: gettext("Stopped after losing the connection"),
  absent: gettext("Never came"),
  removed: gettext("Left the site"),
};

export const placeName = (place: number | null | undefined) => place ? ordinal(place) : "–";

export const placeAmong = (place: number, size: number) =>
  gettext("%(place)s of %(size)s", { place: ordinal(place), size });

export const cardCount = (count: number) =>
  npgettext("amount", "%(count)s card", "%(count)s cards", count);

export const playerCount = (count: number) =>
  npgettext("amount", "%(count)s player", "%(count)s players", count);

export const namesOrCount = (people: Named[]) =>
  people.length > MOST_NAMED ? playerCount(people.length) : listOf(people);

export const duration = (seconds: number) =>
  seconds % 60
    ? npgettext("amount", "%(count)s second", "%(count)s seconds", seconds)
    : npgettext("amount", "%(count)s minute", "%(count)s minutes", seconds / 60);

/** Whole seconds as 4:05, or 1:04:05. */
export function clockFace(seconds: number) {
  const hours = Math.floor(seconds / 3600);
  const parts = [...hours ? [hours] : [], Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** A time on the race clock, in whole seconds. */
export const clockAt = (ms: number) => clockFace(Math.floor(ms / 1000));

/** To the tenth of a second, since it decides places. */
export const raceTime = (ms: number) =>
  clockAt(ms) + formatTenths(Math.floor(ms / 100) % 10 / 10).slice(1);

export const isSprint = ({ target }: { target: number }) => target < ALL_CARDS;

/** How a game ended, or nothing while it goes on. Many reach a sprint's line, and only one wins. */
export function endingOf({ status, stop_reason }: Api.Standing, race: Api.Race) {
  if (status === "won" && isSprint(race)) return pgettext("a player, at the line", "Finished");
  const wasStopped = stop_reason && (status === "resigned" || status === "timed_out");
  return wasStopped ? STOP_REASONS[stop_reason] : ENDINGS[status] ?? "";
}

/** A game's time at the finish line, or else its best. */
export const resultOf = (row: Api.Standing | Api.FieldRow) =>
  row.status === "won" ? raceTime(row.best_ms) : cardCount(row.best);

/** The headline of a finished race. Of a heat, `rows` are the whole field's. */
export function verdictOf(race: Api.Race, rows: Api.Standing[] | Api.FieldRow[] = race.standings) {
  const first = rows.filter(({ place }) => place === 1);
  if (!first.length) return gettext("The race is over");
  const [{ best, status }] = first;
  if (first.length > 1) {
    const names = namesOrCount(first);
    if (!race.together) return gettext("%(names)s share first place", { names });
    if (status === "won") return gettext("%(names)s won together", { names });
    return ngettext(
      "%(names)s reached %(count)s card together",
      "%(names)s reached %(count)s cards together",
      best,
      { names },
    );
  }
  const name = nameOf(first[0]);
  if (status === "won" && isSprint(race)) {
    return gettext("%(name)s wins in %(time)s", { name, time: resultOf(first[0]) });
  }
  if (best === ALL_CARDS) return gettext("%(name)s wins with all 104 cards", { name });
  return race.standings.length > 1
    ? ngettext("%(name)s wins with %(count)s card", "%(name)s wins with %(count)s cards", best, {
      name,
    })
    : ngettext(
      "%(name)s finished with %(count)s card",
      "%(name)s finished with %(count)s cards",
      best,
      { name },
    );
}

/** Such as "+12" or "−7". */
export const signed = (change: number) =>
  isolate((change < 0 ? "−" : "+") + formatNumber(Math.abs(change)));
