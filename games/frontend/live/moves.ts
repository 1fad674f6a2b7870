/**
 * The player's own game: what the server has stored, and all that they have done since, in order.
 * That is kept in the browser's storage until it is answered, and every tab of the game takes it up.
 */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { GameNote, gameNotes } from "../common/storage.ts";
import { previewStep, scoreOf } from "../table/board.ts";
import type { Ack, ClientFrame, Refusal } from "./frames.ts";

/** A move, and how it looks until the server answers. */
export interface Step {
  move: string;
  /** For an undo: `draw`, or the shift that puts the cards back. */
  undoes?: string;
  /** The undo turns a card face down again. */
  covers?: boolean;
  /** Autoplay made it, so its refusal is no news to the player. */
  automatic?: boolean;
}

/** `joined` to the gesture before it. */
export type Entry = Step & { seq: number; joined?: boolean };

export interface Foreseen {
  seq: number;
  board: Api.Board;
  /** Whether every pending move could be previewed. */
  whole: boolean;
  /** The server's word on this board, once there is one. */
  game: Api.Game | null;
  /** The highest score on the way from the stored board to this one. */
  peak: number;
  stopped: boolean;
  offline: boolean;
}

/** What the server would not take, and why. */
export interface Loss {
  reason: string;
  /** Not counting autoplay's. */
  moves: number;
  /** Whether the game goes on although the player had stopped. */
  stop: boolean;
}

const STOP = "resign";
const MOST_UNANSWERED = 512;
const RETRY_MS = 1000;
const WORTH_RETRYING = ["unavailable", "rate_limited"];
const MOVED_ELSEWHERE = gettext("This game went on in another tab or on another device.");

export class MoveQueue {
  stored: Api.Game | null = null;
  #pending: Entry[] = [];
  /** How many of the pending entries this socket has been sent. */
  #sent = 0;
  /** Answers still due for entries that were sent behind a refused one, and so share its fate. */
  #moot = 0;
  #line: "opening" | "open" | "lost" = "opening";
  #retry = 0;
  #player: string | null = null;
  #note: GameNote<Entry[]> | null = null;
  #send;
  #lost;

  constructor(send: (frame: ClientFrame) => void, lost: (loss: Loss) => void) {
    this.#send = send;
    this.#lost = lost;
  }

  /** How many moves await their acknowledgement. */
  get length() {
    return this.#pending.length - Number(this.stopping);
  }

  /** Whether a stop awaits its acknowledgement. Nothing is taken behind it. */
  get stopping() {
    return this.#pending.at(-1)?.move === STOP;
  }

