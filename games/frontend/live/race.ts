/** One race as its reader may see it, kept up to date, and all that the reader can do in it. */

import { forgetOldGames } from "../common/storage.js";
import { withChanges } from "../table/board.js";
import { request } from "./api.js";
import { ServerClock } from "./clock.js";
import { Link } from "./link.js";
import { MoveQueue } from "./moves.js";

/** @typedef {import("./types.js").Snapshot} Snapshot */

/**
 * @typedef {object} LiveHandlers
 * @property {() => void} change
 * @property {(message: string) => void} refusal
 */

/** So that scrolling asks for boards only a few times a second. */
const LOOK_AFTER_MS = 200;

export class LiveRace {
  /** @type {"connecting" | "connected" | "reconnecting" | "gone"} */
  connection = "connecting";
  clock = new ServerClock();
  moves = new MoveQueue((message) => this.#link.send(message), (loss) => this.onLoss(loss));
  /** @type {(loss: import("./moves.js").Loss) => void} Hears of moves that were shown in vain. */
  onLoss = ({ reason }) => this.#handlers.refusal(reason);
  /** @type {Api.Race} */
  race;
  /** @type {string | null} */
  you = null;
  /** @type {import("./types.js").Boards} Only those that are looked at are kept up to date. */
  boards = {};
  seesBoards = false;
  /** @type {Api.Remark[]} */
  chat = [];
  /** @type {Api.Remark[]} */
  earlierChat = [];
  /** @type {string[]} */
  away = [];
  sealed = false;
  chatClosed = false;
  /** @type {Link<import("./types.js").Message>} */
  #link;
  /** @type {string[]} */
  #lookedAt = [];
  #nextLook = 0;
  #lingering = false;
  #handlers;

  /**
   * @param {Snapshot} snapshot To start from, until the socket brings its own.
   * @param {LiveHandlers} handlers
   * @param {{asSpectator?: boolean}} [options] As a visitor, whoever is signed in.
   */
  constructor(snapshot, handlers, { asSpectator } = {}) {
    this.race = snapshot.race;
    this.#handlers = handlers;
    this.#replace(snapshot);
    const query = asSpectator ? "?as=spectator" : "";
    this.#link = new Link(`/ws/v1/races/${this.race.code}/${query}`, {
      pong: (time, roundTrip) => this.clock.set(time, roundTrip),
      message: (message) => {
        this.#receive(message);
        this.#changed();
      },
      lost: (final) => {
        this.connection = final ? "gone" : "reconnecting";
        this.moves.disconnected();
        this.#changed();
      },
    });
    addEventListener("storage", () => {
      this.moves.takeUp();
      this.#changed();
    });
    forgetOldGames();
  }

  /** The reader's own row of the standings. */
  get seat() {
    return this.race.standings.find(({ player }) => player === this.you);
  }

  /** @param {string} player The reader is never away, whatever their own link has missed. */
  isAway(player) {
    return player !== this.you && this.away.includes(player);
  }

  /** @param {import("./moves.js").Step[]} steps */
  play(steps) {
    this.moves.play(steps);
    this.#changed();
  }

  /** @param {string[]} players Whose boards the page shows. */
  look(players) {
    if (String(players) === String(this.#lookedAt)) return;
    this.#lookedAt = players;
    this.#nextLook ||= setTimeout(() => this.#sendLook(), LOOK_AFTER_MS);
  }

  /** Ends the reader's game, after the moves that they have made. */
  stop() {
    this.moves.stop();
    this.#changed();
  }

  /** @param {Promise<unknown>} spectacle The page stays as it is until this is over. */
  async linger(spectacle) {
    this.#lingering = true;
    await spectacle.finally(() => this.#lingering = false);
    this.#changed();
  }

  /**
   * The outcome arrives on the socket, in order with everything else.
   * @param {string} action A route under the race's, such as `ready` or `chat`.
   * @param {object} [body]
   * @returns {Promise<boolean>} Whether it was done.
   */
  async act(action, body = {}) {
    const { refusal } = await request("POST", `races/${this.race.code}/${action}/`, body);
    if (refusal) this.#handlers.refusal(refusal.message);
    return !refusal;
  }

  #sendLook() {
    clearTimeout(this.#nextLook);
    this.#nextLook = 0;
    this.#link.send({ type: "look", players: this.#lookedAt });
  }

  #changed() {
    if (!this.#lingering) this.#handlers.change();
  }

  /** @param {import("./types.js").Message} message */
  #receive(message) {
    if (message.type === "snapshot") {
      this.#replace(message);
      if (this.connection !== "connected") {
        this.moves.connected();
        this.#sendLook();
      }
      this.connection = "connected";
    } else if (message.type === "progress" || message.type === "changes") {
      this.race = { ...this.race, standings: merge(this.race.standings, message.standings) };
      for (const [player, changes] of Object.entries(message.boards)) {
        this.boards = { ...this.boards, [player]: withChanges(this.boards[player], changes) };
      }
      this.moves.see(message.game);
    } else if (message.type === "chat") {
      const kept = this.chat.filter(({ id }) => !message.removed.includes(id));
      this.chat = [...kept, ...message.chat].sort((a, b) => a.id - b.id);
    } else if (message.type === "earlier_chat") {
      this.earlierChat = message.earlier_chat;
    } else if (message.type === "presence") {
      this.away = message.away;
    } else if (message.type === "error" && message.seq === undefined) {
      this.#handlers.refusal(message.message);
    } else if (message.type === "ack" || message.type === "error") {
      const delay = this.moves.answered(message);
      if (delay) this.#handlers.refusal(delay);
    }
  }

  /** @param {Snapshot} snapshot */
  #replace(snapshot) {
    const { now, race, you, game, boards, sees_boards } = snapshot;
    // After signing in as someone else on another tab, the game so far is not the reader's.
    if (you !== this.you) this.moves.switchTo(race.code, you);
    this.clock.catchUp(now);
    this.race = race;
    this.you = you;
    this.boards = sees_boards ? { ...this.boards, ...boards } : {};
    this.seesBoards = sees_boards;
    this.chat = snapshot.chat;
    this.earlierChat = snapshot.earlier_chat;
    this.chatClosed = snapshot.chat_closed;
    this.away = snapshot.away;
    this.sealed = snapshot.sealed;
    this.moves.see(game);
  }
}

/** @type {(rows: Api.Standing[], changed: import("./types.js").Progress["standings"]) => Api.Standing[]} */
function merge(rows, changed) {
  const byPlayer = new Map(rows.map((row) => [row.player, row]));
  for (const fields of changed) {
    const row = byPlayer.get(fields.player);
    if (row) byPlayer.set(row.player, { ...row, ...fields });
  }
  const last = byPlayer.size + 1;
  return [...byPlayer.values()].sort((a, b) => (a.place ?? last) - (b.place ?? last));
}
