/** Something other than a race that the page follows. Its socket brings the fields that change. */

import { ServerClock } from "./clock.js";
import { Link } from "./link.js";

/** @template Fields */
export class Feed {
  /** @type {"connecting" | "connected" | "reconnecting" | "gone"} */
  connection = "connecting";
  clock = new ServerClock();
  /** @type {Fields} */
  fields;
  /** @type {{reconnect: () => void}} */
  #link;

  /**
   * @param {string} route Under /ws/v1/.
   * @param {Fields} fields To start from.
   * @param {() => void} onChange
   * @param {number} [finalCode]
   */
  constructor(route, fields, onChange, finalCode) {
    this.fields = fields;
    /** @param {{type: string, now?: string} & Partial<Fields>} message */
    const hear = ({ type, now, ...changed }) => {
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
