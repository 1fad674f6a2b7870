/** An event's times and results in words. Times are in the reader's own zone. */

import { gettext, ngettext, npgettext } from "@/emperor_site/frontend/i18n.ts";
import { formatHour, readerLocale } from "@/emperor_site/frontend/intl.ts";
import { clockFace, MOST_NAMED, playerCount } from "@/games/frontend/common/format.ts";
import { listOf } from "@/games/frontend/common/players.ts";
import { type EventView, isInRound, isNear, isOver, type LiveEvent } from "./state.ts";

const [HOUR, DAY] = [3600, 86400];

export const dayOf = (time: string) =>
  new Date(time).toLocaleDateString(readerLocale, {
    weekday: "long",
    day: "numeric",
    month: "long",
  });

export function timeLeft(seconds: number) {
  if (seconds < DAY) return clockFace(seconds);
  const [days, hours] = [Math.floor(seconds / DAY), Math.floor(seconds % DAY / HOUR)];
  return hours
    ? npgettext("amount", "%(count)s day %(hours)s h", "%(count)s days %(hours)s h", days, {
      hours,
    })
    : npgettext("amount", "%(count)s day", "%(count)s days", days);
}

const winnersOf = ({ leaders }: Api.Evening) =>
  leaders.length > MOST_NAMED ? playerCount(leaders.length) : listOf(leaders);

export const describeWinners = (evening: Api.Evening) =>
  evening.leaders.length
    ? gettext("Won by %(names)s", { names: winnersOf(evening) })
    : gettext("Won by nobody");

export function describeChampion(evening: Api.Evening) {
  const names = winnersOf(evening);
  if (!names) return gettext("Nobody is the champion");
  return evening.leaders.length > 1
    ? gettext("%(names)s share the title", { names })
    : gettext("%(name)s is the champion", { name: names });
}

/** How the event stands while no countdown is running. */
export function describeStatus(event: LiveEvent) {
  const { status, round, rounds: total } = event;
  if (isInRound(event)) {
    return status === "cancelled"
      ? gettext("Cancelled, so this round is the last")
      : gettext("Round %(number)s of %(total)s is under way", { number: round, total });
  }
  if (status === "cancelled") return gettext("This event was cancelled");
  if (status === "finished") {
    return event.evenings.length ? gettext("This event is over") : gettext("Nobody came");
  }
  if (status === "running") {
    return gettext("Round %(number)s of %(total)s starts when a player is here", {
      number: round + 1,
      total,
    });
  }
  return event.waits_until
    ? gettext("It starts when a player is here")
    : gettext("It starts when the organiser says");
}

export function describeDate(event: LiveEvent) {
  const { starts_at, status, evenings } = event;
  const isWeekly = event.repeat === "weekly" && !isOver(event);
  if (!starts_at) {
    return isWeekly ? gettext("Every week, on the day and at the hour that it first starts") : "";
  }
  if (status === "running") return isWeekly ? gettext("Every week") : "";
  if (isOver(event)) return evenings.length ? dayOf(evenings[evenings.length - 1].began_at) : "";
  const values = { day: dayOf(starts_at), hour: formatHour(new Date(starts_at)) };
  return isWeekly
    ? gettext("%(day)s at %(hour)s, your time, and then every week", values)
    : gettext("%(day)s at %(hour)s, your time", values);
}

export function describeEntrants(view: EventView) {
  const { entrants } = view.event;
  if (!entrants.length || !isNear(view)) return playerCount(entrants.length);
  return ngettext(
    "%(count)s player, %(here)s here",
    "%(count)s players, %(here)s here",
    entrants.length,
    {
      here: entrants.filter(({ there }) => there).length,
    },
  );
}

export const tableTitle = (event: LiveEvent) =>
  event.status === "running"
    ? gettext("After round %(number)s", { number: event.round - Number(isInRound(event)) })
    : gettext("The evening’s table");
