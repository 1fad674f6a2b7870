/** One race as its reader may see it, kept up to date, and all that the reader can do in it. */

import { forgetOldGames } from "../common/storage.ts";
import { withChanges } from "../table/board.ts";
import { request } from "./api.ts";
import { ServerClock } from "./clock.ts";
import { Link } from "./link.ts";
import { MoveQueue } from "./moves.ts";
import type { Boards, Message, Progress, Snapshot } from "./types.ts";
import type { Loss, Step } from "./moves.ts";

export interface LiveHandlers {
  change: () => void;
  refusal: (message: string) => void;
}

/** So that scrolling asks for boards only a few times a second. */
const LOOK_AFTER_MS = 200;

export class LiveRace {
  connection: "connecting" | "connected" | "reconnecting" | "gone" = "connecting";
  clock = new ServerClock();
  moves = new MoveQueue((message) => this.#link.send(message), (loss) => this.onLoss(loss));
  /** Hears of moves that were shown in vain. */
  onLoss = ({ reason }: Loss) => this.#handlers.refusal(reason);
  race: Api.Race;
  you: string | null = null;
  /** Only those that are looked at are kept up to date. */
  boards: Boards = {};
  seesBoards = false;
  chat: Api.Remark[] = [];
  earlierChat: Api.Remark[] = [];
  away: string[] = [];
  sealed = false;
  chatClosed = false;
  #link: Link<Message>;
  #lookedAt: string[] = [];
  #nextLook = 0;
  #lingering = false;
  #handlers;

  /**
   * @param snapshot To start from, until the socket brings its own.
   * @param options As a visitor, whoever is signed in.
   */
  constructor(
    snapshot: Snapshot,
    handlers: LiveHandlers,
    { asSpectator }: { asSpectator?: boolean } = {},
  ) {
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

  /** @param player The reader is never away, whatever their own link has missed. */
  isAway(player: string) {
    return player !== this.you && this.away.includes(player);
  }

  play(steps: Step[]) {
    this.moves.play(steps);
    this.#changed();
  }

  /** @param players Whose boards the page shows. */
  look(players: string[]) {
    if (String(players) === String(this.#lookedAt)) return;
    this.#lookedAt = players;
    this.#nextLook ||= setTimeout(() => this.#sendLook(), LOOK_AFTER_MS);
  }

  /** Ends the reader's game, after the moves that they have made. */
  stop() {
    this.moves.stop();
    this.#changed();
  }

  /** @param spectacle The page stays as it is until this is over. */
  async linger(spectacle: Promise<unknown>) {
    this.#lingering = true;
    await spectacle.finally(() => this.#lingering = false);
    this.#changed();
  }

  /**
   * The outcome arrives on the socket, in order with everything else.
   * @param action A route under the race's, such as `ready` or `chat`.
   * @returns Whether it was done.
   */
  async act(action: string, body: object = {}): Promise<boolean> {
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

  #receive(message: Message) {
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

  #replace(snapshot: Snapshot) {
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

function merge(rows: Api.Standing[], changed: Progress["standings"]): Api.Standing[] {
  const byPlayer = new Map(rows.map((row) => [row.player, row]));
  for (const fields of changed) {
    const row = byPlayer.get(fields.player);
    if (row) byPlayer.set(row.player, { ...row, ...fields });
  }
  const last = byPlayer.size + 1;
  return [...byPlayer.values()].sort((a, b) => (a.place ?? last) - (b.place ?? last));
}
