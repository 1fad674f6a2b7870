/** One race as its reader may see it, kept up to date by its socket, and what they can do in it. */

import { withChanges } from "../table/board.ts";
import { request } from "./api.ts";
import { ServerClock } from "./clock.ts";
import {
  type Boards,
  type ClientFrame,
  type Progress,
  type RaceFrame,
  type Snapshot,
  withChat,
} from "./frames.ts";
import { type Connection, Link } from "./link.ts";
import { type Foreseen, type Loss, MoveQueue, type Step } from "./moves.ts";

/** Each change makes a new one. Parts that have not changed keep their identity. */
export interface RaceState {
  connection: Connection;
  race: Api.Race;
  /** The reader's key, if they have a seat. */
  you: string | null;
  /** The players who are away. It never has the reader, whatever their own socket has missed. */
  away: string[];
  /** Only those that the page has asked for with `look` are kept up to date. */
  boards: Boards;
  seesBoards: boolean;
  sealed: boolean;
  messages: Api.Remark[];
  /** The chat of the races that this is a rematch of. */
  earlierMessages: Api.Remark[];
  chatClosed: boolean;
  /** The reader's game as the server has stored it. */
  game: Api.Game | null;
  /** The same, with the moves that the server has yet to answer. */
  foreseen: Foreseen | null;
  unsent: { moves: number; stop: boolean };
  /** The last time that moves which the page had shown were refused. */
  loss: Loss | null;
}

interface Handlers {
  change(state: RaceState): void;
  refusal(message: string): void;
}

/** So that scrolling asks for boards only a few times a second. */
const LOOK_AFTER_MS = 200;

export const socketPath = (code: string, asSpectator: boolean) =>
  `/ws/v1/races/${code}/?${asSpectator ? "as=spectator" : "start=changes"}`;

export class LiveRace {
  /** Null until the first snapshot. */
  state: RaceState | null = null;
  readonly clock = new ServerClock();
  #moves = new MoveQueue((frame) => this.#send(frame), (loss) => this.#update({ loss }));
  #link: Link<RaceFrame> | null = null;
  #handlers: Handlers | null = null;
  #lookedAt: string[] = [];
  #nextLook = 0;
  #isPaused = false;
  #code;

  /** `first` is a snapshot to show until the socket sends its own. */
  constructor(code: string, first: Snapshot | null) {
    this.#code = first?.race.code ?? code;
    if (first) this.#replace(first, "connecting");
  }

