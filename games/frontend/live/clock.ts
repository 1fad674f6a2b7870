/** The server's time. The device's own date is never read, since it may be wrong or be changed. */

export class ServerClock {
  #offset = 0;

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

/** On the race clock. */
export const elapsedMs = ({ race, clock }: { race: Api.Race; clock: { now: number } }): number =>
  clock.now - Date.parse(race.starts_at ?? "");
