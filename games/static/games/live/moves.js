/** The player's own game: what the server has stored, and the moves still on their way to it. */

import { recall, remember } from "../race/storage.js";
import { preview } from "../table/board.js";

/** @typedef {import("./types.js").Game} Game */

/**
 * @typedef {object} Step A move, and how it looks until the server answers.
 * @property {string} move
 * @property {string} [shows] The move to preview, if that is another one.
 * @property {boolean} [doubted] It is sent only to hear why it is refused, and shows as nothing.
 * @property {boolean} [automatic] Autoplay made it, so its refusal is no news to the player.
 */

/**
 * @typedef {object} Foreseen
 * @property {number} seq
 * @property {import("../table/board.js").Board} board
 * @property {boolean} whole Whether every pending move could be previewed.
 * @property {Game | null} game The server's word on this board, once there is one.
 */

const MOST_UNANSWERED = 512;
const RETRY_MS = 1000;
const WORTH_RETRYING = ["unavailable", "rate_limited"];

export class MoveQueue {
  /** @type {Game | null} */
  stored = null;
  /** @type {(Step & {seq: number})[]} */
  #pending = [];
  /** How many of the pending moves this socket has been sent. */
  #sent = 0;
  /** Answers still due for moves that were sent behind a refused one, and so share its fate. */
  #moot = 0;
  #open = false;
  #retry = 0;
  #name = "";
  #send;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** How many moves await their acknowledgement. */
  get length() {
    return this.#pending.length;
  }

  /** @returns {Foreseen | null} The board with the pending moves made. */
  get foreseen() {
    const { stored } = this;
    if (!stored) return null;
    const ahead = this.#pending.filter(({ seq, doubted }) => seq > stored.seq && !doubted);
    const known = { seq: stored.seq + ahead.length, game: ahead.length ? null : stored };
    let { board } = stored;
    for (const { move, shows } of ahead) {
      const next = preview(board, shows ?? move);
      if (!next) return { ...known, board, whole: false };
      board = next;
    }
    return { ...known, board, whole: true };
  }

  /** @param {Step[]} steps */
  play(steps) {
    if (!this.stored) return;
    const { seq } = this.#pending.at(-1) ?? this.stored;
    this.#pending.push(...steps.map((step, index) => ({ ...step, seq: seq + index + 1 })));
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

  /** @param {string} name Of another game. Moves that a reload left unanswered are taken up. */
  switchTo(name) {
    this.stored = null;
    this.#name = `moves ${name}`;
    this.#pending = JSON.parse(recall(this.#name, "sessionStorage") ?? "[]");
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
      const unnoticed = answer.code === "out_of_step" &&
        this.#pending.every(({ automatic }) => automatic);
      this.#refused(answer.code);
      this.#flush();
      return unnoticed ? undefined : answer.message;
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
      // Moves behind a doubted one did not count on it, and only need new numbers.
      const [refused, ...later] = this.#pending;
      const stand = code === "illegal_move" && refused?.doubted;
      this.#pending = stand ? later.map((step) => ({ ...step, seq: step.seq - 1 })) : [];
      // The server now bars higher numbers on this socket, and another tab may have used this one.
      this.#send({ type: "sync" });
    }
  }

  #flush() {
    if (this.#name) remember(this.#name, JSON.stringify(this.#pending), "sessionStorage");
    if (!this.#open || this.#retry) return;
    while (this.#sent < Math.min(this.#pending.length, MOST_UNANSWERED - this.#moot)) {
      const { seq, move } = this.#pending[this.#sent++];
      this.#send({ type: "move", seq, move });
    }
  }
}