  /** With `asSpectator`, as a visitor, whoever is signed in. Returns the function that disconnects. */
  connect(handlers: Handlers, asSpectator: boolean) {
    this.#handlers = handlers;
    const link = this.#link = new Link<RaceFrame>(socketPath(this.#code, asSpectator), {
      pong: (time, roundTrip) => this.clock.set(time, roundTrip),
      message: (frame) => this.#receive(frame),
      lost: (final) => {
        if (final && !this.state) location.reload(); // for the server's "not found" page
        this.#moves.disconnected();
        this.#update({ connection: final ? "gone" : "reconnecting", ...this.#ownGame });
      },
    });
    const takeUpOtherTabsMoves = () => {
      this.#moves.takeUp();
      this.#update(this.#ownGame);
    };
    addEventListener("storage", takeUpOtherTabsMoves);
    return () => {
      removeEventListener("storage", takeUpOtherTabsMoves);
      clearTimeout(this.#nextLook);
      link.close();
      this.#link = this.#handlers = null;
    };
  }

  play(steps: Step[]) {
    this.#moves.play(steps);
    this.#update(this.#ownGame);
  }

  /** Ends the reader's game, after the moves that they have made. */
  stop() {
    this.#moves.stop();
    this.#update(this.#ownGame);
  }

  /** Asks for the boards of these players, and no others. */
  look(players: string[]) {
    if (String(players) === String(this.#lookedAt)) return;
    this.#lookedAt = players;
    this.#nextLook ||= setTimeout(() => this.#sendLook(), LOOK_AFTER_MS);
  }

  /** Reports no change until an animation is over. */
  async pauseDuring(animation: Promise<unknown>) {
    this.#isPaused = true;
    await animation.finally(() => this.#isPaused = false);
    this.#update({});
  }

  /** Posts to one of the race's routes, and says whether it was done. The socket brings the result. */
  async act<Route extends keyof Actions>(route: Route, ...[body]: Actions[Route]) {
    const { refusal } = await request("POST", `races/${this.#code}/${route}/`, body ?? {});
    if (refusal) this.#handlers?.refusal(refusal.message);
    return !refusal;
  }

  get #ownGame() {
    const { stored, foreseen, length, stopping } = this.#moves;
    return { game: stored, foreseen, unsent: { moves: length, stop: stopping } };
  }

  #send(frame: ClientFrame) {
    this.#link?.send(frame);
  }

  #sendLook() {
    clearTimeout(this.#nextLook);
    this.#nextLook = 0;
    this.#send({ type: "look", players: this.#lookedAt });
  }

  #update(changes: Partial<RaceState>) {
    if (this.state) this.#set({ ...this.state, ...changes });
  }

  #set(state: RaceState) {
    this.state = state;
    if (!this.#isPaused) this.#handlers?.change(state);
  }

  #receive(frame: RaceFrame) {
    const { state } = this;
    if (frame.type === "snapshot") return this.#replace(frame, "connected");
    if (frame.type === "error" && frame.seq === undefined) {
      return this.#handlers?.refusal(frame.message);
    }
    if (!state) return;
    switch (frame.type) {
      case "progress":
      case "changes":
        if (frame.race && state.race.starts_at) this.clock.catchUp(state.race.starts_at);
        this.#moves.see(frame.game);
        return this.#update({ ...withProgress(state, frame), ...frame.game && this.#ownGame });
      case "chat":
        return this.#update({ messages: withChat(state.messages, frame) });
      case "earlier_chat":
        return this.#update({ earlierMessages: frame.earlier_chat });
      case "presence":
        return this.#update({ away: frame.away.filter((player) => player !== state.you) });
      case "ack":
      case "error": {
        const delay = this.#moves.answered(frame);
        if (delay) this.#handlers?.refusal(delay);
        return this.#update(this.#ownGame);
      }
    }
  }

  #replace(snapshot: Snapshot, connection: Connection) {
    const { race, you } = snapshot;
    const before = this.state;
    const hasClockGoneBack =
      Date.parse(race.starts_at ?? "") < Date.parse(before?.race.starts_at ?? "");
    if (hasClockGoneBack) this.clock.set(snapshot.now, 0);
    else this.clock.catchUp(snapshot.now);
    // After signing in as someone else on another tab, the game so far is not the reader's.
    if (you !== (before?.you ?? null)) this.#moves.switchTo(race.code, you);
    this.#moves.see(snapshot.game);
    this.#set({
      connection,
      race,
      you,
      away: snapshot.away.filter((player) => player !== you),
      boards: snapshot.sees_boards ? { ...before?.boards, ...snapshot.boards } : {},
      seesBoards: snapshot.sees_boards,
      sealed: snapshot.sealed,
      messages: snapshot.chat,
      earlierMessages: snapshot.earlier_chat,
      chatClosed: snapshot.chat_closed,
      loss: before?.loss ?? null,
      ...this.#ownGame,
    });
    if (connection === "connected" && before?.connection !== "connected") {
      this.#moves.connected();
      this.#sendLook();
      this.#update(this.#ownGame);
    }
  }
}

/** The routes under a race's that `act` posts to, each with its body. */
interface Actions {
  "bots": [Api.LevelRequest];
  "chat": [Api.TextRequest];
  "leave": [];
  "let-in": [Api.PlayerRequest];
  "mute": [Api.MutedRequest];
  "play-on": [];
  "queue": [Api.QueuedRequest];
  "ready": [Api.ReadyRequest];
  "remove": [Api.RemovalRequest];
  "start": [];
}

function withProgress({ race, boards }: RaceState, progress: Progress) {
  for (const [player, changes] of Object.entries(progress.boards)) {
    boards = { ...boards, [player]: withChanges(boards[player], changes) };
  }
  if (!progress.standings.length) return { boards };

  const rows = new Map(race.standings.map((row) => [row.player, row]));
  for (const fields of progress.standings) {
    const row = rows.get(fields.player);
    if (row) rows.set(row.player, { ...row, ...fields });
  }
  const last = rows.size + 1;
  const standings = [...rows.values()].sort((a, b) => (a.place ?? last) - (b.place ?? last));
  return { boards, race: { ...race, ...progress.race, standings } };
}
