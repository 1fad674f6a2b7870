/** The server's time. The device's own date is never read, since it may be wrong or be changed. */

/** The number at which a countdown waits for players: the server's `LAST_SECONDS`. */
const HELD_AT_SECONDS = 2;

/** The server says that a race has begun or ended sooner than this, unless it is in trouble. */
const OVERDUE_MS = 3000;

/** Of a race, or of a round of heats. */
type Times = Pick<Api.Race, "starts_at" | "ends_at">;

export interface Clock {
  readonly now: number;
}

export class ServerClock implements Clock {
  #offset = 0;

  constructor(time?: string) {
    if (time) this.catchUp(time);
  }

  /** Milliseconds since 1970. */
  get now() {
    return performance.now() + this.#offset;
  }

  /**
   * Sets the clock by the answer to a ping.
   * @param roundTrip In milliseconds.
   */
  set(time: string, roundTrip: number) {
    this.#offset = Date.parse(time) + roundTrip / 2 - performance.now();
  }

  /** A message of unknown age proves only that it is no earlier than its time. */
  catchUp(time: string) {
    if (Date.parse(time) > this.now) this.set(time, 0);
  }
}

/** The time on a race's clock. */
export const elapsedMs = ({ starts_at }: Api.Race, clock: Clock) =>
  clock.now - Date.parse(starts_at ?? "");

/** In whole seconds, and never negative. */
export const secondsUntil = (time: string, clock: Clock) =>
  Math.max(0, Math.ceil((Date.parse(time) - clock.now) / 1000));

/** Negative after the start, and infinite until the start has been set. */
export function secondsToStart(race: Api.Race, clock: Clock) {
  const seconds = race.starts_at ? Math.ceil(-elapsedMs(race, clock) / 1000) : Infinity;
  return race.waits_for_players ? Math.min(seconds, race.countdown, HELD_AT_SECONDS) : seconds;
}

/** Null for a race with no time limit. It does not fall before the start. */
export function secondsLeft({ starts_at, ends_at }: Times, clock: Clock) {
  if (!starts_at || !ends_at) return null;
  return secondsUntil(ends_at, { now: Math.max(Date.parse(starts_at), clock.now) });
}

/** Whether the countdown or the race's time ran out a while ago, with no word from the server. */
export function isOverdue(
  { status, starts_at, ends_at }: Times & Pick<Api.Race, "status">,
  clock: Clock,
) {
  const due = status === "countdown" ? starts_at : status === "running" && ends_at;
  return Boolean(due && clock.now > Date.parse(due) + OVERDUE_MS);
}
