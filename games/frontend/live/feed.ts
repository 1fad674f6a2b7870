/** Something other than a race that the page follows. Its socket brings the fields that change. */

import { ServerClock } from "./clock.ts";
import { Link } from "./link.ts";

export class Feed<Fields> {
  connection: "connecting" | "connected" | "reconnecting" | "gone" = "connecting";
  clock = new ServerClock();
  fields: Fields;
  #link: { reconnect: () => void };

  /**
   * @param route Under /ws/v1/.
   * @param fields To start from.
   */
  constructor(route: string, fields: Fields, onChange: () => void, finalCode?: number) {
    this.fields = fields;
    const hear = ({ type, now, ...changed }: { type: string; now?: string } & Partial<Fields>) => {
      if (type === "error") return;
      if (now) this.clock.catchUp(now);
      this.connection = "connected";
      this.fields = { ...this.fields, ...changed };
      onChange();
    };
    this.#link = new Link(`/ws/v1/${route}`, {
      message: hear,
      pong: (time, roundTrip) => this.clock.set(time, roundTrip),
      lost: (final) => {
        this.connection = final ? "gone" : "reconnecting";
        onChange();
      },
    }, finalCode);
  }

  /** As whoever the browser's cookie says now. */
  reconnect() {
    this.#link.reconnect();
  }
}
