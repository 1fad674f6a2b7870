/** The player's own game: what the server has stored, and the moves still on their way to it. */

import { preview } from "../table/board.js";

/** @typedef {import("./types.js").Game} Game */

const MOST_UNANSWERED = 512;
const RETRY_MS = 1000;
const WORTH_RETRYING = ["unavailable", "rate_limited"];

export class MoveQueue {
  /** @type {Game | null} */
  stored = null;
  /** @type {{seq: number, move: string}[]} */
  #pending = [];
  /** How many of the pending moves this socket has been sent. */
  #sent = 0;
  /** Answers still due for moves that were sent behind a refused one, and so share its fate. */
  #moot = 0;
  #open = false;
  #retry = 0;
  #send;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** How many moves await their acknowledgement. */
  get length() {
    return this.#pending.length;
  }

  /** The board with the pending moves made, as far as they can be foreseen. */
  get foreseen() {
    if (!this.stored) return null;
    const { seq, legal } = this.stored;
    const ahead = this.#pending.filter((pending) => pending.seq > seq);
    let { board } = this.stored;
    for (const { move } of ahead) {
      const next = preview(board, move);
      if (!next) break;
      board = next;
    }
    return { board, legal: ahead.length ? null : legal };
  }

  /** @param {string} move */
  play(move) {
    if (!this.stored) return;
    const last = this.#pending.at(-1) ?? this.stored;
    this.#pending.push({ seq: last.seq + 1, move });
    this.#flush();
  }

  /** @param {Game | null | undefined} game */
  see(game) {
    if (game && game.seq >= (this.stored?.seq ?? 0)) this.stored = game;
  }

  /**
   * Sends every pending move on a new socket. One that was stored already is only acknowledged
   * again, and that answer is the one way to tell it from another tab's move of the same number.
   */
  connected() {
    this.#open = true;
    this.#sent = this.#moot = 0;
    this.#flush();
  }

  disconnected() {
    this.#open = false;
  }

  forget() {
    this.stored = null;
    this.#pending = [];
    this.#moot += this.#sent;
    this.#sent = 0;
  }

  /**
   * Answers come in the order of the moves, and are matched by that: after a refusal, a `seq` is
   * used again while answers to its first use may still be on their way.
   * @param {import("./types.js").Ack | import("./types.js").Refusal} answer
   * @returns {string | undefined} What to tell the player.
   */
  answered(answer) {
    this.see(answer.game);
    if (this.#moot) {
      this.#moot -= 1;
    } else if (answer.type === "ack") {
      this.#pending.shift();
      this.#sent -= 1;
    } else {
      this.#refused(answer.code);
      return answer.message;
    }
    this.#flush();
  }

  /** @param {string} code */
  #refused(code) {
    this.#moot = this.#sent - 1;
    this.#sent = 0;
    if (WORTH_RETRYING.includes(code)) {
      this.#retry = setTimeout(() => {
        this.#retry = 0;
        this.#flush();
      }, RETRY_MS);
    } else {
      this.#pending = [];
      // The server now bars higher numbers on this socket, and another tab may have used this one.
      this.#send({ type: "sync" });
    }
  }

  #flush() {
    if (!this.#open || this.#retry) return;
    while (this.#sent < Math.min(this.#pending.length, MOST_UNANSWERED - this.#moot)) {
      this.#send({ type: "move", ...this.#pending[this.#sent++] });
    }
  }
}
