/** An event's times and results in words. Times are in the reader's own zone. */

import { gettext, ngettext, npgettext } from "@/emperor_site/frontend/i18n.ts";
import {
  andList,
  formatHour,
  labels,
  ordinal,
  readerLocale,
} from "@/emperor_site/frontend/intl.ts";
import {
  clockFace,
  MOST_NAMED,
  namesOrCount,
  placeAmong,
  playerCount,
} from "@/games/frontend/common/format.ts";
import { listOf } from "@/games/frontend/common/players.ts";
import {
  awaitsAFinal,
  type EventView,
  hasBrokenTie,
  isInRound,
  isNear,
  isOver,
  isTimeForTheFinal,
  type LiveEvent,
  ownRow,
} from "./state.ts";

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

export function describePastEvening({ leaders, players }: Api.Evening) {
  if (leaders.length > MOST_NAMED) {
    return ngettext(
      "%(winners)s of %(count)s player shared the title",
      "%(winners)s of %(count)s players shared the title",
      players,
      { winners: leaders.length },
    );
  }
  const winners = leaders.length
    ? gettext("Won by %(names)s", { names: listOf(leaders) })
    : gettext("Won by nobody");
  return labels(winners, playerCount(players));
}

export function describeChampion(evening: Api.Evening) {
  const names = namesOrCount(evening.leaders);
  if (!names) return gettext("Nobody is the champion");
  return evening.leaders.length > 1
    ? gettext("%(names)s share the title", { names })
    : gettext("%(name)s is the champion", { name: names });
}

/** How the event stands while no countdown is running. */
export function describeStatus(event: LiveEvent) {
  const { status, round, rounds: total } = event;
  if (isInRound(event)) {
    if (status === "cancelled") return gettext("Cancelled, so this round is the last");
    if (event.race_status === "countdown") {
      return event.is_final
        ? gettext("The final is starting")
        : gettext("Round %(number)s of %(total)s is starting", { number: round, total });
    }
    return event.is_final
      ? gettext("The final is under way")
      : gettext("Round %(number)s of %(total)s is under way", { number: round, total });
  }
  if (status === "cancelled") return gettext("This event was cancelled");
  if (status === "finished") {
    return event.evenings.length ? gettext("This event is over") : gettext("Nobody came");
  }
  if (status === "running" && event.held) {
    return event.final_is_next
      ? gettext("The organiser will start the final")
      : gettext("The organiser will start round %(number)s", { number: round + 1 });
  }
  if (status === "running") {
    if (event.final_is_next) return gettext("The final starts when its players are here");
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
  const isMoved = event.changed_evenings.some((one) => one.starts_at === starts_at);
  return isWeekly && !isMoved
    ? gettext("%(day)s at %(hour)s, your time, and then every week", values)
    : gettext("%(day)s at %(hour)s, your time", values);
}

export function describeEntrants(view: EventView) {
  const { entrants, there } = view.event.counts;
  if (!entrants || !isNear(view)) return playerCount(entrants);
  return ngettext(
    "%(count)s player, %(here)s here",
    "%(count)s players, %(here)s here",
    entrants,
    { here: there },
  );
}

/** Null if no team has scored. */
export function describeWinningTeam(teams: Api.TeamRow[]) {
  const first = teams.filter(({ place, points }) => place === 1 && points > 0);
  const names = andList(first.map(({ name }) => name));
  if (!first.length) return null;
  return first.length > 1
    ? gettext("The winning teams are %(names)s.", { names })
    : gettext("The winning team is %(name)s.", { name: names });
}

/** With the table's size, where the page does not show all of it. */
export const ownPlace = ({ counts, standings }: LiveEvent, { place }: Api.EveningRow) =>
  standings.length < counts.standings ? placeAmong(place, counts.standings) : ordinal(place);

/** Whether the reader is through to the final. Nothing, while that is not in question. */
export function describeOwnCut(event: LiveEvent) {
  const row = ownRow(event);
  if (isTimeForTheFinal(event)) {
    if (!row?.finalist) return gettext("You are not in the final, but you can watch it.");
    return event.is_final
      ? gettext("You are in the final.")
      : gettext("You are through to the final.");
  }
  if (!row || !awaitsAFinal(event)) return "";
  if (row.finalist) return gettext("As it stands, you go through to the final.");
  const last = event.standings.findLast(({ finalist }) => finalist);
  if (!last || last.place >= row.place) return "";
  return last.points === row.points
    ? gettext("You are just below the cut for the final, on level points.")
    : ngettext(
      "You are %(count)s point below the cut for the final.",
      "You are %(count)s points below the cut for the final.",
      last.points - row.points,
    );
}

/** In two halves, as the big screen has it for reading aloud. */
export const shortCode = ({ short_code: code }: LiveEvent) =>
  `${code.slice(0, 3)}\u00a0${code.slice(3)}`.toUpperCase();

export const pointCount = (points: number) =>
  npgettext("amount", "%(count)s point", "%(count)s points", points);

export const describeNoEntrants = ({ counts: { waiting } }: LiveEvent) =>
  waiting
    ? ngettext(
      "Nobody yet. %(count)s waits to be let in.",
      "Nobody yet. %(count)s wait to be let in.",
      waiting,
    )
    : gettext("Nobody yet. Send the link round.");

export const describeRoundScoring = () =>
  gettext("A round gives one point, and one for each rival beaten.");

/** Beside the title of a table of teams. */
export const describeCounting = ({ team_counts }: LiveEvent) =>
  ngettext(
    "The best %(count)s counts in each round",
    "The best %(count)s count in each round",
    team_counts,
  );

export const describeTeamScoring = ({ team_counts }: LiveEvent) =>
  ngettext(
    "In each round, a team scores the points of its best %(count)s player.",
    "In each round, a team scores the points of its best %(count)s players.",
    team_counts,
  );

export const tableTitle = (event: LiveEvent) =>
  event.status === "running"
    ? gettext("After round %(number)s", { number: event.round - Number(isInRound(event)) })
    : gettext("The evening’s table");

export const explainTies = (rows: Api.EveningRow[]) =>
  hasBrokenTie(rows) && gettext("Level points go by first places, and then by cards.");
