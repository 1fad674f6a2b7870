/** A socket that stays up: it notices when it has gone silent, and connects again by itself. */

/** @typedef {import("./types.js").Message} Message */

/**
 * @typedef {object} LinkHandlers
 * @property {(message: Message) => void} message
 * @property {(time: string, roundTrip: number) => void} pong
 * @property {(final: boolean) => void} lost `final` if there is nothing to connect to any more.
 */

const QUIET_MS = 3000;
const PONG_MS = 5000;
const CONNECT_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const NOT_FOUND = 4404;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** The one thing to do next if nothing is heard: ping, give up or connect again. */
  #timer = 0;
  #failures = 0;
  /** @type {number | null} When the ping that awaits its answer was sent. */
  #pinged = null;
  #url;
  #handlers;

  /**
   * @param {string} path
   * @param {LinkHandlers} handlers
   */
  constructor(path, handlers) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#handlers = handlers;
    const hurry = () => {
      if (!this.#socket && this.#timer) this.#connect();
    };
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
    this.#connect();
  }

  /** @param {object} message It is lost if the link is down. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #connect() {
    const socket = this.#socket = new WebSocket(this.#url);
    socket.onopen = () => this.#ping();
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code === NOT_FOUND);
    this.#after(CONNECT_MS, () => this.#drop());
  }

  #ping() {
    if (this.#pinged === null) {
      this.#pinged = performance.now();
      this.send({ type: "ping" });
    }
    this.#after(PONG_MS, () => this.#drop());
  }

  /** @param {Message} message */
  #hear(message) {
    this.#after(QUIET_MS, () => this.#ping());
    if (message.type !== "pong") return this.#handlers.message(message);
    this.#handlers.pong(message.now, performance.now() - (this.#pinged ?? performance.now()));
    this.#pinged = null;
    this.#failures = 0;
  }

  /** Lets go of the socket at once: on a dead network its `close` event may take minutes. */
  #drop(final = false) {
    const socket = this.#socket;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    this.#socket = this.#pinged = null;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!final) {
      const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      // At random, so that a restarted server does not get everyone back in the same instant.
      this.#after(pause * (1 - Math.random() / 2), () => this.#connect());
    }
    this.#handlers.lost(final);
  }

  /** @type {(milliseconds: number, action: () => void) => void} */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
