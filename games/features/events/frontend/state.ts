/** An event as its socket sends it, and what follows from that. */

import { site } from "@/games/frontend/common/site.ts";
import type { Clock } from "@/games/frontend/live/clock.ts";
import type { Connection } from "@/games/frontend/live/link.ts";

const HOUR_MS = 3600 * 1000;
/** For so long after its start, an evening's podium is shown before the next evening. */
const RECENT_MS = 12 * HOUR_MS;

export interface LiveEvent extends Omit<Api.Event, "url"> {
  /** The reader's key, if the event knows them. */
  you: string | null;
  reads_chat: boolean;
  chat: Api.Remark[];
  /** Of a round that has heats. Like the other lists, its standings may be short. */
  field: Api.Field | null;
}

/** What an event's components are functions of. */
export interface EventView {
  event: LiveEvent;
  connection: Connection;
  clock: Clock;
}

export const isInRound = ({ race_status }: LiveEvent) =>
  race_status === "countdown" || race_status === "running";

/** A cancelled event's last round is played out. */
export const isRunning = (event: LiveEvent) => event.status === "running" || isInRound(event);

export const isOver = ({ status }: LiveEvent) => status === "finished" || status === "cancelled";

export const isOwner = ({ owner, you }: LiveEvent) => owner !== null && owner === you;

export const isOrganiser = (event: LiveEvent) =>
  isOwner(event) || event.organisers.includes(event.you ?? "");

export const ownEntry = ({ entrants, you }: LiveEvent) =>
  entrants.find(({ player }) => player === you);

export const ownRow = ({ standings, you }: LiveEvent) =>
  standings.find(({ player }) => player === you);

export const roundSettings = (event: LiveEvent) => ({
  ...site.default_settings,
  ...event.race_settings,
});

/** Whether a round may start so soon that it matters who is there. */
export const isNear = ({ event: { next_round_at }, clock }: EventView) =>
  next_round_at === null || Date.parse(next_round_at) - clock.now < HOUR_MS;

export const awaitsARound = (view: EventView) =>
  ownEntry(view.event) !== undefined && !isOver(view.event) && isNear(view);

/** Whether the reader waits for an organiser's yes. */
export const isWaiting = ({ waiting, you }: LiveEvent) =>
  waiting.some(({ player }) => player === you);

/** Whether the reader is in the event, or has asked to be. */
export const hasJoined = (event: LiveEvent) => ownEntry(event) !== undefined || isWaiting(event);

/** Whether the running evening's final has yet to begin, so that its table has a cut. */
export const awaitsAFinal = (event: LiveEvent) =>
  event.status === "running" && event.final !== null && !event.is_final;

/** Whether the final is the next round, or the running one. */
export const isTimeForTheFinal = (event: LiveEvent) =>
  event.final_is_next || event.is_final && isInRound(event);

export const finalistsOf = ({ standings }: LiveEvent) =>
  standings.filter(({ finalist }) => finalist);

/** The code of the race in which the reader has a game to play. */
export function ownRound(event: LiveEvent) {
  const entry = ownEntry(event);
  return entry?.playing ? entry.race : null;
}

/** The latest evening, if it is over and has a table. */
export const finishedEvening = (event: LiveEvent) =>
  !isRunning(event) && event.standings.length ? event.evenings.at(-1) : undefined;

export function hasJustEnded(view: EventView) {
  const { event, clock } = view;
  const evening = finishedEvening(event);
  const nextIsNear = event.waits_until !== null || event.next_round_at !== null && isNear(view);
  return evening !== undefined && clock.now - Date.parse(evening.began_at) < RECENT_MS &&
    !nextIsNear;
}

/** Those whose tables are final, the latest first. */
export const pastEvenings = (event: LiveEvent) =>
  event.evenings.slice(0, isRunning(event) ? -1 : undefined).reverse();

/** Whether any of these rows is behind the one above it on the same points, with no final. */
export const hasBrokenTie = (rows: Api.EveningRow[]) =>
  rows.some(({ points, place }, index) =>
    points === rows[index - 1]?.points && place !== rows[index - 1].place &&
    rows[index - 1].final_place === null
  );

/** Not if they were level in it, and the table then put them lower. */
export const isPlacedByFinal = ({ place, final_place }: Api.EveningRow) => place === final_place;

/** Of a short list by place, the indexes of the rows above which some are left out. */
export function gapsIn(rows: { place: number }[]) {
  let position = 0;
  return rows.flatMap(({ place }, index) => {
    const isGap = place > ++position;
    position = Math.max(position, place);
    return isGap ? [index] : [];
  });
}