  /** @returns The board with the pending moves made. */
  get foreseen(): Foreseen | null {
    const { stored } = this;
    if (!stored) return null;
    const moves = this.#pending.slice(0, this.length);
    const ahead = moves.filter(({ seq }) => seq > stored.seq);
    const overtaken = (stored.last?.player ?? this.#player) !== this.#player &&
      moves.some(({ seq }) => seq === stored.seq);
    let whole = !overtaken && (ahead[0]?.seq ?? stored.seq + 1) === stored.seq + 1;
    let { board } = stored;
    let peak = scoreOf(board);
    for (const step of ahead) {
      const next = whole && previewStep(board, step);
      if (next) peak = Math.max(peak, scoreOf(board = next));
      else whole = false;
    }
    return {
      seq: stored.seq + ahead.length,
      game: ahead.length ? null : stored,
      stopped: this.stopping || stored.status === "resigned",
      offline: this.#line === "lost",
      board,
      whole,
      peak,
    };
  }

  /** @param steps One gesture. The server gets all of it or none. */
  play(steps: Step[]) {
    if (!this.stored || this.stopping) return;
    const seq = Math.max(this.#pending.at(-1)?.seq ?? 0, this.stored.seq) + 1;
    this.#pending.push(...steps.map((step, i) => ({ ...step, seq: seq + i, joined: i > 0 })));
    this.#save();
  }

  /** Ends the game, after the moves that are pending. */
  stop() {
    this.play([{ move: STOP }]);
  }

  see(game: Api.Game | null | undefined) {
    if (game && game.seq >= (this.stored?.seq ?? 0)) this.stored = game;
  }

  /**
   * Sends everything pending on a new socket. A move that was stored already is only acknowledged
   * again, and that answer is the one way to tell it from another device's move of the same number.
   */
  connected() {
    const { stored } = this;
    this.#line = "open";
    this.#sent = this.#moot = 0;
    const playedOn = stored?.status === "playing" && !stored.last &&
      stored.seq >= (this.#pending.at(-1)?.seq ?? 0);
    if (this.stopping && playedOn) {
      this.#pending.pop();
      this.#save();
      this.#lost({ reason: MOVED_ELSEWHERE, moves: 0, stop: true });
    }
    this.#flush();
  }

  disconnected() {
    this.#line = "lost";
  }

  /** Turns to another game, and takes up what earlier pages left unanswered in it. */
  switchTo(code: string, player: string | null) {
    const name = `moves ${code} ${player}`;
    this.stored = null;
    this.#player = player;
    this.#note = new GameNote(name);
    this.#pending = this.#note.readIfChanged() ?? [];
    this.#moot += this.#sent;
    this.#sent = 0;
    if (this.#pending.length) this.#note.write(this.#pending);
  }

  /** Takes up what another tab has added, so that neither tab loses it, or plays against it. */
  takeUp() {
    const theirs = this.#note?.readIfChanged() ?? [];
    const last = this.#pending.at(-1);
    const shared = theirs.findIndex(({ seq, move }) => seq === last?.seq && move === last.move);
    if (!last || shared >= 0) this.#pending.push(...theirs.slice(shared + 1));
    this.#flush();
  }

  /**
   * Answers come in the order of the moves, and are matched by that: after a refusal, a `seq` is
   * used again while answers to its first use may still be on their way.
   * @returns What to tell the player of a delay.
   */
  answered(answer: Ack | Refusal): string | undefined {
    this.see(answer.game);
    if (this.#moot) {
      this.#moot -= 1;
      this.#flush();
    } else if (answer.type === "ack") {
      this.takeUp();
      this.#pending.shift();
      this.#sent -= 1;
      this.#save();
    } else {
      this.takeUp();
      this.#moot = this.#sent - 1;
      this.#sent = 0;
      if (WORTH_RETRYING.includes(answer.code)) return this.#pause();
      this.#giveUp(answer);
    }
  }

  #pause() {
    this.#retry = setTimeout(() => {
      this.#retry = 0;
      this.#flush();
    }, RETRY_MS);
    return gettext("The server is busy. What you have played will be sent again.");
  }

  /** @param refusal All that is pending counted on that move. */
  #giveUp({ code, message, game }: Refusal) {
    const loss = {
      reason: code === "out_of_step" && !game?.last ? MOVED_ELSEWHERE : message,
      moves: this.#pending.filter(isOwnMove).length,
      stop: this.stopping && code !== "not_running",
    };
    this.#pending = [];
    this.#save();
    // The server now bars higher numbers on this socket, and someone may have used this one.
    this.#send({ type: "sync" });
    this.#lost(loss);
  }

  #save() {
    this.#note?.write(this.#pending.length ? this.#pending : null);
    this.#flush();
  }

  #flush() {
    const pending = this.#pending;
    while (this.#line === "open" && !this.#retry && this.#sent < pending.length) {
      const { seq, move } = pending[this.#sent];
      const moves = [move];
      for (let i = this.#sent + 1; pending[i]?.joined; i++) moves.push(pending[i].move);
      if (this.#moot + this.#sent + moves.length > MOST_UNANSWERED) return;
      this.#sent += moves.length;
      if (move === STOP) this.#send({ type: "resign", seq });
      else if (moves.length > 1) this.#send({ type: "moves", seq, moves });
      else this.#send({ type: "move", seq, move });
    }
  }
}

/**
 * Throws away what a player left unsent in games that have since ended. Their pages may never be
 * opened again, because a link leads on to the rematch.
 * @returns How many of the moves never reached a log.
 */
export async function dropLateMoves(
  player: string | null,
  gameIn: (code: string) => Promise<Api.Game | undefined>,
): Promise<number> {
  let late = 0;
  for (const name of gameNotes()) {
    const [kind, code, owner] = name.split(" ");
    const game = kind === "moves" && owner === player && await gameIn(code);
    if (!game || game.status === "playing") continue;
    const note: GameNote<Entry[]> = new GameNote(name);
    late += note.readIfChanged()?.filter((entry) =>
      isOwnMove(entry) && entry.seq > game.seq
    ).length ?? 0;
    note.write(null);
  }
  return late;
}

const isOwnMove = ({ move, automatic }: Entry) => move !== STOP && !automatic;
