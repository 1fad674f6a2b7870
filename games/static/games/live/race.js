/** One race as its reader may see it, kept up to date, and all that the reader can do in it. */

import { post } from "./api.js";
import { ServerClock } from "./clock.js";
import { Link } from "./link.js";
import { MoveQueue } from "./moves.js";

/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {import("./types.js").Standing} Standing */

/**
 * @typedef {object} LiveHandlers
 * @property {() => void} change
 * @property {(message: string) => void} refusal
 */

export class LiveRace {
  /** @type {"connecting" | "connected" | "reconnecting" | "gone"} */
  connection = "connecting";
  clock = new ServerClock();
  moves = new MoveQueue((message) => this.#link.send(message));
  /** @type {import("./types.js").Race} */
  race;
  /** @type {string | null} */
  you = null;
  /** @type {import("./types.js").Boards} */
  boards = {};
  /** @type {Link} */
  #link;
  #handlers;

  /**
   * @param {Snapshot} snapshot To start from, until the socket brings its own.
   * @param {LiveHandlers} handlers
   */
  constructor(snapshot, handlers) {
    this.race = snapshot.race;
    this.#handlers = handlers;
    this.#replace(snapshot);
    this.#link = new Link(`/ws/v1/races/${this.race.code}/`, {
      pong: (time, roundTrip) => this.clock.set(time, roundTrip),
      message: (message) => {
        this.#receive(message);
        handlers.change();
      },
      lost: (final) => {
        this.connection = final ? "gone" : "reconnecting";
        this.moves.disconnected();
        handlers.change();
      },
    });
  }

  /** The reader's own row of the standings. */
  get seat() {
    return this.race.standings.find(({ player }) => player === this.you);
  }

  /** @param {string} move */
  play(move) {
    this.moves.play(move);
    this.#handlers.change();
  }

  /**
   * The outcome arrives on the socket, in order with everything else.
   * @param {string} action `join`, `leave`, `ready`, `start` or `resign`.
   * @param {object} [body]
   */
  async act(action, body) {
    const refusal = await post(`races/${this.race.code}/${action}/`, body);
    if (refusal) this.#handlers.refusal(refusal.message);
  }

  /** @param {import("./types.js").Message} message */
  #receive(message) {
    if (message.type === "snapshot") {
      this.#replace(message);
      if (this.connection !== "connected") this.moves.connected();
      this.connection = "connected";
    } else if (message.type === "progress") {
      this.race = { ...this.race, standings: merge(this.race.standings, message.standings) };
      this.boards = { ...this.boards, ...message.boards };
      this.moves.see(message.game);
    } else if (message.type === "error" && message.seq === undefined) {
      this.#handlers.refusal(message.message);
    } else if (message.type === "ack" || message.type === "error") {
      const reason = this.moves.answered(message);
      if (reason) this.#handlers.refusal(reason);
    }
  }

  /** @param {Snapshot} snapshot */
  #replace({ now, race, you, game, boards }) {
    // After signing in as someone else on another tab, the game so far is not the reader's.
    if (you !== this.you) this.moves.forget();
    this.clock.catchUp(now);
    this.race = race;
    this.you = you;
    this.boards = boards;
    this.moves.see(game);
  }
}

/** @type {(rows: Standing[], changed: Standing[]) => Standing[]} */
function merge(rows, changed) {
  const byPlayer = new Map([...rows, ...changed].map((row) => [row.player, row]));
  const last = byPlayer.size + 1;
  return [...byPlayer.values()].sort((a, b) => (a.place ?? last) - (b.place ?? last));
}
